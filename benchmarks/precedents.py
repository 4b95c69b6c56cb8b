"""Precedent search beside neo4j-agent-memory and semantica: its quality, and its speed as the store grows.

    python benchmarks/precedents.py quality PEPS
    python benchmarks/precedents.py scale PEPS --size 100000

PEPS holds documents.jsonl (doc_id, file, title, date) and queries.jsonl (text, date, relevant). Each run has
a throwaway store, and each peer an environment of its own under --cache. Exits 1 if a target is missed.
"""

import dataclasses
import datetime as dt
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

PEERS = {"neo4j-agent-memory": "0.8.0", "semantica": "0.7.0"}
WITHOUT = {
    "citations": ("cited", "cited_by_matches", "cites_matches"),
    "recency": ("recent",),
    "pairs": ("pairs",),
}
SEGMENTS = 100
_NOISE = 0.01


class Remembering:
    """The real embedder, but no text is embedded twice, and a vector may be given ahead."""

    def __init__(self, real, shelf):
        self.real, self.shelf, self.given = real, shelf, {}
        self.name, self.dimensions = real.name, real.dimensions

    def embed_passages(self, texts):
        missing = [text for text in dict.fromkeys(texts) if text not in self.given and text not in self.shelf]
        self.shelf.update(zip(missing, self.real.embed_passages(missing), strict=True))
        return [self.given.get(text) or self.shelf[text] for text in texts]

    embed_queries = embed_passages


@contextmanager
def store(cache):
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, shelve.open(str(cache / "vectors")) as shelf:
        for name in [name for name in os.environ if name.startswith(("NEO4J_", "REDIS_"))]:
            del os.environ[name]
        home = Home(Path(folder))
        try:
            os.environ.update(stack.start_stores(home))
            ws = open_workspace(Settings())
            embedder = Remembering(ws.embedder, shelf)
            prepare_store(ws)
            yield dataclasses.replace(ws, embedder=embedder)
        finally:
            stack.stop(home)


