"""Pages: entries that are kept up under a title, with versions, links and cited rows."""
