import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from becausal.ingest.forgetting import forget
from becausal.ingest.sources import service
from becausal.schema.errors import Conflict, Forbidden, InvalidInput
from becausal.schema.sources import Connection
from tests.support import ADMIN, READER, REVIEWER, carry_out


def test_a_sync_adds_updates_withdraws_and_brings_back(shelf, folder):
    shelf.add("folder", folder)
    assert shelf.counts() == {"added": 2}
    assert shelf.counts() == {"unchanged": 2}
    (folder / "a.md").write_text("The third floor will be painted in April.")
    (folder / "b.txt").rename(folder.parent / "b.txt")
    assert shelf.counts() == {"updated": 1, "removed": 1}
    (folder.parent / "b.txt").rename(folder / "b.txt")
    assert shelf.counts() == {"added": 1, "unchanged": 1}


def test_an_unreachable_or_suddenly_empty_source_withdraws_nothing(shelf, folder):
    shelf.add("folder", folder)
    shelf.sync()
    shutil.rmtree(folder)
    assert "nothing was withdrawn" in shelf.sync(prune=True).error
    folder.mkdir()
    assert "--prune" in shelf.sync().error
    assert len(shelf.current()) == 2
    assert shelf.counts(prune=True) == {"removed": 2}


def test_a_file_that_turns_bad_keeps_its_documents(shelf, folder):
    lines = [json.dumps({"id": name, "text": f"Ticket {name} was closed."}) for name in ("T-1", "T-2")]
    (folder / "tickets.jsonl").write_text("\n".join(lines))
    shelf.add("folder", folder)
    shelf.sync()
    (folder / "tickets.jsonl").write_text(lines[0] + "\n" + lines[1][:9])
    assert shelf.counts()["failed"] == 1 and "T-2" in shelf.current()
    (folder / "tickets.jsonl").write_text(lines[0])
    assert shelf.counts()["removed"] == 1 and "T-2" not in shelf.current()


def test_a_sync_never_brings_back_what_a_person_forgot(ws, shelf, folder):
    shelf.add("folder", folder)
    shelf.sync()
    forget(ws, ADMIN, "a.md")
    forget(ws, ADMIN, "b.txt", erase=True)
    (folder / "a.md").write_text("Something new.")
    assert shelf.counts() == {"unchanged": 2} and not shelf.current()


def test_a_link_out_of_the_folder_is_not_followed(shelf, folder):
    (folder.parent / "private.txt").write_text("Not for the store.")
    (folder / "link.txt").symlink_to(folder.parent / "private.txt")
    shelf.add("folder", folder)
    shelf.sync()
    assert set(shelf.current()) == {"a.md", "b.txt"}


def test_only_an_admin_names_a_place_or_sees_it(ws, shelf, folder):
    with pytest.raises(Forbidden):
        service.add_source(ws, REVIEWER, Connection(kind="folder", location=str(folder)))
    shelf.add("folder", folder)
    assert str(folder) not in repr(service.list_sources(ws, READER))


@pytest.mark.parametrize("schedule", ["often", "61 * * * *", "0 0 31 2 *", "* * * * * *"])
def test_a_bad_schedule_is_refused(shelf, folder, schedule):
    with pytest.raises(InvalidInput, match="not a schedule"):
        shelf.add("folder", folder, schedule=schedule)


def test_a_tick_fires_once_however_many_workers_see_it(ws, clock, shelf, folder):
    shelf.add("folder", folder, schedule="0 * * * *")
    assert not service.start_due_syncs(ws)
    clock.advance(hours=5)
    with ThreadPoolExecutor(4) as pool:
        [run] = [run for started in pool.map(service.start_due_syncs, [ws] * 4) for run in started]
    with pytest.raises(Conflict, match=run.id):
        shelf.sync()
    clock.advance(hours=1)
    assert not service.start_due_syncs(ws)
    assert carry_out(ws, run).result["added"] == 2
    clock.advance(hours=1)
    assert len(service.start_due_syncs(ws)) == 1


def test_the_commands_show_history_and_every_failure(becausal, folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    (folder / "broken.pdf").write_bytes(b"not a PDF")
    becausal.json("source", "add", folder.name, "--schedule", "@daily", "--no-claims")
    assert becausal("source", "sync").code == 2
    assert "broken.pdf" in becausal("jobs", "list").out
    (folder / "broken.pdf").unlink()
    folder.rename(folder.parent / "away")
    assert becausal("source", "sync", folder.name).code == 1
    (folder.parent / "away").rename(folder)
    failed = becausal.json("jobs", "list")[0]
    assert becausal.json("jobs", "retry", failed["id"])[0]["state"] == "succeeded"
    assert "2 added" in becausal("source", "history", folder.name).out
    assert "@daily" in becausal("source", "list").out
    assert becausal.json("source", "remove", folder.name)[0]["document_count"] == 2
    assert becausal("source", "sync", folder.name).code == 2


def records(*ids):
    return "\n".join(json.dumps({"id": f"T-{n}", "text": f"Ticket number {n} was closed."}) for n in ids)


def test_records_that_move_to_another_file_stay_and_can_be_erased_from_it(ws, shelf, folder, tmp_path):
    (folder / "jan.jsonl").write_text(records(1, 2))
    shelf.add("folder", folder)
    shelf.sync()
    (folder / "jan.jsonl").unlink()
    (folder / "feb.jsonl").write_text(records(1, 2, 3))
    assert shelf.counts() == {"added": 1, "unchanged": 4}
    assert shelf.counts() == {"unchanged": 5}
    forget(ws, ADMIN, "T-1", erase=True)
    originals = [file.read_text() for file in (tmp_path / "stored-files").rglob("*") if file.is_file()]
    assert originals and not any("number 1" in text for text in originals)


def test_most_of_a_files_records_go_only_when_that_is_confirmed(shelf, folder):
    (folder / "tickets.jsonl").write_text(records(*range(14)))
    shelf.add("folder", folder)
    shelf.sync()
    (folder / "tickets.jsonl").write_text(records(0))
    assert "--prune" in shelf.sync().error
    assert shelf.counts(prune=True) == {"removed": 13, "unchanged": 3}
