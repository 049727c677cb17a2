"""The operations as MCP tools and prompts."""
