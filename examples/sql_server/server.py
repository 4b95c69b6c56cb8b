"""An MCP server that lets research read one SQLite database.

python examples/sql_server/server.py deals.db --port 8765
becausal research server add deals http://127.0.0.1:8765/mcp --allow list_tables --allow run_sql
"""

import argparse
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

MOST_ROWS = 200
_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}


def build(database: Path) -> MCPServer:
    server = MCPServer("sql", log_level=None)

    def rows(sql: str) -> list[dict[str, Any]]:
        try:
            with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as connection:
                connection.row_factory = sqlite3.Row
                connection.set_authorizer(_only_reading)
                return [dict(row) for row in connection.execute(sql).fetchmany(MOST_ROWS)]
        except sqlite3.Error as error:
            raise ToolError(str(error)) from None

    @server.tool()
    def list_tables() -> list[dict[str, Any]]:
        """List the tables, each with its definition."""
        return rows("SELECT name, sql AS definition FROM sqlite_master WHERE type IN ('table', 'view')")

    @server.tool()
    def run_sql(sql: str) -> list[dict[str, Any]]:
        """Run one SQLite SELECT, and give its first rows."""
        return rows(sql)

    return server


def _only_reading(action: int, *_: object) -> int:
    return sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("database", type=Path)
    parser.add_argument("--port", type=int, default=8765)
    asked = parser.parse_args()
    build(asked.database).run("streamable-http", port=asked.port)
