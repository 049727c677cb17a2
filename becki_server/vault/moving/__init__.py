"""Taking memory from one vault to another."""