@contextmanager
def peer(name, cache):
    """Gives a function that sends the peer one request."""
    python = cache / name / "bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", cache / name], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", f"{name}=={PEERS[name]}"], check=True)
    command = [python, Path(__file__).with_name("precedents_peer.py"), name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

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
    for name, features in WITHOUT.items():
        weights = DEFAULT_WEIGHTS.model_copy(update=dict.fromkeys(features, 0))
        yield f"full, without {name}", [each.key for each in rank(pool, weights)]


@click.group()
def main():
    pass


data = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
cache_option = click.option("--cache", type=Path, default=Path(tempfile.gettempdir(), "becausal-precedents"))


def their_rankings(send, vector, query, dates):
    """The peers cannot filter by date, so they are asked for more until ten are early enough."""
    top = 40
    while True:
        found = send(text=query["text"], vector=vector, top=top)["found"]
        kept = {method: [key for key in keys if dates[key] < query["date"]] for method, keys in found.items()}
        if all(
            len(kept[method]) >= 10 or len(keys) >= len(dates) for method, keys in found.items()
        ) or top > len(dates):
            return kept
        top *= 4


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
def quality(folder, cache):
    """nDCG@10, on all the queries and on the half that the weights were not fitted on."""
    drafts, queries = decisions_in(folder), read(folder / "queries.jsonl")
    dates, theirs = {d["id"]: d["decided_at"] for d in drafts}, []
    with store(cache) as ws:
        record(ws, drafts)
        ours = scored([dict(our_rankings(ws, query)) for query in queries], queries)["full"]
        # A peer embeds one text a decision: its title and opening, without the header.
        tasks = [as_embedded(d["title"], passages(d["rationale"])[0]) for d in drafts]
        vectors = ws.embedder.embed_passages(tasks)
        asked = list(zip(ws.embedder.embed_queries([q["text"] for q in queries]), queries, strict=True))
        for name in PEERS:
            with peer(name, cache) as send:
                send(
                    add=[d | {"task": t, "vector": v} for d, t, v in zip(drafts, tasks, vectors, strict=True)]
                )
                rankings = [their_rankings(send, vector, query, dates) for vector, query in asked]
            theirs += scored(rankings, queries, f"{name} ").values()
    sys.exit(max(theirs) >= ours)


def derived(seeds, vectors, numbers, chance):
    """Each has sentences of two real passages, and a vector between theirs, with noise."""
    for number in numbers:
        one, other = chance.integers(len(seeds), size=2)
        vector = 0.7 * vectors[one] + 0.3 * vectors[other] + chance.normal(0, _NOISE, vectors.shape[1])
        draft = {
            "id": f"case {number}x",
            "type": "approval",
            "decided_at": dt.datetime(2020, 1, 1, tzinfo=dt.UTC) + dt.timedelta(minutes=number),
            "rationale": " ".join([*seeds[one].split()[:35], *seeds[other].split()[:15], str(number)]),
            "context": {"segment": number % SEGMENTS},
        }
        yield draft, vector / np.linalg.norm(vector)


def grow(ws, send, made):
    for start in range(0, len(made), LARGEST_BATCH):
        batch = [(draft, vector.tolist()) for draft, vector in made[start : start + LARGEST_BATCH]]
        ws.embedder.given = {
            as_embedded(None, p): v for draft, v in batch for p in passages(draft["rationale"])
        }
        record(ws, [draft for draft, _ in batch])
        send(
            add=[{"id": draft["id"], "task": draft["rationale"], "vector": vector} for draft, vector in batch]
        )


def p95s(ws, send, texts):
    """The engines take turns on each query. The peer is charged the time that our embedder takes over it."""
    ws = dataclasses.replace(ws, embedder=ws.embedder.real)

    def timed(work):
        began = time.perf_counter()
        return work(), time.perf_counter() - began

    def ours(mode):
        return lambda text: timed(
            lambda: find_precedents(ws, SYSTEM, PrecedentRequest(text=text, top=10, mode=mode))
        )[1]

    def theirs(text):
        [vector], seconds = timed(lambda: ws.embedder.embed_queries([text]))
        return seconds + send(text=text, vector=vector, top=10)["seconds"]

    engines, chance = {"vector": ours("vector"), "full": ours("full"), "peer": theirs}, random.Random(0)
    seconds = {name: [] for name in engines}
    for text in [*texts, *texts]:
        for name in chance.sample(list(engines), len(engines)):
            seconds[name].append(engines[name](text))
    # The first round warms the caches and the compiler.
    return {name: 1000 * statistics.quantiles(each[len(texts) :], n=20)[-1] for name, each in seconds.items()}


def recall(ws, made, texts):
    """Against an exact scan in numpy, under a filter that keeps 1%."""
    shares = []
    for number, text in enumerate(texts):
        kept = made[number % SEGMENTS :: SEGMENTS]
        cosines = np.array([vector for _, vector in kept]) @ ws.embedder.embed_queries([text])[0]
        exact = {kept[at][0]["id"] for at in np.argsort(-cosines)[:10]}
        wanted = {"context": {"segment": number % SEGMENTS}}
        found = find_precedents(ws, SYSTEM, PrecedentRequest(text=text, top=10, mode="vector", filter=wanted))
        shares.append(len(exact & {each.key for each in found.precedents}) / len(exact))
    return statistics.mean(shares)


@main.command()
@data
@cache_option
@click.option("--size", default=100_000, show_default=True)
@click.option("--queries", default=200, show_default=True)
def scale(folder, cache, size, queries):
    """p95 at a tenth of SIZE and at SIZE. The vectors are derived from those of the real passages."""
    real = [(d["title"], part) for d in decisions_in(folder) for part in passages(d["rationale"])]
    texts = [" ".join(query["text"].split()[:30]) for query in read(folder / "queries.jsonl")[:queries]]
    with store(cache) as ws, peer("neo4j-agent-memory", cache) as send:
        vectors = np.array(ws.embedder.embed_passages([as_embedded(*each) for each in real]))
        made = list(derived([part for _, part in real], vectors, range(size), np.random.default_rng(0)))
        figures = []
        for low, high in ((0, size // 10), (size // 10, size)):
            grow(ws, send, made[low:high])
            figures.append(p95s(ws, send, texts))
            click.echo(
                f"{high:>7,} decisions, p95 in ms: "
                + ", ".join(f"{n} {v:.1f}" for n, v in figures[-1].items())
            )
        recalled = recall(ws, made, texts)
    small, large = figures
    ratios = {
        "vector / peer": (large["vector"] / large["peer"], 1),
        "full / peer": (large["full"] / large["peer"], 3),
        "full / full at a tenth": (large["full"] / small["full"], 2),
    }
    for name, (ratio, most) in ratios.items():
        click.echo(f"{name}: {ratio:.2f} (at most {most})")
    click.echo(f"recall@10 under a 1% filter: {recalled:.3f} (at least 0.98)")
    sys.exit(recalled < 0.98 or any(ratio > most for ratio, most in ratios.values()))


if __name__ == "__main__":
    main()
