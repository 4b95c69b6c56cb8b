"""Broad search beside neo4j-graphrag's HybridRetriever: one database, one embedder, one run.

    becausal ingest corpus.jsonl --no-claims
    python benchmarks/search.py queries.jsonl

Each query is a line such as {"text": "...", "relevant": {"document name": 1}}. The store is that of
BECAUSAL_HOME. Exits 1 unless our p95 is no higher and our nDCG@10 is higher.
"""

import json
import math
import os
import random
import re
import statistics
import time
from pathlib import Path

import click
from neo4j_graphrag.retrievers import HybridRetriever

from becausal import stack
from becausal.reasoning.retrieval.search import search
from becausal.runtime.cache import purge_replies
from becausal.schema.access import SYSTEM
from becausal.schema.retrieval import SearchRequest
from becausal.schema.settings import Settings
from becausal.server.wiring import open_workspace, prepare_store
from becausal.stack.home import Home

_DOCUMENTS = """
MATCH (document:Document)-[:HAS_VERSION]->(:CurrentVersion)-[:CONTAINS]->(passage:CurrentPassage)
RETURN passage.id AS passage, document.name AS document"""


def theirs(ws, top):
    """It returns only an id and the text, and finding each passage's document is left out of its cost."""
    retriever = HybridRetriever(
        ws.db.driver,
        "passage_meaning",
        "passage_words",
        return_properties=["id", "text"],
        neo4j_database=ws.db.name,
    )
    documents = dict(map(tuple, ws.db.driver.execute_query(_DOCUMENTS, database_=ws.db.name).records))

    def run(text):
        # It hands the text to Lucene as it is, and would fail on a slash or a bracket.
        words = re.sub(r'[-+&|!(){}\[\]^"~*?:\\/]|\b(?:AND|OR|NOT)\b', " ", text)
        found = retriever.get_search_results(words, ws.embedder.embed_queries([text])[0], top_k=top)
        return [documents[record["node"]["id"]] for record in found.records]

    return run


def ours(ws, top, rerank=False):
    def run(text):
        result = search(ws, SYSTEM, SearchRequest(text=text, top=top, rerank=rerank))
        return [evidence.document for evidence in result.evidence]

    return run


def ndcg_at_10(ranking, relevant):
    def gain(grades):
        return sum(grade / math.log2(rank + 2) for rank, grade in enumerate(grades[:10]))

    return gain([relevant.get(name, 0) for name in dict.fromkeys(ranking)]) / gain(
        sorted(relevant.values())[::-1]
    )


def measure(engines, queries):
    """The engines take turns on each query, in a changing order, so both meet the same load and caches."""
    seconds, gains = {name: [] for name in engines}, {name: [] for name in engines}
    chance = random.Random(0)
    for query in queries:
        for name in chance.sample(list(engines), len(engines)):
            began = time.perf_counter()
            ranking = engines[name](query["text"])
            seconds[name].append(time.perf_counter() - began)
            gains[name].append(ndcg_at_10(ranking, query["relevant"]))
    return {
        name: {
            "p50_ms": 1000 * statistics.median(seconds[name]),
            "p95_ms": 1000 * statistics.quantiles(seconds[name], n=20)[-1],
            "ndcg": statistics.mean(gains[name]),
        }
        for name in engines
    }


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--limit", default=300, show_default=True, help="Score a seeded sample of this many queries.")
@click.option("--top", default=20, show_default=True, help="Passages that each engine returns.")
@click.option("--rerank", is_flag=True, help="Also measure our search with its reranker.")
def main(file, limit, top, rerank):
    # The cache is looked in and filled as usual, but is emptied after the warm-up.
    os.environ.update(stack.start_stores(Home.from_environment()))
    prepare_store(ws := open_workspace(Settings()))
    every = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    queries = random.Random(0).sample(every, min(limit, len(every)))
    engines = {"becausal": ours(ws, top), "HybridRetriever": theirs(ws, top)}
    measure(engines, every[:200])  # The database compiles its hot paths while it runs.
    purge_replies(ws.redis)
    figures = measure(
        engines | ({"becausal --rerank": ours(ws, top, rerank=True)} if rerank else {}), queries
    )
    for name, row in figures.items():
        print(
            f"{name:18} p50 {row['p50_ms']:7.1f} ms  p95 {row['p95_ms']:7.1f} ms  nDCG@10 {row['ndcg']:.3f}"
        )
    mine, other = figures["becausal"], figures["HybridRetriever"]
    print(f"p95 ratio {mine['p95_ms'] / other['p95_ms']:.2f}")
    raise SystemExit(mine["p95_ms"] > other["p95_ms"] or mine["ndcg"] <= other["ndcg"])


if __name__ == "__main__":
    main()
