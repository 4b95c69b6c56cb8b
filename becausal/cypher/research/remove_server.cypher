MATCH (server:ToolServer {id: $id})
DETACH DELETE server
