"""Tells other languages from English by how few of their words the tagger's vocabulary holds whole."""

from collections.abc import Sequence

from becausal.language.tagger.words import Word

# English only: words such as "in", "is", "a" and "was" are common in other languages too.
_TELLING = frozenset(
    {"the", "and", "that", "with", "were", "from", "this", "because", "which", "have", "been", "are", "not"}
    | {"caused", "after", "when", "it", "its", "our", "their", "by", "to", "of"}
)
_FEWEST_STRANGE_WORDS = 3
_FEWEST_STRANGE_LETTERS = 6
_LAST_LATIN = "\u024f"


def is_foreign(words: Sequence[Word]) -> bool:
    """False when in doubt, so that a short note full of names and jargon is still read."""
    spelt = [word for word in words if word.text.isalpha()]
    letters = "".join(word.text for word in spelt)
    other_script = sum(letter > _LAST_LATIN for letter in letters)
    if other_script >= _FEWEST_STRANGE_LETTERS and 2 * other_script > len(letters):
        return True
    telling = {word.text.lower() for word in spelt} & _TELLING
    if len(telling) >= max(1, len(spelt) / 15) or len(telling) >= 4:
        return False
    common = [word for word in _standing_alone(words) if len(word.text) > 3 and word.text.islower()]
    strange = sum(len(word.pieces) > 1 or not word.text.isascii() for word in common)
    return strange >= _FEWEST_STRANGE_WORDS and strange >= 0.6 * len(common)


def _standing_alone(words: Sequence[Word]) -> list[Word]:
    """Parts of paths and identifiers belong to no language."""
    joints = {edge for word in words if word.text in "/_-=\\@" for edge in (word.start, word.end)}
    joints |= {word.end for word in words if word.text == "."}
    return [word for word in words if word.text.isalpha() and not {word.start, word.end} & joints]
