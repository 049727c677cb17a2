"""Storing sources as they arrive, and again when they have changed."""
