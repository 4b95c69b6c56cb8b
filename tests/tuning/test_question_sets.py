from pathlib import Path

import pytest

import becausal.cli
from becausal.reasoning.tuning.question_sets import read_questions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits

COMPANY = Path(becausal.cli.__file__).parent / "demo_company"
LINES = '{"text": "Do fares matter?", "direction": "down", "documents": ["a.md", "b.md"]}\n\n{"text": "Why?"}'


def read(name, text, encoding="utf-8"):
    return read_questions(name, text.encode(encoding), Limits())


def test_a_spreadsheet_reads_like_json_lines():
    sheet = 'Mine\r\n\r\nText;Direction;Documents\r\nDo fares matter?;Down ;"a.md; b.md"\r\nWhy?;;\r\n'
    assert read("q.csv", sheet, "utf-8-sig") == read("q.jsonl", LINES, "utf-16") == read("q.jsonl", LINES)
    assert read("q.jsonl", LINES)[0].documents == ("a.md", "b.md")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("\n", "holds no question"),
        (f"{LINES}\nnonsense", "line 4 is not JSON"),
        ('["Why?"]', "line 1: it has no text"),
        ('{"text": "Why?", "direction": "sideways"}', "'sideways' is no direction"),
        (f"{LINES}\n{LINES}", "line 4: this question is asked earlier"),
        ("\n".join(f'{{"text": "Why {number}?"}}' for number in range(501)), "more than 500"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_set_is_refused_with_its_place(text, fault):
    with pytest.raises(InvalidInput, match=fault):
        read("q.jsonl", text)


def test_the_demos_fifty_questions_are_marked_as_model_written_and_name_real_documents():
    text = (COMPANY / "questions.jsonl").read_text()
    questions = read("questions.jsonl", text)
    assert len(questions) == text.count('"model-written"') == 50
    tickets = (COMPANY / "archive/support/tickets.jsonl").read_text()
    files = {path.name for path in COMPANY.rglob("*")}
    assert all(name in files or f'"{name}"' in tickets for each in questions for name in each.documents)
