"""Resolves "This led to …" and "As a result, …" to the clause or sentence before.

The two are spliced into one ("…, which led to …"), a form that the tagger knows well, so that the tagger
itself picks the earlier words, their name and their movement. Every word keeps its own offsets.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from becausal.language.tagger.model import MOST_PIECES, Link, Side
from becausal.language.tagger.words import Word, piece_ids, split_words

_MOVES = (
    r"(?:increase|decline|decrease|drop|rise|fall|gain|improvement|reduction|pickup|weakness|strength|jump)s?"
)
_EVENTS = (
    r"(?:change|move|shift|trend|factor|issue|problem|development|decision|situation|action|step|measure"
    r"|event|condition|effect|slowdown)s?"
)
_POINTER = re.compile(
    rf"(?:(?:all|some|much|most|part|both) (?:of )?)?"
    rf"(?:(?:this|these|that|those|such)(?: (?:{_EVENTS}|{_MOVES}))?"
    rf"|the {_MOVES}|(?:as )?a (?:direct )?(?:result|consequence)"
    r"|it|they|doing (?:so|this|that)|which)(?: , in turn| in turn)?",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"(?:(?:and|but|however|in turn) (?:, )?)?"
    r"(?:(?:\w+ ){1,4}(?:said|noted|reported|think|believe|expect|suspect) (?:that )?)?",
    re.IGNORECASE,
)
_CONSEQUENCE = re.compile(
    r"(?:as a (?:direct )?(?:result|consequence)(?! of)|consequently|therefore|hence|thus(?! far)|accordingly"
    r"|in response(?! to)|for (?:this|that|these) reasons?"
    r"|(?:because of|due to|thanks to|as a result of) (?:this|that)(?= ,| we | the )) (?:, )?",
    re.IGNORECASE,
)
# Surely a pronoun, whether or not the tagger saw a link without the sentence before.
_PLAIN_OPENING = re.compile(
    r"(?:This|That) (?:, in turn , |in turn )?(?=(?:is|was|has|had|will|would|may|might|can|could|led|meant"
    r"|means|made|makes|left|put|drove|cut|(?:caus|result|reflect|lead|increas|reduc)(?:ed|e?s)) )"
)
_NAMELESS = re.compile(r"(?:[a-z]{3,}[^\We]ed)?")
_JOINTS = frozenset({".", "!", ":", ";", ",", "-", "—", "–", "and", "but"})


class Splice(NamedTuple):
    words: list[Word]
    seam: int
    """The offset at which the later part begins."""

    def is_crossed_by(self, link: Link) -> bool:
        first, second = sorted((link.cause.words, link.effect.words), key=lambda words: words[0].start)
        return first[-1].end < self.seam < second[0].start


def is_pointer(side: Side) -> bool:
    """True if the words name nothing by themselves: a pronoun, "the increase", or a lone participle."""
    return bool(_NAMELESS.fullmatch(side.variable) or _POINTER.fullmatch(_spaced(side.words)))


def splices(before: Sequence[Word], words: Sequence[Word], links: Sequence[Link]) -> list[Splice]:
    """A rewording for each reference in `words`. `before` is the sentence before, or empty."""
    found = []
    for earlier, joint, later in _references(before, words, links):
        while earlier and earlier[-1].text.lower() in _JOINTS:
            earlier = earlier[:-1]
        if len(earlier) > 1 and later:
            # The joint is nowhere in the text, so it has no width.
            seam = later[0].start - 1
            added = [word._replace(start=seam, end=seam) for word in split_words(joint)]
            found.append(Splice([*earlier, *added, *later], seam))
    return [splice for splice in found if len(piece_ids(splice.words)) <= MOST_PIECES]


def _references(
    before: Sequence[Word], words: Sequence[Word], links: Sequence[Link]
) -> Iterator[tuple[Sequence[Word], str, Sequence[Word]]]:
    if opening := _CONSEQUENCE.match(_spaced(words)):
        yield before, ", so", words[opening[0].count(" ") :]
        return
    if opening := _PLAIN_OPENING.match(_spaced(words)):
        yield before, ", which", words[opening[0].count(" ") :]
        return
    sides = (side for link in links for side in (link.cause, link.effect))
    pointers = {side.words[-1]: side.words for side in sides if _POINTER.fullmatch(_spaced(side.words))}
    for pointer in pointers.values():
        lead_in, rest = words[: words.index(pointer[0])], words[words.index(pointer[-1]) + 1 :]
        if _LEAD_IN.fullmatch(f"{_spaced(lead_in)} ".lstrip()):
            yield before, ", which", rest
        elif lead_in[-1].text.lower() in _JOINTS:
            yield lead_in, ", which", rest


def _spaced(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
