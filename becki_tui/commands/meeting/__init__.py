"""`becki meeting`."""
