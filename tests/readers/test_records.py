import json

from becausal.schema.limits import Limits
from tests.readers.making import read, refusal, results


def lines(*records):
    return "\n".join(record if isinstance(record, str) else json.dumps(record) for record in records)


def test_a_record_is_named_by_its_id_and_keeps_its_text_verbatim():
    text = "  Prices rose.\r\n\u2028Demand fell. "
    record = {"id": 7, "text": text, "title": "Memo", "date": "2026-03-04T23:30:00-05:00", "is_summary": True}
    document = read("a.jsonl", json.dumps(record, ensure_ascii=False))
    assert (document.name, document.text, document.title, document.is_summary) == ("7", text, "Memo", True)
    assert (str(document.date), document.date_origin) == ("2026-03-04", "record")


def test_a_bad_record_fails_alone_by_its_line():
    good = {"id": "a", "text": "One."}
    found = results(
        "a.jsonl",
        lines(good, "{oops", "", {"id": "b"}, {"text": "x"}, good, "[" * 5000, {"id": 0, "text": "Z"}),
    )
    assert [item.name for item in found] == ["a", *(f"a.jsonl, line {n}" for n in (2, 4, 5, 6, 7)), "0"]
    causes = ["not JSON", 'no "text"', 'no "id"', "also on line 1", "nested too deeply"]
    assert all(cause in failure.error for cause, failure in zip(causes, found[1:], strict=False))


def test_what_the_graph_refuses_is_replaced_without_moving_offsets():
    assert read("a.jsonl", '{"id": "a", "text": "x\\ud800y\\u0000z"}').text == "x\ufffdy z"


def test_one_array_is_read_as_its_records():
    data = json.dumps([{"ID": "a", "Text": "One."}, {"id": "b", "text": "Two."}], indent=2)
    assert [(d.name, d.text) for d in results("a.jsonl", data)] == [("a", "One."), ("b", "Two.")]


def test_the_order_of_dates_is_decided_over_the_whole_file():
    data = lines({"id": 1, "text": "A", "date": "03/04/2026"}, {"id": 2, "text": "B", "date": "04/25/2026"})
    assert [str(document.date) for document in results("a.jsonl", data)] == ["2026-03-04", "2026-04-25"]


def test_too_many_records_are_refused_before_any_is_read():
    data = lines(*({"id": n, "text": "A"} for n in range(5)))
    assert "BECAUSAL_MAX_ROWS" in refusal("a.jsonl", data, limits=Limits(rows=3))
