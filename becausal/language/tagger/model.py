"""Runs the network on one sentence at a time.

Integer arithmetic is scaled to each input, so in a batch a sentence's claims would depend on its neighbours.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from becausal.language.tagger.edges import tidied
from becausal.language.tagger.grid import Floats, Mark, Pair, likely_pairs, name_marks
from becausal.language.tagger.lexicon import Kind, kinds_of
from becausal.language.tagger.names import chosen_words, name_of
from becausal.language.tagger.words import WEIGHTS, Word, first_pieces, piece_ids
from becausal.schema.claims import Modality, Movement

MOST_PIECES = 128
"""The longest run of words that `Tagger.links` should be given."""

_NO_DIRECTION = -0.4
_DOUBTFUL_MOVEMENT = 0.15


class Side(NamedTuple):
    words: Sequence[Word]
    variable: str
    """Empty when the words name nothing, as a pronoun does not."""
    movement: Movement | None


@dataclass(frozen=True)
class Link:
    cause: Side
    effect: Side
    denied: bool
    modality: Modality
    scores: tuple[float, float]
    """The logits of the grid and of the link head, from which the confidence is calibrated."""
    confidence: float


class Tagger:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._sentence, self._link = (_session(WEIGHTS / name) for name in ("sentence.onnx", "link.onnx"))
        calibration = json.loads((WEIGHTS / "calibration.json").read_text())
        self._weights, self._bias = calibration["weights"], calibration["bias"]

    def links(self, words: Sequence[Word], least_confidence: float) -> list[Link]:
        kinds = np.array([kinds_of([word.text for word in words])], dtype=np.int64)
        pieces, firsts = np.array([piece_ids(words)], np.int64), np.array(first_pieces(words), np.int64)
        features, grid = self._sentence.run(None, {"pieces": pieces, "firsts": firsts, "kinds": kinds})
        links = []
        for proposal in likely_pairs(grid):
            pair = tidied(words, proposal)
            view = {
                "features": features,
                "kinds": kinds,
                "roles": np.array([pair.roles(len(words))], np.int64),
            }
            verdict = self._judge(view, [Mark.UNKNOWN] * len(words))
            scores = (_logit(proposal.cells(grid)), float(verdict["real"]))
            confidence = float(1 / (1 + np.exp(-np.dot(scores, self._weights) - self._bias)))
            if confidence >= least_confidence:
                cause, effect = self._sides(words, pair, view, verdict["names"])
                denied = bool(verdict["denied"] > 0) and not _denies_something_else(words, pair)
                modality = list(Modality)[verdict["modality"].argmax()]
                links.append(Link(cause, effect, denied, modality, scores, confidence))
        return links

    def _sides(self, words: Sequence[Word], pair: Pair, view: dict[str, Any], names: Floats) -> list[Side]:
        """Movements are judged once the names are fixed: "labor shortage" rises where "labor" falls."""
        chances = 1 / (1 + np.exp(-names))
        chosen = [chosen_words(words, span, chances[:, side]) for side, span in enumerate(pair)]
        verdict = self._judge(view, name_marks(chosen, len(words)))
        leanings = verdict["movements"] * (verdict["directed"] > _NO_DIRECTION)
        return [
            Side(words[span.start : span.stop], name_of(words, name), _movement(leaning))
            for span, name, leaning in zip(pair, chosen, leanings, strict=True)
        ]

    def _judge(self, view: dict[str, Any], marks: list[Mark]) -> dict[str, Any]:
        results = self._link.run(None, view | {"marks": np.array([marks], np.int64)})
        return {output.name: result for output, result in zip(self._link.get_outputs(), results, strict=True)}


def fingerprint() -> str:
    """Changes with every training, since the link head is trained together with the encoder."""
    return hashlib.sha256((WEIGHTS / "link.onnx").read_bytes()).hexdigest()[:8]


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One sentence is too little work to share out; several ingests at once use several cores.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _denies_something_else(words: Sequence[Word], pair: Pair) -> bool:
    """In "discounts raise volume but have no effect on loyalty", the denial comes after the link is over."""
    plain = [word.text.lower() for word in words]
    negations = [at for at, kind in enumerate(kinds_of(plain)) if kind is Kind.NEGATION]
    return bool(negations) and "but" in plain[max(side.stop for side in pair) : negations[0]]


def _logit(cells: Floats) -> float:
    chance = np.clip(cells.mean(), 1e-3, 1 - 1e-3)
    return float(np.log(chance / (1 - chance)))


def _movement(leaning: float) -> Movement | None:
    if abs(leaning) < _DOUBTFUL_MOVEMENT:
        return None
    return Movement.UP if leaning > 0 else Movement.DOWN
