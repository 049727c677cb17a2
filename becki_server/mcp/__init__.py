"""The operations as MCP tools, prompts and resources."""
