MATCH (server:ToolServer)
RETURN server ORDER BY server.name
