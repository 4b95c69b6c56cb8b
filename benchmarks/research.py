"""Ten contested questions on the Beige Book, each asked both ways round, with no language model.

    python benchmarks/research.py DOCUMENTS [--unlabelled FILE]

DOCUMENTS is a folder of the 169 reports of May 2018 to April 2020, named like 2018-05-at.txt. They go into a
throwaway home. Sides are scored on a fixed sample of the findings, against `data/research_sides.csv`, which
is model-labelled; --unlabelled writes out those of the sample that it lacks.
Exits 1 unless every target is met.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from becausal import stack
from becausal.graph import documents
from becausal.reasoning.debate import service
from becausal.reasoning.debate.filing import choose
from becausal.reasoning.debate.framing import frame
from becausal.reasoning.debate.jobs import RESEARCH
from becausal.reasoning.debate.replies import sentences_of
from becausal.reasoning.debate.weighing import on_topic, weigh
from becausal.reasoning.retrieval.search import search
from becausal.schema.access import SYSTEM
from becausal.schema.base import content_hash
from becausal.schema.research import Side
from becausal.schema.retrieval import SearchRequest
from becausal.schema.settings import Settings
from becausal.server.wiring import open_workspace
from becausal.stack.home import Home
from becausal.workspace.execution import execute

QUESTIONS = [
    ("Are tariffs {} for manufacturers?", "good", "bad"),
    ("Are low interest rates {} for banks?", "good", "bad"),
    ("Is the pandemic {} for retailers?", "good", "bad"),
    ("Is rain {} for crops?", "good", "bad"),
    ("Do higher wages {} prices?", "raise", "lower"),
    ("Are low oil prices {} for energy firms?", "good", "bad"),
    ("Do tariffs {} demand?", "increase", "reduce"),
    ("Is the weather {} for tourism?", "good", "bad"),
    ("Do lower mortgage rates {} home sales?", "increase", "reduce"),
    ("Is the pandemic {} for manufacturers?", "good", "bad"),
]
LABELS = Path(__file__).parent / "data" / "research_sides.csv"
SAMPLE = 100
RIGHT_SIDE, KEPT = 0.85, 0.80


def research(ws, question):
    inquiry = service.start_research(ws, SYSTEM, question)
    for dossier in inquiry.dossiers:
        execute(ws, {RESEARCH.name: RESEARCH}, dossier.run_id, 1).result_or_raise()
    return service.get_inquiry(ws, SYSTEM, inquiry.id)


def findings_of(inquiry):
    return [finding for dossier in inquiry.dossiers for finding in dossier.findings]


def one_search(ws, question, size):
    """The sides of what one search finds, in as many passages as there are findings, by the same judge."""
    motion = frame(question)
    passages = search(ws, SYSTEM, SearchRequest(text=question, top=max(size, 1))).evidence
    leads = on_topic([lead for passage in passages for lead in sentences_of(passage)], motion)
    found = weigh(ws, "", motion, Side.THESIS, leads, len(leads), ()).findings
    return Counter(finding.side for finding in choose(found, (), len(found), 0))


def is_exact(ws, evidence):
    text = documents.version(ws.db, evidence.version_id).content.text
    return text[evidence.start : evidence.end] == evidence.quote and content_hash(text) == evidence.version


def compare(ws, question, opposite):
    asked, turned = research(ws, question), research(ws, opposite)
    found = findings_of(asked)
    swapped = {(finding.evidence.id, finding.side.other) for finding in findings_of(turned)}
    ours, plain = Counter(finding.side for finding in found), one_search(ws, question, len(found))
    lesser = min(Side, key=lambda side: (ours[side] + plain[side], side))
    counts = Counter(
        findings=len(found),
        exact=sum(is_exact(ws, finding.evidence) for finding in found),
        kept=sum((finding.evidence.id, finding.side) in swapped for finding in found),
        against=ours[Side.ANTITHESIS],
        against_by_search=plain[Side.ANTITHESIS],
        lesser_side=ours[lesser],
        lesser_side_by_search=plain[lesser],
    )
    print(question, json.dumps(counts), flush=True)
    return asked, counts


def sample_of(inquiries):
    rows = [
        {
            "question": inquiry.question,
            "document": finding.evidence.document,
            "start": str(finding.evidence.start),
            "side": finding.side.value,
            "quote": finding.evidence.quote,
        }
        for inquiry in inquiries
        for finding in findings_of(inquiry)
    ]
    return sorted(rows, key=lambda row: content_hash(" ".join(place_of(row))))[:SAMPLE]


def place_of(row):
    return row["question"], row["document"], row["start"]


def measure(ws, unlabelled_file=None):
    compared = [compare(ws, text.format(one), text.format(other)) for text, one, other in QUESTIONS]
    total = sum((counts for _, counts in compared), Counter())
    with LABELS.open(encoding="utf-8") as file:
        labels = {place_of(row): row["side"] for row in csv.DictReader(file)}
    sample = sample_of([inquiry for inquiry, _ in compared])
    unlabelled = [row | {"side": ""} for row in sample if place_of(row) not in labels]
    if unlabelled_file:
        unlabelled_file.write_text("".join(f"{json.dumps(row)}\n" for row in unlabelled), encoding="utf-8")
    right = sum(labels.get(place_of(row)) == row["side"] for row in sample)
    opposite = sum(labels.get(place_of(row)) not in (None, "neither", row["side"]) for row in sample)
    print(json.dumps(total))
    print(f"On the opposite side: {opposite}.")
    print(
        f"On the right side: {right} of {len(sample)}; {len(unlabelled)} have no label, and count as wrong."
    )
    return (
        total["exact"] == total["findings"]
        and right >= RIGHT_SIDE * len(sample)
        and total["kept"] >= KEPT * total["findings"]
        and total["against"] > total["against_by_search"]
    )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--unlabelled", type=click.Path(dir_okay=False, path_type=Path))
def main(folder, unlabelled):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BECAUSAL_HOME"] = scratch
        home = Home.from_environment()
        try:
            command = [Path(sys.executable).with_name("becausal"), "ingest", folder, "--json"]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            # With no worker, the runs are carried out here, one after the other.
            stack.stop(home)
            os.environ.update(stack.start_stores(home))
            met = measure(open_workspace(Settings()), unlabelled)
        finally:
            stack.stop(home)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
