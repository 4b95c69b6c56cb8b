"""`ask` beside one reranked search: the same questions, one store, one process, taken in turn.

    becausal ingest DOCUMENTS
    becausal model build DOMAIN --outcome ... && becausal model approve DOMAIN
    python benchmarks/ask.py questions.jsonl

Each question is a line such as {"text": "..."}. The store is that of BECAUSAL_HOME, and the answers are
stored in it. Each question is asked once, so no cache has seen it. Exits 1 unless the p95 of `ask` is within
five times that of the search.
"""

import json
import os
import statistics
import time
from pathlib import Path

import click

from becausal import stack
from becausal.language.nli import load_nli
from becausal.reasoning.advice.service import ask
from becausal.reasoning.retrieval.search import search
from becausal.schema.access import SYSTEM
from becausal.schema.advice import AskRequest
from becausal.schema.retrieval import SearchRequest
from becausal.schema.settings import Settings
from becausal.server.wiring import open_workspace, prepare_store
from becausal.stack.home import Home

MOST_TIMES_AS_LONG = 5
WARM_UP = "What happens to sales if the opening hours of kiosks get longer?"


def seconds(work, text):
    began = time.perf_counter()
    work(text)
    return time.perf_counter() - began


@click.command()
@click.argument("questions", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--domain", help="Hold the questions to one domain.")
def main(questions, domain):
    os.environ.update(stack.start_stores(Home.from_environment()))
    prepare_store(ws := open_workspace(Settings()))
    contenders = {
        "ask": lambda text: ask(ws, SYSTEM, AskRequest(text=text, domain=domain)),
        "reranked search": lambda text: search(ws, SYSTEM, SearchRequest(text=text, rerank=True)),
    }
    load_nli(ws.settings.retrieval.nli).infer([(WARM_UP, WARM_UP)])
    for work in contenders.values():
        work(WARM_UP)  # Loading models and indexing names happen once in a server's life.
    texts = [json.loads(line)["text"] for line in questions.read_text().splitlines() if line.strip()]
    rounds = [[seconds(work, text) for work in contenders.values()] for text in texts]
    p95 = []
    for name, times in zip(contenders, zip(*rounds, strict=True), strict=True):
        p95.append(statistics.quantiles(times, n=20, method="inclusive")[-1])
        click.echo(f"{name:16} median {statistics.median(times):.2f} s   p95 {p95[-1]:.2f} s")
    click.echo(f"{len(texts)} questions: the p95 of ask is {p95[0] / p95[1]:.2f} times that of the search")
    raise SystemExit(p95[0] > MOST_TIMES_AS_LONG * p95[1])


if __name__ == "__main__":
    main()
