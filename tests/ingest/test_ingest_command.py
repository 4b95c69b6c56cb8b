import json

from tests.support import cypher

MEMO = "# Pricing\n\nHigher prices caused an increase in customer churn.\n"


def statuses(lines):
    return {line["document"]: line["status"] for line in lines}


def test_a_folder_is_added_then_unchanged_then_updated(becausal, tmp_path):
    folder = tmp_path / "docs"
    (folder / "Café notes").mkdir(parents=True)
    (folder / "Café notes" / "memo.MD").write_text(MEMO)
    (folder / "tickets.jsonl").write_text(json.dumps({"id": "T-1", "text": "The printer is out of paper."}))
    (folder / "~$memo.docx").write_bytes(b"lock")
    assert statuses(becausal.json("ingest", folder)) == {"Café notes/memo.MD": "added", "T-1": "added"}
    assert set(statuses(becausal.json("ingest", folder)).values()) == {"unchanged"}
    (folder / "Café notes" / "memo.MD").write_text(MEMO + "\nWe will look again in May.\n")
    assert statuses(becausal.json("ingest", folder)) == {"Café notes/memo.MD": "updated", "T-1": "unchanged"}
    assert becausal.json("audit", "verify")[0]["intact"]


def test_a_bad_file_fails_alone_by_name_and_exits_2(becausal, tmp_path):
    (tmp_path / "good.md").write_text(MEMO)
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.4 and then nothing")
    ran = becausal("ingest", tmp_path / "bad.pdf", tmp_path / "gone.txt", tmp_path / "good.md", "--json")
    assert ran.code == 2
    assert statuses(ran.lines) == {"bad.pdf": "failed", "gone.txt": "failed", "good.md": "added"}
    assert ran.err.count("\n") == 1 and "bad.pdf" in ran.err


def test_claims_are_shown_and_nothing_is_stored(becausal, ws, tmp_path):
    (tmp_path / "memo.md").write_text(MEMO)
    [document] = becausal.json("claims", tmp_path / "memo.md")
    [claim] = document["claims"]
    assert "prices" in claim["cause"]["text"] and "churn" in claim["effect"]["variable"]
    assert MEMO[claim["start"] : claim["end"]] == claim["quote"]
    assert "─(+)→" in becausal("claims", tmp_path / "memo.md").out
    assert not cypher(ws, "MATCH (n) WHERE n:Document OR n:Claim OR n:Run RETURN n")


def test_claims_has_a_line_for_a_file_that_it_refuses(becausal, tmp_path):
    (folder := tmp_path / "docs").mkdir()
    (folder / "memo.md").write_text(MEMO)
    (folder / "gone.md").symlink_to(tmp_path / "nowhere.md")
    ran = becausal("claims", folder, "--json")
    found = {line["document"]: (len(line["claims"]), bool(line["error"])) for line in ran.lines}
    assert (ran.code, found) == (2, {"gone.md": (0, True), "memo.md": (1, False)})


def test_a_name_is_printed_as_text_not_obeyed(becausal, tmp_path):
    (tmp_path / "[bold red]x\x1b[2J.txt").write_text("Nothing happened today.")
    ran = becausal("ingest", tmp_path)
    assert "[bold red]x" in ran.out and "\x1b" not in ran.out
    assert "[bold red]x" in becausal("documents", "list").out


def test_a_run_shows_its_steps(becausal, tmp_path):
    (tmp_path / "memo.md").write_text(MEMO)
    becausal.json("ingest", tmp_path / "memo.md")
    [run] = becausal.json("runs", "list")
    assert (run["kind"], run["state"]) == ("ingest", "succeeded")
    assert "read claims" in becausal("runs", "show", run["id"]).out
