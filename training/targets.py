"""Turns a labelled sentence into what each head of the network should say about it."""

import re
from dataclasses import dataclass

from becausal.language.tagger.grid import Pair
from becausal.language.tagger.lexicon import LOWERING, kind_of
from becausal.language.tagger.words import Word, split_words
from becausal.schema.claims import Modality
from training.corpora import Row, Sentence

SIDES = ("cause", "effect")
UNKNOWN = -1
LINKING = frozenset({"the", "a", "an", "of", "in", "to", "and", "for", "on", "s", "or", "with", "from", "by"})
_PLUS = {"+": 1, "-": 0, "up": 1, "down": 0}


@dataclass(frozen=True)
class LinkTarget:
    """Labels are 1, 0, a class number, or UNKNOWN where the corpus does not say."""

    pair: Pair
    names: tuple[frozenset[int], ...] = ()
    denied: int = UNKNOWN
    modality: int = UNKNOWN
    directed: int = UNKNOWN
    positive: int = UNKNOWN
    rises: tuple[int, ...] = (UNKNOWN, UNKNOWN)


@dataclass(frozen=True)
class Example:
    sentence: Sentence
    words: list[Word]
    links: list[LinkTarget]


def example_of(sentence: Sentence) -> Example:
    words = split_words(sentence.text)
    links = []
    for relation in sentence.relations:
        cause, effect = (_covered(words, relation[side]) for side in SIDES)
        if cause and effect and not set(cause) & set(effect):
            pair = Pair(cause, effect)
            links.append(_target(words, pair, relation) if sentence.is_business else LinkTarget(pair))
    return Example(sentence, words, links)


def _covered(words: list[Word], span: Row) -> range:
    inside = [at for at, word in enumerate(words) if word.start < span["end"] and span["start"] < word.end]
    return range(inside[0], inside[-1] + 1) if inside else range(0)


def _target(words: list[Word], pair: Pair, relation: Row) -> LinkTarget:
    variables = [relation[f"{side}_variable"] for side in SIDES]
    names = tuple(_name_words(words, variables[side], pair[side], pair[1 - side]) for side in (0, 1))
    usable = [_keeps_polarity(words, *named) for named in zip(variables, names, strict=True)]
    denied = relation["stance"] == "denies"
    signed = all(usable) and not denied
    return LinkTarget(
        pair,
        names,
        denied=int(denied),
        modality=list(Modality).index(relation["modality"]) if "modality" in relation else UNKNOWN,
        directed=int(relation["sign"] is not None) if signed else UNKNOWN,
        positive=_PLUS.get(relation["sign"], UNKNOWN) if signed else UNKNOWN,
        rises=tuple(
            _PLUS.get(relation.get(f"{side}_movement"), UNKNOWN) if known and not denied else UNKNOWN
            for side, known in zip(SIDES, usable, strict=True)
        ),
    )


def _name_words(words: list[Word], variable: str, span: range, other: range) -> frozenset[int]:
    """Labels reword ("labor market tightness"), so each of their words is traced to its nearest source."""

    def distance(at: int) -> int:
        return max(span.start - at, at - span.stop + 1, 0)

    found = set()
    for wanted in set(re.findall(r"[^\W_]+", variable.lower())) - LINKING:
        alike = [at for at, word in enumerate(words) if at not in other and _akin(word.text.lower(), wanted)]
        if alike:
            found.add(min(alike, key=distance))
    return frozenset(found)


def _akin(word: str, other: str) -> bool:
    stem = max(4, min(6, len(word) - 1, len(other) - 1))
    return word.removesuffix("s") == other.removesuffix("s") or word[:stem] == other[:stem]


def _keeps_polarity(words: list[Word], variable: str, name: frozenset[int]) -> bool:
    """A sign under the name "labor shortage" would mislead if all that the text offers is "labor"."""
    in_label = any(kind_of(word) in LOWERING for word in variable.split())
    return bool(name) and in_label == any(kind_of(words[at].text) in LOWERING for at in name)
