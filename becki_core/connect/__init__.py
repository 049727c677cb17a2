"""Connecting AI tools: their MCP settings, rules, hooks and skills."""
