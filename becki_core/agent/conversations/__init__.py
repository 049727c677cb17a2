"""Conversations with AI tools, followed or imported."""
