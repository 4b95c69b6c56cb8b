from becausal.ingest.tables import read_table
from becausal.schema.documents import ReadOptions
from becausal.schema.limits import Limits


def table(data, columns=(), limits=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_table("t.csv", data, ReadOptions(**options), limits or Limits(), columns)


def column(*cells, **options):
    """A table whose second column, `x`, holds these cells. Semicolons say nothing of the decimal mark."""
    return table("name;x\n" + "\n".join(f"row;{cell}" for cell in cells), ["x"], **options)
