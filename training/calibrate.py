"""python -m training.calibrate DATA: fits the confidence on held-out documents, and cross-validates it."""

import json
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from becausal.ingest.claims.keyless.statements import statements_in
from becausal.language.tagger.model import Tagger
from becausal.language.tagger.words import WEIGHTS
from training.corpora import Sentence, load_sentences
from training.scoring import matched

BINS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)


def _proposals(tagger: Tagger, sentence: Sentence) -> Iterator[tuple[tuple[float, ...], bool, str]]:
    """Each proposal's scores, whether it was right, and its document."""
    links = [link for statement in statements_in(sentence.text) for link in tagger.links(statement.words, 0)]
    links.sort(key=lambda link: -sum(link.scores))
    texts = [
        [sentence.text[side.words[0].start : side.words[-1].end] for side in (link.cause, link.effect)]
        for link in links
    ]
    for link, answer in zip(links, matched(sentence, texts), strict=True):
        yield link.scores, answer is not None, sentence.document


def _report(confidence: np.ndarray, right: np.ndarray) -> None:
    bins, error = np.digitize(confidence, BINS), 0.0
    for number in np.unique(bins):
        said, was = confidence[bins == number], right[bins == number]
        error += abs(said.sum() - was.sum()) / len(right)
        print(f"from {BINS[number - 1]}: {len(said)} links, said {said.mean():.2f}, right {was.mean():.2f}")
    print(f"expected calibration error {error:.3f}")


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    tagger = Tagger()
    # Sentences written for training are easier than real ones, and would make it too sure.
    sentences = [
        s for s in load_sentences(data) if s.held_out and s.is_business and s.corpus != "model-written"
    ]
    proposals = (proposal for sentence in sentences for proposal in _proposals(tagger, sentence))
    scores, right, documents = map(np.array, zip(*proposals, strict=True))
    folds = {"groups": documents, "cv": GroupKFold(5), "method": "predict_proba"}
    _report(cross_val_predict(LogisticRegression(), scores, right, **folds)[:, 1], right)
    fit = LogisticRegression().fit(scores, right)
    calibration = {"weights": fit.coef_[0].round(4).tolist(), "bias": round(float(fit.intercept_[0]), 4)}
    (WEIGHTS / "calibration.json").write_text(json.dumps(calibration) + "\n")


if __name__ == "__main__":
    main()
