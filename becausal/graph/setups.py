"""The set-up that applies here and now. It is read on each use, so every process sees a change at once."""

from functools import lru_cache

from becausal.graph.database import Database, Reads, Row
from becausal.runtime.trials import tried
from becausal.schema.tuning import Setup


def applying(db: Reads, target: str) -> Setup | None:
    """The one being tried, or else the adopted one. None means as shipped."""
    if setup := tried(target):
        return setup
    read = db.read_at_once if isinstance(db, Database) else db.read
    return next((setup_from(row["setup"]) for row in read("tuning/in_force", target=target)), None)


def weights(db: Reads, target: str, basis: str) -> dict[str, float]:
    setup = applying(db, target)
    return setup.weights if setup and setup.basis == basis else {}


def weights_as_last_seen(db: Database, target: str, basis: str) -> dict[str, float]:
    """For a caller that has only just read the graph: no query is made unless that showed a change."""
    revision = None if tried(target) else db.known_revision()
    return _weights_at(revision, db, target, basis) if revision else weights(db, target, basis)


@lru_cache(maxsize=8)
def _weights_at(revision: str, db: Database, target: str, basis: str) -> dict[str, float]:
    return weights(db, target, basis)


def instructions(db: Reads, prompt_name: str, shipped_label: str) -> str | None:
    setup = applying(db, prompt_name)
    return setup.instructions if setup and setup.basis == shipped_label else None


def setup_from(row: Row) -> Setup:
    return Setup(
        target=row["target"],
        basis=row["basis"],
        weights=dict(zip(row["weight_names"], row["weight_values"], strict=True)),
        instructions=row.get("instructions"),
    )
