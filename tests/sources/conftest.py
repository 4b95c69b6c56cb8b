import pytest

from becausal.ingest import service as ingest
from becausal.ingest.sources import service
from becausal.schema.sources import Connection
from tests.support import ADMIN, carry_out


class Shelf:
    """One source, called "shelf"."""

    def __init__(self, ws):
        self.ws = ws

    def add(self, kind, location, **settings):
        connection = Connection(kind=kind, location=str(location), claims=False, **settings)
        return service.add_source(self.ws, ADMIN, connection, "shelf")

    def sync(self, **options):
        return carry_out(self.ws, service.start_sync(self.ws, ADMIN, "shelf", **options))

    def counts(self, **options):
        return {status: count for status, count in self.sync(**options).result_or_raise().items() if count}

    def current(self):
        return {
            d.name: d for d in ingest.list_documents(self.ws, ADMIN, None, 0, 100) if d.state == "current"
        }


@pytest.fixture
def shelf(ws):
    return Shelf(ws)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "shared drive"
    folder.mkdir()
    (folder / "a.md").write_text("The third floor will be painted in March.")
    (folder / "b.txt").write_text("The loading bay has two new fire doors.")
    return folder
