"""Makes a variable's name from the words that the network chose: a short, neutral noun phrase."""

from collections.abc import Sequence
from itertools import pairwise

from becausal.language.tagger.grid import Floats
from becausal.language.tagger.words import Word

_DETERMINERS = frozenset(
    {"the", "a", "an", "some", "any", "this", "that", "these", "those", "such", "our", "their", "its", "his"}
    | {"her", "your", "my", "many", "several", "much", "it", "they", "we", "which", "s", "both"}
)
_LINKING = frozenset(
    {"of", "for", "in", "on", "to", "and", "or", "with", "from", "by", "at", "about", "over", "between"}
    | {"among", "into", "per", "across", "around", "regarding", "surrounding"}
)
_ONLY_DIRECTION = frozenset(
    {"higher", "lower", "more", "less", "fewer", "greater", "stronger", "weaker", "increased", "decreased"}
    | {"reduced", "rising", "falling", "increasing", "decreasing", "declining", "improved", "rose", "fell"}
)
_JOINERS = frozenset("-/&._'’+#‑")
_INSIDE, _OUTSIDE = 0.4, 0.7
_MOST_WORDS = 7


def chosen_words(words: Sequence[Word], span: range, chances: Floats) -> list[int]:
    """Positions of the name's words; none if the span is only a pronoun."""
    inside = [at for at in span if _can_name(words, at)]
    if not inside:
        return []
    floor = min(_INSIDE, 0.8 * max(chances[at] for at in inside))
    chosen = [at for at in inside if chances[at] >= floor]
    chosen += [
        at for at in range(len(words)) if at not in span and chances[at] >= _OUTSIDE and _can_name(words, at)
    ]
    likeliest = sorted(chosen, key=lambda at: -chances[at])[:_MOST_WORDS]
    return sorted(
        {part for at in likeliest for part in _compound(words, at) if (part in span) == (at in span)}
    )


def name_of(words: Sequence[Word], span: range, chosen: Sequence[int]) -> str:
    """Words from outside the span come first, since they say what kind of thing it is."""
    outside = [at for at in chosen if at not in span]
    inside = [at for at in chosen if at in span]
    said = {words[at].text.lower() for at in inside}
    context = [at for at in outside if words[at].text.lower() not in said]
    return " ".join(_phrase(words, part) for part in (context, inside) if part)


def _can_name(words: Sequence[Word], at: int) -> bool:
    text = words[at].text
    if not text[0].isalnum():
        return False
    is_acronym = len(text) > 1 and text.isupper()
    plain = text.lower()
    return is_acronym or not (plain in _DETERMINERS or plain in _LINKING or plain in _ONLY_DIRECTION)


def _touching(left: Word, right: Word) -> bool:
    return left.end == right.start


def _compound(words: Sequence[Word], at: int) -> range:
    """All of "risk-free", "C++" or "COVID-19", given any part."""

    def joined(left: int) -> bool:
        first, second = words[left], words[left + 1]
        return _touching(first, second) and all(
            w.text[0].isalnum() or w.text in _JOINERS for w in (first, second)
        )

    start, last = at, at
    while start > 0 and joined(start - 1):
        start -= 1
    while last + 1 < len(words) and joined(last):
        last += 1
    is_initials = last - start >= 3 and len(words[last - 1].text) == 1
    while not (words[last].text[0].isalnum() or words[last].text in "+#" or is_initials) and last > at:
        last -= 1
    while not words[start].text[0].isalnum() and start < at:
        start += 1
    return range(start, last + 1)


def _phrase(words: Sequence[Word], chosen: Sequence[int]) -> str:
    parts = [_cased(words, chosen[0])]
    for before, at in pairwise(chosen):
        parts += [_glue(words, before, at), _cased(words, at)]
    return "".join(parts).removesuffix("'s").removesuffix("’s")


def _glue(words: Sequence[Word], before: int, after: int) -> str:
    """What joins two chosen words: "demand for new, cheaper homes" keeps its "for"."""
    if after == before + 1:
        return "" if _touching(words[before], words[after]) else " "
    skipped = [word.text.lower() for word in words[before + 1 : after]]
    linking = [text for text in skipped if text in _LINKING or text == "&"]
    if linking:
        return f" {linking[0]} "
    return ", " if skipped == [","] else " "


def _cased(words: Sequence[Word], at: int) -> str:
    """A capital that only opens the sentence is dropped; "Hurricane Florence" keeps both."""
    text = words[at].text
    opens = at == 0 or words[at - 1].text in ':"“'
    in_proper_name = at + 1 < len(words) and words[at + 1].text.istitle()
    return text.lower() if opens and len(text) > 1 and text.istitle() and not in_proper_name else text
