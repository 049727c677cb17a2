"""`becki backup` and `becki restore`."""
