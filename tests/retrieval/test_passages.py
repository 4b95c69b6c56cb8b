import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.ingest.passages import LONGEST_PASSAGE, split_passages
from becausal.schema.documents import Page, ParsedDocument, Section


def passages(text, **parts):
    return split_passages(ParsedDocument(name="a.txt", title="Annual plan", format="txt", text=text, **parts))


def prose(count):
    words = ["costs", "rose", "while", "orders", "fell", "across", "several", "northern", "depots", "again"]
    chance = random.Random(1)
    return [f"Then {' '.join(chance.choices(words, k=chance.randint(6, 25)))}." for _ in range(count)]


PIECES = st.sampled_from(
    ["Costs rose. ", "word " * 200, "x" * 1600, "\n", "\n\n", "# Top\n", "- item\n", "é😀", "|"]
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(PIECES, max_size=20).map("".join), st.lists(st.floats(0, 1), max_size=3))
def test_passages_are_slices_that_cover_every_word_once(text, breaks):
    edges = sorted({0, len(text), *(int(share * len(text)) for share in breaks)})
    pages = [Page(number=n, start=a, end=b) for n, (a, b) in enumerate(pairwise(edges), 1)]
    found = passages(text, pages=pages)
    assert all(p.text == text[p.start : p.end] and 0 < len(p.text) <= LONGEST_PASSAGE for p in found)
    assert all(before.end <= after.start for before, after in pairwise(found))
    assert "".join("".join(p.text for p in found).split()) == "".join(text.split())


def test_a_passage_ends_where_a_sentence_does():
    found = passages(" ".join(prose(100)))
    assert len(found) > 5
    assert all(p.text.startswith("Then") and p.text.endswith(".") for p in found)


@pytest.mark.parametrize("where", [0, 7, 200, 399])
def test_an_edit_changes_only_the_passages_near_it(where):
    sentences = prose(400)
    before = {p.text for p in passages(" ".join(sentences))}
    sentences.insert(where, "A new and rather long sentence was put in here by a later editor.")
    changed = {p.text for p in passages(" ".join(sentences))} - before
    assert 1 <= len(changed) <= 3 < len(before) / 10


def test_a_passage_stays_on_its_page_but_for_a_sentence_that_runs_over():
    first, second, third = (
        "Sales grew. Margins fell because\n\n",
        "freight rose. Debt is low.\n\n",
        "Outlook is good.",
    )
    ends = [len(first), len(first + second), len(first + second + third)]
    pages = [Page(number=n, start=a, end=b) for n, (a, b) in enumerate(pairwise([0, *ends]), 1)]
    assert [(p.page, p.text) for p in passages(first + second + third, pages=pages)] == [
        (1, "Sales grew. Margins fell because\n\nfreight rose."),
        (2, "Debt is low."),
        (3, "Outlook is good."),
    ]


def test_a_bare_heading_joins_its_first_subsection_and_headings_become_context():
    text = "# Costs\n\n## Freight\n\nIt rose.\n\n## Wages\n\nThey held."
    freight, wages = text.index("## Freight"), text.index("## Wages")
    sections = [
        Section(title="Costs", level=1, start=0, end=len(text)),
        Section(title="Freight", level=2, start=freight, end=wages),
        Section(title="Wages", level=2, start=wages, end=len(text)),
    ]
    assert [(p.start, p.section, p.context) for p in passages(text, sections=sections)] == [
        (0, "Freight", "Annual plan > Costs > Freight"),
        (wages, "Wages", "Annual plan > Costs > Wages"),
    ]


def test_front_matter_is_no_passage_of_its_own():
    text = "---\ntitle: Disk space\nweight: 5\n---\n\n# Disk space\n\nThe nodes ran out."
    section = Section(title="Disk space", level=1, start=text.index("#"), end=len(text))

    assert [(each.text, each.section) for each in passages(text, sections=[section])] == [
        (text, "Disk space")
    ]
