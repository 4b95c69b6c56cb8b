"""Private. Every query as a named file, and the migrations that shape the store."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parent


@cache
def query(name: str) -> str:
    """The text of `area/name`."""
    return (_ROOT / f"{name}.cypher").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Migration:
    """Its statements must be harmless to repeat: Neo4j cannot change a schema and data in one transaction."""

    name: str
    statements: tuple[str, ...]


def migrations() -> list[Migration]:
    files = sorted((_ROOT / "migrations").glob("*.cypher"))
    return [Migration(file.stem, _statements(file.read_text(encoding="utf-8"))) for file in files]


def _statements(script: str) -> tuple[str, ...]:
    code = "\n".join(line for line in script.splitlines() if not line.lstrip().startswith("//"))
    return tuple(statement.strip() for statement in code.split(";") if statement.strip())
