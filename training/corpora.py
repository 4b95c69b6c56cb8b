"""Loads labelled sentences, keeps the scoring sentences out, and holds out whole documents."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

Row = dict[str, Any]

LABELS = Path(__file__).parent / "labels"
SCORING_FILES = ("business-claims/examples.jsonl", "causal-news-corpus/examples.jsonl")
FOLDS = 8
NEAR_COPY = 0.6

# The news corpus and BECAUSE also mark purposes, conditions and concessions, which are not claims here.
_PURPOSE = re.compile(
    r"(to|in (order|protest|support)|against|demand\w*|seek\w*|protest(ing)?|urging)\b", re.I
)
_NOT_CAUSAL = re.compile(
    r"(to|if|unless|until|till|despite|(al)?though|even|so that|too|enough|for to)\b", re.I
)


@dataclass(frozen=True)
class Sentence:
    text: str
    relations: tuple[Row, ...]
    corpus: str
    document: str

    @property
    def is_business(self) -> bool:
        """Only these have short spans, variable names and signs."""
        return self.corpus not in ("causal-news-corpus", "because")

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.document.encode()) % FOLDS == 0


def load_sentences(data: Path) -> list[Sentence]:
    distinct = {_letters(sentence.text): sentence for sentence in _all_sentences(data)}
    return [sentence for sentence in distinct.values() if not is_for_scoring(sentence.text, data)]


@cache
def is_for_scoring(text: str, data: Path) -> bool:
    """True for a scoring sentence, a part or an extension of one, or a near copy."""
    letters, words = _letters(text), _words(text)
    return any(
        letters in theirs or theirs in letters or len(words & other) > NEAR_COPY * len(words | other)
        for theirs, other in _scoring_sentences(data)
    )


@cache
def _scoring_sentences(data: Path) -> list[tuple[str, frozenset[str]]]:
    texts = (row["text"] for name in SCORING_FILES for row in _rows(data / name))
    return [(_letters(text), _words(text)) for text in texts]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower()))


def _rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def _all_sentences(data: Path) -> Iterator[Sentence]:
    for corpus, name in (("causal-news-corpus", "train.jsonl"), ("because", "examples.jsonl")):
        for row in _rows(data / corpus / name):
            yield Sentence(row["text"], tuple(filter(_is_claim, row["relations"])), corpus, row["doc_id"])
    for row in _rows(data / "business-claims/train.jsonl"):
        yield Sentence(row["text"], tuple(row["relations"]), row["id"].rpartition("-")[0], row["doc_id"])
    for path in sorted(LABELS.glob("*.jsonl")):
        yield from (_labelled(row, data) for row in _rows(path))


def _is_claim(relation: Row) -> bool:
    signal = " ".join(part["text"] for part in relation["signals"])
    purpose = relation.get("kind") == "purpose" or _PURPOSE.match(relation["cause"]["text"])
    return not purpose and not _NOT_CAUSAL.match(signal)


def _labelled(row: Row, data: Path) -> Sentence:
    """Rows drawn from public documents hold offsets and no text."""
    if "text" in row:
        return Sentence(row["text"], tuple(row["relations"]), row["corpus"], row["id"])
    text = _flattened(data / row["corpus"] / row["file"])[row["start"] : row["end"]]
    return Sentence(text, tuple(row["relations"]), row["corpus"], Path(row["file"]).stem)


@cache
def _flattened(path: Path) -> str:
    return " ".join(path.read_text(encoding="utf-8").split())
