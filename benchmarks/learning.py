"""What learning with no key gains on held-out tasks, with public labels standing in for the reviewer.

    python -m benchmarks.learning reader EXAMPLES.jsonl[.gz]
    python -m benchmarks.learning ranking FOLDER

An example is {"doc_id", "text", "relations": [{"cause": {"text"}, "effect": {"text"}}]}. FOLDER holds
documents.jsonl ({"doc_id", "file", "title", "date"}) and queries.jsonl ({"text", "relevant": {doc_id: 1}}).
"""

import gzip
import json
import os
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean

import click

from becausal import stack
from becausal.ingest import service as ingest
from becausal.ingest.claims.keyless import load_reader
from becausal.reasoning.decisions.recording import record_decisions
from becausal.reasoning.tuning import adoption, fitting, gate
from becausal.reasoning.tuning.ratings import rate
from becausal.reasoning.tuning.tuning import start_tuning
from becausal.schema.access import SYSTEM
from becausal.schema.calibration import recalibrated
from becausal.schema.decisions import DecisionDraft
from becausal.schema.ingest import IngestRequest, StoredFile
from becausal.schema.rewards import RatingDraft
from becausal.schema.settings import Settings
from becausal.schema.tuning import TuneRequest
from becausal.server.wiring import job_kinds, open_workspace, prepare_store
from becausal.stack.home import Home
from becausal.workspace.execution import execute
from training.scoring import stems

_OPENING = 1200
"""Characters of each document that are kept: about the length of a recorded decision."""


def read(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def report(name, seen, weights):
    verdict = "refused" if gate.refusal(seen) else "passed"
    print(f"{name}: {verdict}. {gate.described(seen)}; 95%: {seen.low:+.3f} to {seen.high:+.3f}. {weights}")


@click.group(help=__doc__)
def main():
    pass


def is_right(claim, relations):
    """Each of its two spans lies mostly inside the labelled clause."""

    def inside(found, labelled):
        return len(stems(found.text) & stems(labelled["text"])) > len(stems(found.text)) / 2

    return any(
        inside(claim.cause, each["cause"]) and inside(claim.effect, each["effect"]) for each in relations
    )


@main.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--labelled-only", is_flag=True, help="Skip texts with no link, where a set leaves some unmarked."
)
def reader(file, labelled_only):
    """The real reader, fit and gate. A label accepts or rejects each claim, as a ruling would."""
    examples = [each for each in read(file) if each["relations"] or not labelled_only]
    tasks = defaultdict(list)
    for example, reading in zip(
        examples, load_reader().read([each["text"] for each in examples]), strict=True
    ):
        for claim in reading.claims:
            tasks[example["doc_id"]].append((claim.confidence, is_right(claim, example["relations"])))
    seen, unseen = (
        [t for key, t in tasks.items() if gate.is_held_out(key) is side] for side in (False, True)
    )
    taught, judged = ([claim for task in side for claim in task] for side in (seen, unseen))
    weights = fitting.fit_calibration(taught)
    before = [fitting.confidence_score(task, slope=1, shift=0) for task in unseen]
    report("reader", gate.compare(before, [fitting.confidence_score(t, **weights) for t in unseen]), weights)
    print(
        f"Learned from {len(taught)} claims."
        f" Of {len(judged)} held out, {fmean(r for _, r in judged):.2f} were right;"
        f" mean confidence went from {fmean(c for c, _ in judged):.2f}"
        f" to {fmean(recalibrated(c, **weights) for c, _ in judged):.2f}."
    )


@contextmanager
def throwaway_workspace():
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        try:
            os.environ.update(stack.start_stores(home))
            ws = open_workspace(Settings())
            prepare_store(ws)
            yield ws
        finally:
            stack.stop(home)


def carried_out(ws, run):
    return execute(ws, job_kinds(), run.id, run.attempt).result_or_raise()


def store(ws, documents):
    """Each is both a document and a decision."""
    records = "\n".join(json.dumps(each) for each in documents).encode()
    files = [StoredFile(name="all.jsonl", hash=ingest.store_files(ws, SYSTEM, [records])[0])]
    carried_out(ws, ingest.start_ingest(ws, SYSTEM, IngestRequest(source="set", files=files, claims=False)))
    drafts = [
        DecisionDraft(
            id=each["id"],
            title=each["title"],
            rationale=each["text"],
            decided_at=datetime.fromisoformat(each["date"]).replace(tzinfo=UTC),
        )
        for each in documents
    ]
    for start in range(0, len(drafts), 100):
        record_decisions(ws, SYSTEM, drafts[start : start + 100])


def opening(text):
    """A block of headers, such as a PEP's, is passed over."""
    head, _, body = text.partition("\n\n")
    return " ".join((body if ": " in head else text).split())[:_OPENING]


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def ranking(folder):
    """The whole product: each relevant document is rated good, and search and precedents are tuned."""
    documents = [
        {
            "id": d["doc_id"],
            "title": d["title"],
            "date": d["date"],
            "text": opening((folder / d["file"]).read_text()),
        }
        for d in read(folder / "documents.jsonl")
    ]
    liked = [(query["text"], name) for query in read(folder / "queries.jsonl") for name in query["relevant"]]
    with throwaway_workspace() as ws:
        store(ws, documents)
        for target, asked in (("retrieval", "search"), ("precedents", "precedents")):
            rate(ws, SYSTEM, [RatingDraft(subject=name, good=True, **{asked: text}) for text, name in liked])
            found = carried_out(ws, start_tuning(ws, SYSTEM, TuneRequest(target=target)))["candidate"]
            if found:
                candidate = adoption.get_candidate(ws, SYSTEM, found)
                report(target, candidate.held_out, candidate.weights)
            else:
                print(f"{target}: nothing better than the shipped weights was found.")


if __name__ == "__main__":
    main()
