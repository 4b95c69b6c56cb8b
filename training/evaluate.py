"""python -m training.evaluate DATA: scores the installed reader on the held-out documents."""

from collections import Counter, defaultdict
from pathlib import Path

import click
import numpy as np

from becausal.ingest.claims.keyless import load_reader
from becausal.schema.claims import Claim
from training.corpora import Row, Sentence, load_sentences
from training.scoring import matched, named_alike


def _tally(sentence: Sentence) -> Counter[str]:
    [reading] = load_reader().read([sentence.text])
    claims = sorted(reading.claims, key=lambda claim: -claim.confidence)
    answers = matched(sentence, [(claim.cause.text, claim.effect.text) for claim in claims])
    tally = Counter(sentences=1, found=len(claims), labelled=len(sentence.relations))
    for claim, answer in zip(claims, answers, strict=True):
        if answer:
            tally.update(["right", *(_agreements(claim, answer) if sentence.is_business else ())])
    return tally


def _agreements(claim: Claim, label: Row) -> list[str]:
    """For each thing compared, its name; and its name again with " right" if the two agree."""
    compared = {"names": named_alike(claim, label), label["stance"]: claim.stance == label["stance"]}
    if compared["names"] and label["sign"] and label["stance"] == "asserts":
        compared["sign"] = claim.sign == label["sign"]
    if "modality" in label:
        compared[label["modality"]] = claim.modality == label["modality"]
    return [*compared, *(f"{name} right" for name, agrees in compared.items() if agrees)]


def _line(name: str, documents: list[Counter[str]]) -> str:
    """The interval resamples documents, since one document's sentences are alike."""
    counts = np.array([[document[key] for key in ("right", "found", "labelled")] for document in documents])
    draws = counts[np.random.default_rng(0).integers(len(counts), size=(2000, len(counts)))].sum(axis=1)
    low, high = np.percentile(2 * draws[:, 0] / np.maximum(1, draws[:, 1] + draws[:, 2]), (2.5, 97.5))
    right, found, labelled = counts.sum(axis=0)
    return (
        f"{name}: {sum(d['sentences'] for d in documents)} sentences, {labelled} links, "
        f"precision {right / max(1, found):.2f}, recall {right / max(1, labelled):.2f}, "
        f"F1 {2 * right / max(1, found + labelled):.2f} ({low:.2f} to {high:.2f})"
    )


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    groups: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    sentences = load_sentences(data)
    print("for training:", dict(Counter(sentence.corpus for sentence in sentences if not sentence.held_out)))
    for sentence in (sentence for sentence in sentences if sentence.held_out):
        tally = _tally(sentence)
        for group in [sentence.corpus] + ["all business"] * sentence.is_business:
            groups[group][sentence.document] += tally
    for name, documents in sorted(groups.items()):
        print(_line(name, list(documents.values())))
    total = sum(groups["all business"].values(), Counter[str]())
    for name in ("names", "sign", "asserts", "denies", "observed", "hedged", "forecast"):
        print(f"{name}: {total[f'{name} right']} of {total[name]}")


if __name__ == "__main__":
    main()
