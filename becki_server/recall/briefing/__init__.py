"""What an agent should know before it starts work."""
