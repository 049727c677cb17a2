"""Entries as nodes and edges, for NeuraVault. All of it is derived, and kept up by a job."""
