"""How well phrases find variables, and what that costs. Run `python benchmarks/variables.py`.

The pairs are model-labelled: `evidence` is the polarity with which a claim about `name` is evidence about
`phrase`, or `no`. The thesaurus was revised after reading errors on the tuning set, and never on the other.
"""

import csv
import time
from collections.abc import Callable
from itertools import islice, product
from pathlib import Path

from becausal.ingest.variables.grouping import resolve
from becausal.ingest.variables.matching import NameIndex
from becausal.language.embedder import load_embedder
from becausal.schema.protocols import Embedder
from becausal.schema.retrieval import RetrievalSettings
from becausal.schema.variables import Variable

Pair = dict[str, str]
NAMES = 10_000
EMBEDDED = 500


def verdict(pair: Pair, embedder: Embedder | None) -> str:
    matches = NameIndex([pair["name"]], embedder).match(pair["phrase"])
    return next((match.polarity.value for match in matches if match.speaks_for_phrase), "no")


def accuracy(pairs: list[Pair], embedder: Embedder | None) -> str:
    found = [(verdict(pair, embedder), pair["evidence"]) for pair in pairs]
    right = sum(said == label != "no" for said, label in found)
    matched, wanted = (sum(each[side] != "no" for each in found) for side in (0, 1))
    return f"precision {right}/{matched}, recall {right}/{wanted}"


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def costs(pairs: list[Pair], embedder: Embedder) -> None:
    """As ratios to embedding every name, which matching by cosine alone would need."""
    words = sorted({pair["phrase"].split()[0] for pair in pairs})
    things = sorted({pair["name"] for pair in pairs})
    names = [
        *things,
        *islice((f"{word} {thing}" for word, thing in product(words, things)), NAMES - len(things)),
    ]
    embedding = seconds(lambda: embedder.embed_queries(names[-EMBEDDED:])) * NAMES / EMBEDDED
    grouping = seconds(lambda: resolve(Variable(id=name, name=name) for name in names))
    index = NameIndex(names)
    matching = seconds(lambda: [index.match(pair["phrase"]) for pair in pairs]) / len(pairs)
    print(f"grouping {NAMES:,} names: {grouping / embedding:.2f} of embedding them ({grouping:.1f} s)")
    print(f"one match by wording: {matching / embedding:.5f} of it ({matching * 1000:.1f} ms)")


def main() -> None:
    with (Path(__file__).parent / "data/variable_pairs.csv").open() as file:
        pairs = list(csv.DictReader(file))
    embedder = load_embedder(RetrievalSettings().embedder)
    for part, (method, models) in product(
        ("tuning", "held out"), (("wording", None), ("with models", embedder))
    ):
        print(f"{part}, {method}: {accuracy([pair for pair in pairs if pair['set'] == part], models)}")
    costs(pairs, embedder)


if __name__ == "__main__":
    main()
