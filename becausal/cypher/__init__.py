"""Private. Every query as a named file, and the migrations that shape the store."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parent


class Statement(str):
    """A query's own text, which may stand wherever a query's name may."""


@cache
def query(name: str) -> str:
    """The text of `area/name`."""
    if isinstance(name, Statement):
        return str(name)
    return (_ROOT / f"{name}.cypher").read_text(encoding="utf-8")


@cache
def naming(name: str, **choices: tuple[str, ...]) -> Statement:
    """A query with each `$any($choice)` spelled out as relationship types, which come from the node classes.

    Neo4j would take them as parameters, but would then read every relationship of a node to find them.
    """
    text = query(name)
    for key, names in choices.items():
        if not names or not all(each.isidentifier() for each in names):
            raise ValueError(f"{names} are not relationship types")
        text = text.replace(f"$any(${key})", "|".join(f"`{each}`" for each in names))
    return Statement(text)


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
