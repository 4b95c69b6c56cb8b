"""The set-up that applies here and now. It is read on each use, so every process sees a change at once."""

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
