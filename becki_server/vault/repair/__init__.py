"""Checking what is derived against the rows, and making again what is wrong."""
