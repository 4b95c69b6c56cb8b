"""Fits the weights with which `verify` turns its models' scores into a verdict.

    python -m training.verdicts SCIFACT_FOLDER

It leaves out the seeded sample of 200 pairs that docs/search.md reports, and prints the rows of `_WEIGHTS`.
"""

import gzip
import json
import random
import sys
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression

from becausal.language.nli import load_nli
from becausal.language.reranker import load_reranker
from becausal.language.sentences import sentence_spans
from becausal.reasoning.retrieval.verdicts import Signs, questions, signs
from becausal.reasoning.retrieval.verify import SENTENCES_TOGETHER


def signs_of(statement: str, paper: dict[str, Any]) -> Signs:
    title, text = paper["title"], paper["text"]
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    scores = load_reranker().score(statement, [*sentences, title])
    best = sorted(range(len(sentences)), key=lambda position: -scores[position])[:SENTENCES_TOGETHER]
    premise = " ".join([title, *(sentences[position] for position in sorted(best))])
    inferences = load_nli().infer(questions(statement, premise, sentences[best[0]]))
    return signs(statement, f"{text} {title}", inferences, max(scores))


def main(folder: Path) -> None:
    with gzip.open(folder / "corpus.jsonl.gz") as lines:
        papers = {paper["doc_id"]: paper for paper in map(json.loads, lines)}
    pairs = [json.loads(line) for line in (folder / "examples.jsonl").read_bytes().splitlines()]
    reported = random.Random(0).sample(pairs, 200)
    pairs = [pair for pair in pairs if pair not in reported]
    found = [signs_of(pair["claim"], papers[pair["doc_id"]]) for pair in pairs]
    model = LogisticRegression(max_iter=2000).fit(found, [pair["label"] for pair in pairs])
    rows = {label: [*model.coef_[n], model.intercept_[n]] for n, label in enumerate(model.classes_)}
    for label in ("supports", "contradicts"):
        print(label, *(f"{mine - base:.2f}" for mine, base in zip(rows[label], rows["neutral"], strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
