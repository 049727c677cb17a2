"""A vault as a folder of Markdown notes that link to each other."""
