"""Precedent search beside neo4j-agent-memory and semantica: its quality, and its speed as the store grows.

    python -m benchmarks.precedents quality PEPS
    python -m benchmarks.precedents scale PEPS --size 100000

PEPS holds documents.jsonl (doc_id, file, title, date) and queries.jsonl (text, date, relevant). Each peer has
an environment of its own under --cache. The stores are thrown away unless --keep leaves them there, for
the next run to load nothing. Exits 1 if a target is missed.
"""

import dataclasses
import json
import math
import os
import random
import shelve
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np

from becausal import stack
from becausal.reasoning.decisions.passages import as_embedded, passages
from becausal.reasoning.decisions.recording import record_decisions
from becausal.reasoning.precedents.scoring import DEFAULT_WEIGHTS, rank
from becausal.reasoning.precedents.search import candidates, find_precedents
from becausal.schema.access import SYSTEM
from becausal.schema.decisions import LARGEST_BATCH
from becausal.schema.precedents import PrecedentRequest
from becausal.schema.settings import Settings
from becausal.server.wiring import open_workspace, prepare_store
from becausal.stack.home import Home
from benchmarks.precedents_load import INDEXES, SEGMENTS, derived, load, run

PEERS = {"neo4j-agent-memory": "0.8.0", "semantica": "0.7.0"}
WITHOUT = {
    "citations": ("cited", "cited_by_matches", "cites_matches"),
    "recency": ("recent",),
    "pairs": ("pairs",),
}


class Remembering:
    """The real embedder, but no text is embedded twice."""

    def __init__(self, real, shelf):
        self.real, self.shelf = real, shelf
        self.name, self.dimensions = real.name, real.dimensions

    def embed_passages(self, texts):
        missing = [text for text in dict.fromkeys(texts) if text not in self.shelf]
        self.shelf.update(zip(missing, self.real.embed_passages(missing), strict=True))
        return [self.shelf[text] for text in texts]

    embed_queries = embed_passages


@contextmanager
def vectors_in(cache):
    cache.mkdir(parents=True, exist_ok=True)
    with shelve.open(str(cache / "vectors")) as shelf:
        yield shelf


@contextmanager
def store(shelf, kept):
    """Gives a workspace and its store's addresses. `kept` is a folder, or None for a throwaway."""
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith(("NEO4J_", "REDIS_"))]:
            del os.environ[name]
        home = Home(kept or Path(folder))
        try:
            os.environ.update(addresses := stack.start_stores(home))
            ws = open_workspace(Settings())
            prepare_store(ws)
            yield dataclasses.replace(ws, embedder=Remembering(ws.embedder, shelf)), addresses
        finally:
            stack.stop(home)


