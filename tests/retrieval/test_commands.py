import json

from tests.retrieval.shelf import SHELF


def batch(folder, *lines):
    path = folder / "batch.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def test_search_answers_each_line_of_a_batch_even_after_a_bad_one(becausal, corpus, tmp_path):
    corpus.add(SHELF, claims=False)
    lines = [
        {"text": "ERR-4012"},
        {"text": "x", "document": "gone.md"},
        {"text": "x", "document": "travel-policy.md"},
    ]
    ran = becausal("search", "--batch", batch(tmp_path, *lines), "--top", 1, "--json")
    first, second, third = ran.lines
    [evidence] = first["evidence"]
    assert evidence.keys() >= {
        "source",
        "document",
        "version",
        "start",
        "end",
        "quote",
        "page",
        "section",
        "hash",
    }
    assert (evidence["document"], evidence["found"]["method"]) == ("2024-05-02 outage.md", "broad")
    assert (ran.code, "gone.md" in second["error"], third["route"]) == (2, True, "navigate")

    ran = becausal("search", "pay", "--since", "last week")
    assert (ran.code, "2026-03-31" in ran.err) == (2, True)


def test_people_see_quotes_as_text_with_their_place(becausal, corpus):
    assert "Nothing to search" in becausal("search", "freight").out
    corpus.add({"memo.txt": "Freight costs rose [bold]sharply[/] in May."}, claims=False)
    shown = becausal("search", "freight").out
    assert "[bold]sharply[/]" in shown and "memo.txt" in shown and "Route: broad" in shown
    assert "The documents contradict this." in becausal("verify", "Freight costs fell in May.").out
    [reply] = becausal.json("verify", "Freight costs rose in May.", "--document", "memo.txt")
    assert (reply["verdict"], reply["evidence"][0]["stance"]) == ("supports", "supports")
