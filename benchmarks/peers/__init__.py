"""Becki beside mem0 and basic-memory, on the same questions and the same embedding model."""