@contextmanager
def peer(name, cache, addresses):
    """Gives a function that sends the peer one request."""
    python = cache / name / "bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", cache / name], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", f"{name}=={PEERS[name]}"], check=True)
    command = [python, Path(__file__).with_name("precedents_peer.py"), name]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | addresses
    ) as process:

        def send(**request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield send


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def decisions_in(folder):
    return [
        {"id": d["doc_id"], "decided_at": d["date"], "title": d["title"], "rationale": text.strip()}
        for d in read(folder / "documents.jsonl")
        if (text := (folder / d["file"]).read_text(encoding="utf-8"))
    ]


def record(ws, drafts):
    for start in range(0, len(drafts), LARGEST_BATCH):
        receipts = record_decisions(ws, SYSTEM, drafts[start : start + LARGEST_BATCH])
        assert not any(receipt.error for receipt in receipts)


def ndcg_at_10(ranking, relevant):
    def gain(grades):
        return sum(grade / math.log2(place + 2) for place, grade in enumerate(grades[:10]))

    return gain([relevant.get(key, 0) for key in ranking]) / gain(sorted(relevant.values(), reverse=True))


def our_rankings(ws, query):
    request = PrecedentRequest(text=query["text"], top=10, filter={"before": query["date"]})
    pool = candidates(ws, SYSTEM, request)
    yield "full", [each.key for each in rank(pool)]
    yield "meaning alone", [each.key for each in sorted(pool, key=lambda each: -each.features["meaning"])]
    yield "keywords alone", [each.key for each in sorted(pool, key=lambda each: -each.features["words"])]
    for name, features in WITHOUT.items():
        weights = DEFAULT_WEIGHTS.model_copy(update=dict.fromkeys(features, 0))
        yield f"full, without {name}", [each.key for each in rank(pool, weights)]


@click.group()
def main():
    pass


data = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
cache_option = click.option("--cache", type=Path, default=Path(tempfile.gettempdir(), "becausal-precedents"))
keep_option = click.option("--keep", is_flag=True, help="Keep the loaded stores under --cache.")


def their_rankings(send, rows, asked):
    """The peers cannot filter by date, so history is replayed: each holds only what came before the query."""
    waiting, rankings = sorted(rows, key=lambda row: row["decided_at"]), {}
    for at, (vector, query) in sorted(enumerate(asked), key=lambda each: each[1][1]["date"]):
        if due := [row for row in waiting if row["decided_at"] < query["date"]]:
            send(add=due)
            waiting = waiting[len(due) :]
        # More than ten, so that an approximate index costs it nothing.
        rankings[at] = send(text=query["text"], vector=vector, top=30)["found"]
    return [rankings[at] for at in range(len(asked))]


def scored(rankings, queries, engine=""):
    """Prints and returns the mean nDCG@10 of each method."""
    means = {}
    for method in rankings[0]:
        gains = [ndcg_at_10(each[method], q["relevant"]) for each, q in zip(rankings, queries, strict=True)]
        means[method] = statistics.mean(gains)
        click.echo(
            f"{engine + method:50} all {means[method]:.3f}  odd half {statistics.mean(gains[1::2]):.3f}"
        )
    return means


@main.command()
@data
@cache_option
@keep_option
def quality(folder, cache, keep):
    """nDCG@10, on all the queries and on the half that the weights were not fitted on."""
    drafts, queries = decisions_in(folder), read(folder / "queries.jsonl")
    theirs = []
    with vectors_in(cache) as shelf, store(shelf, cache / "quality" if keep else None) as (ws, addresses):
        record(ws, drafts)
        ours = scored([dict(our_rankings(ws, query)) for query in queries], queries)["full"]
        # A peer embeds one text a decision: its title and opening, without the header.
        tasks = [as_embedded(d["title"], passages(d["rationale"])[0]) for d in drafts]
        vectors = ws.embedder.embed_passages(tasks)
        rows = [d | {"task": t, "vector": v} for d, t, v in zip(drafts, tasks, vectors, strict=True)]
        asked = list(zip(ws.embedder.embed_queries([q["text"] for q in queries]), queries, strict=True))
        run(ws, "MATCH (trace:ReasoningTrace) DELETE trace")
        for name in PEERS:
            with peer(name, cache, addresses) as send:
                theirs += scored(their_rankings(send, rows, asked), queries, f"{name} ").values()
    sys.exit(max(theirs) >= ours)


def latencies(small, large, send, texts):
    """All take turns on each query, so the machine's load falls on them alike.

    The peer is charged the time that our embedder takes over the query.
    """

    def timed(work):
        began = time.perf_counter()
        return work(), time.perf_counter() - began

    def ours(ws, mode):
        ws = dataclasses.replace(ws, embedder=ws.embedder.real)
        return lambda text: timed(
            lambda: find_precedents(ws, SYSTEM, PrecedentRequest(text=text, top=10, mode=mode))
        )[1]

    def theirs(text):
        [vector], seconds = timed(lambda: large.embedder.real.embed_queries([text]))
        return seconds + send(text=text, vector=vector, top=10)["seconds"]

    engines = {
        "vector": ours(large, "vector"),
        "full": ours(large, "full"),
        "full at a tenth": ours(small, "full"),
        "peer": theirs,
    }
    seconds, chance = {name: [] for name in engines}, random.Random(0)
    for text in [*texts, *texts]:
        for name in chance.sample(list(engines), len(engines)):
            seconds[name].append(engines[name](text))
    # The first round warms the caches and the compiler.
    return {name: 1000 * np.array(each[len(texts) :]) for name, each in seconds.items()}


def recall(ws, vectors, texts):
    """Against an exact scan in numpy, under a filter that keeps 1%."""
    shares = []
    for segment, text in enumerate(texts[:SEGMENTS]):
        cosines = vectors[segment::SEGMENTS] @ ws.embedder.embed_queries([text])[0]
        exact = {str(segment + SEGMENTS * at) for at in np.argsort(-cosines)[:10]}
        wanted = {"context": {"segment": segment}}
        found = find_precedents(ws, SYSTEM, PrecedentRequest(text=text, top=10, mode="vector", filter=wanted))
        shares.append(len(exact & {each.key for each in found.precedents}) / len(exact))
    return statistics.mean(shares)


@main.command()
@data
@cache_option
@keep_option
@click.option("--size", default=100_000, show_default=True)
@click.option("--queries", default=200, show_default=True)
def scale(folder, cache, keep, size, queries):
    """p95 at SIZE and at a tenth of it. The vectors are derived from those of the real passages."""
    real = [(d["title"], part) for d in decisions_in(folder) for part in passages(d["rationale"])]
    texts = [" ".join(query["text"].split()[:30]) for query in read(folder / "queries.jsonl")[:queries]]
    with (
        vectors_in(cache) as shelf,
        store(shelf, cache / f"scale-{size // 10}" if keep else None) as (small, _),
        store(shelf, cache / f"scale-{size}" if keep else None) as (large, addresses),
        peer("neo4j-agent-memory", cache, addresses) as send,
    ):
        seeds = np.array(large.embedder.embed_passages([as_embedded(*each) for each in real]), np.float32)
        made, vectors = derived([part for _, part in real], seeds, size)
        load(small, made[: size // 10], vectors)
        load(large, made, vectors)
        send(share=INDEXES[0])
        p95 = {}
        for name, each in latencies(small, large, send, texts).items():
            p95[name] = np.percentile(each, 95)
            click.echo(f"{name:20} median {np.median(each):6.1f} ms  p95 {p95[name]:6.1f} ms")
        recalled = recall(large, vectors, texts)
    ratios = {
        "vector / peer": (p95["vector"] / p95["peer"], 1),
        "full / peer": (p95["full"] / p95["peer"], 3),
        "full / full at a tenth": (p95["full"] / p95["full at a tenth"], 2),
    }
    for name, (ratio, most) in ratios.items():
        click.echo(f"{name}: {ratio:.2f} (at most {most})")
    click.echo(f"recall@10 under a 1% filter: {recalled:.3f} (at least 0.98)")
    sys.exit(recalled < 0.98 or any(ratio > most for ratio, most in ratios.values()))


if __name__ == "__main__":
    main()
