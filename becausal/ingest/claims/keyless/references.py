"""Resolves "This led to …" and "As a result, …" to the sentence before.

The two sentences are spliced into one ("…, which led to …"), a form that the tagger knows well, so that the
tagger itself picks the earlier words, their name and their movement. Every word keeps its own offsets.
"""

import re
from collections.abc import Sequence

from becausal.ingest.claims.keyless.statements import Statement
from becausal.language.tagger.model import MOST_PIECES, Side
from becausal.language.tagger.words import Word, piece_ids, split_words

_EVENTS = (
    r"(?:changes?|moves?|increases?|declines?|decreases?|drops?|rise|fall|shifts?|trends?|factors?|issues?"
    r"|problems?|developments?|decisions?|situation|actions?|steps?|measures?|events?|conditions|effects?)"
)
_POINTER = (
    rf"(?:all (?:of )?)?(?:(?:this|these|that|those|such)(?: {_EVENTS})?|it|they|doing so|doing this|which)"
)
_ONLY_POINTER = re.compile(rf"{_POINTER}(?: , in turn| in turn)?", re.IGNORECASE)
_SAID = r"(?:(?:\w+ ){1,4}(?:said|noted|reported|think|believe|expect|suspect) (?:that )?)"
_OPENING_POINTER = re.compile(rf"(?:(?:and|but|however|in turn) (?:, )?)?{_SAID}?{_POINTER} ", re.IGNORECASE)
_CONSEQUENCE = re.compile(
    r"(?:as a (?:direct )?(?:result|consequence)(?! of)|consequently|therefore|hence|thus(?! far)|accordingly"
    r"|in response(?! to)|for (?:this|that|these) reasons?"
    r"|(?:because of|due to|thanks to|as a result of) (?:this|that)(?= ,| we | the )) (?:, )?",
    re.IGNORECASE,
)


def is_pointer(side: Side) -> bool:
    return not side.variable or bool(_ONLY_POINTER.fullmatch(_spaced(side.words)))


def spliced(before: Statement, statement: Statement, pointers: Sequence[Side]) -> list[Word] | None:
    """The two as one sentence, if the second opens with a word of consequence or with one of `pointers`."""
    text = _spaced(statement.words)
    if opening := _CONSEQUENCE.match(text):
        joint, skipped = ", so", opening[0].count(" ")
    elif _OPENING_POINTER.match(text) and (pointer := _opening(statement, pointers)):
        joint, skipped = ", which", statement.words.index(pointer.words[-1]) + 1
    else:
        return None
    earlier = before.words[:-1] if before.words[-1].text in ".!:;" else before.words
    # The joint is nowhere in the text, so it has no width.
    added = [word._replace(start=statement.start, end=statement.start) for word in split_words(joint)]
    words = [*earlier, *added, *statement.words[skipped:]]
    return words if len(piece_ids(words)) <= MOST_PIECES else None


def _opening(statement: Statement, pointers: Sequence[Side]) -> Side | None:
    return next((side for side in pointers if side.words[0] in statement.words[:8]), None)


def _spaced(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
