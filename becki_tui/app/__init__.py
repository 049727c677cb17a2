"""The Textual app: its frame, its themes, and how it reaches the server without waiting."""
