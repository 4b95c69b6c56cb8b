"""Picks out of a passage the runs of words that could state a claim."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from becausal.language.sentences import OPENERS, sentence_spans
from becausal.language.tagger.lexicon import Kind, kind_of
from becausal.language.tagger.model import MOST_PIECES
from becausal.language.tagger.words import Word, split_words

# A passage can begin inside a code block, so a fence that a blank line follows is taken to close one.
_CODE = re.compile(
    r"^[ \t>]{0,12}(?:```|~~~)(?:[^\n`]*+\n(?![ \t\r]*+\n)"
    r"(?:(?![ \t>]{0,12}(?:```|~~~))[^\n]*+\n?)*+[ \t>`~]*+)?"
    r"|\A---\r?\n(?:[\w -]{1,40}:[^\n]*+\n){1,40}---"
    r"|<!--(?:(?!<!--|-->).)*+-->",
    re.MULTILINE | re.DOTALL,
)
_CELL = re.compile(r"[^|]+")
_QUESTION = re.compile(r"\?[\"'”’)*_]*$")
_FEWEST_WORDS = 3
_LEAST_SPELT = 0.4
_OVERLAP = 24
_LONGEST_HEADING = 9


@dataclass(frozen=True)
class Statement:
    """A sentence, a table's cell, or a window on a sentence too long to read at once."""

    start: int
    end: int
    words: Sequence[Word]


def statements_in(passage: str) -> list[Statement]:
    text = _CODE.sub(lambda code: "\n" * len(code[0]), passage)
    return [
        window
        for sentence in sentence_spans(text)
        for start, end in _cells(text, *sentence)
        if not _QUESTION.search(text, max(start, end - 4), end)
        for window in _windows(_without_heading(Statement(start, end, split_words(text[start:end], start))))
    ]


def is_prose(statement: Statement) -> bool:
    """False for labels, figures and lines of logs or code."""
    spelt = sum(word.text.isalpha() for word in statement.words)
    return spelt >= max(_FEWEST_WORDS, _LEAST_SPELT * len(statement.words))


def _cells(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if text.find("|", start, end) < 0:
        yield start, end
        return
    for cell in _CELL.finditer(text, start, end):
        if words := cell[0].strip():
            first = cell.start() + cell[0].index(words[0])
            yield first, first + len(words)


def _without_heading(sentence: Statement) -> Statement:
    """Extracted text can run a heading into its first sentence: "Labor Markets The shortage …"."""
    words = sentence.words
    opening = list(takewhile(lambda word: word.text.istitle() or word.text in ("and", "of", "&", ","), words))
    capitals = [at for at, word in enumerate(opening[:_LONGEST_HEADING]) if word.text.istitle()]
    for at in reversed(capitals[1:]):
        starts_sentence = words[at].text in OPENERS or _is_modifier(words[at].text)
        if starts_sentence and at - 1 in capitals and len(words) - len(opening) >= _FEWEST_WORDS:
            return Statement(words[at].start, sentence.end, words[at:])
    return sentence


def _is_modifier(word: str) -> bool:
    return word.endswith(("er", "ed", "ing")) and kind_of(word) in (Kind.RISE, Kind.FALL)


def _windows(whole: Statement) -> Iterator[Statement]:
    """Cut at a semicolon if there is one; otherwise overlap, so that a link across the cut is still seen."""
    words, first = whole.words, 0
    while (stop := _reach(words, first)) < len(words):
        pause = next((at for at in range(stop - 1, first + 4, -1) if words[at].text == ";"), None)
        stop = pause or stop
        yield Statement(words[first].start if first else whole.start, words[stop - 1].end, words[first:stop])
        first = stop + 1 if pause else stop - _OVERLAP
    if words[first:]:
        yield Statement(words[first].start if first else whole.start, whole.end, words[first:])


def _reach(words: Sequence[Word], first: int) -> int:
    room, stop = MOST_PIECES, first
    while stop < len(words) and (room := room - len(words[stop].pieces)) >= 0:
        stop += 1
    return stop
