MERGE (server:ToolServer {id: $server.id})
SET server = $server
