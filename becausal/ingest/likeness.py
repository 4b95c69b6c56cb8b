"""Tells whether two texts are copies of one, however they were forwarded, reformatted or lightly edited."""

import heapq
import re
from zlib import crc32

_WORD = re.compile(r"[^\W_]+")
_WORDS_IN_A_RUN = 4
_SKETCH_SIZE = 24
_FEWEST_SHARED_MARKS = 3

_MOST_OF_THE_SHORTER = 0.8
# A digest that quotes ten memos in full must not make them one source.
_MUCH_OF_THE_LONGER = 0.45


def sketch(text: str) -> str:
    """A few words that stand for the text: copies share many of them, and other texts almost none."""
    return " ".join(f"s{mark:x}" for mark in heapq.nsmallest(_SKETCH_SIZE, _runs(text)))


def may_be_copies(first_sketch: str, second_sketch: str) -> bool:
    first, second = set(first_sketch.split()), set(second_sketch.split())
    return len(first & second) >= min(_FEWEST_SHARED_MARKS, len(first), len(second))


def are_copies(first_text: str, second_text: str) -> bool:
    shorter, longer = sorted((_runs(first_text), _runs(second_text)), key=len)
    shared = len(shorter & longer)
    return shared > 0 and shared >= max(
        _MOST_OF_THE_SHORTER * len(shorter), _MUCH_OF_THE_LONGER * len(longer)
    )


def _runs(text: str) -> set[int]:
    words = _WORD.findall(text.casefold())
    starts = range(max(len(words) - _WORDS_IN_A_RUN + 1, 1) if words else 0)
    return {crc32(" ".join(words[start : start + _WORDS_IN_A_RUN]).encode()) for start in starts}
