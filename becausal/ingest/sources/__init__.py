"""Sources that the server reads itself: a folder, an S3 bucket, a SQL query or an MCP server."""
