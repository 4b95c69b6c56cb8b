from itertools import accumulate, pairwise

import numpy as np

from becausal.ingest.passages import split_passages
from becausal.reasoning.retrieval.question import read_question
from becausal.reasoning.retrieval.sections import rank_passages
from becausal.schema.documents import ParsedDocument, Section

TABLE = "Depot tonnage 410 395 402\nPort tonnage 120 131 140\nRail tonnage 77 80 64"
REPORT = {
    **{
        f"Remark {'x' * n}": "Nothing of note happened in this quiet corner of the firm."
        for n in range(1, 100)
    },
    "Outlook": "Tonnage fell as the river ran low. See the Yearly Freight Summary.",
    "Method": "The Yearly Freight Summary is audited.",
    "Draft Cargo Listing": TABLE,
    "Yearly Freight Summary": TABLE,
}


def report():
    parts = [f"{heading}\n{text}\n\n" for heading, text in REPORT.items()]
    spans = pairwise(accumulate(map(len, parts), initial=0))
    sections = [
        Section(title=title, level=1, start=a, end=b) for title, (a, b) in zip(REPORT, spans, strict=True)
    ]
    return ParsedDocument(
        name="NORTHWIND_2024.pdf", title="Report", format="pdf", text="".join(parts), sections=sections
    )


def best_sections(text):
    document = report()
    passages = split_passages(document)
    ranking = rank_passages(read_question(text, document), passages, [0.7] * len(passages), document.sections)
    return [passages[position].section for position in np.argsort(-ranking.scores)[:3]]


def test_a_question_loses_its_instructions_and_the_documents_own_name():
    question = read_question("Act as an analyst. What was North Wind's tonnage? Round it.", report())
    assert question.gist == "What was North Wind's tonnage?"
    assert "tonnag" in question.wording and "north" not in question.wording


def test_a_heading_that_the_question_names_comes_first():
    assert best_sections("What tonnage does the cargo listing give?")[0] == "Draft Cargo Listing"


def test_a_question_about_figures_goes_to_the_table_that_the_document_refers_to():
    assert best_sections("What was the tonnage in 2024?")[:2] == [
        "Yearly Freight Summary",
        "Draft Cargo Listing",
    ]


def test_a_question_about_a_reason_goes_to_the_prose():
    assert best_sections("Why was the river tonnage low in 2024?")[0] == "Outlook"
