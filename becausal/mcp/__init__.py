"""The MCP server: Becausal's services as tools for agents. No rules live here, and no tool approves."""
