"""What a name is made of: the thing, the words that narrow it, and which way up it is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, product
from typing import NamedTuple

from becausal.ingest.variables.keys import DETERMINERS
from becausal.ingest.variables.rewording import as_noun, implied_by, reworded, turned_round
from becausal.ingest.variables.thesaurus import Terms, role
from becausal.ingest.variables.words import normal, words

MOST_SENSES = 8
_LINKS = frozenset(
    {"of", "for", "on", "in", "to", "from", "with", "about", "over", "by", "at", "among", "across", "around"}
    | {"between", "regarding", "surrounding", "within", "during", "into", "that", "which", "due", "per"}
)
_DIRECTED = frozenset({"to", "from"})
_JOINS = frozenset({"and", "or", ","})
_NEGATIONS = frozenset({"non", "without", "excluding", "except", "not"})
_PARTICIPLE = re.compile(r"\w{2,}[^e]ed|paid|sold|made|held|built|spent|lost|given|taken|available|foreign")
# The rate of one of these is how often it happens. Other rates, such as room rates, are prices.
_COUNTED = re.compile(
    r"\w+(?:tion|sion|wal|val|ment|ure|nce|ness|ury|ery)|win|bounce|fill|open|close|response|refund|return|growth|click"
)
_HARD_TO_FIND = re.compile(
    r"\b(?:difficult(?:y|ies)|trouble|challenges?|problems?|inability|struggles?) (?:in |with |to )?"
    r"(?:(?:find|hir|recruit|attract|sourc|obtain)(?:e|ing)? (?:and \w+ )?)(?=\w)"
)
_TROUBLE_DOING = re.compile(r"^(difficult(?:y|ies)|trouble|challenges?|problems?|success) (?=\w+ing\b)")
# "Demand from industrial buyers" is industrial demand.
_BY_BUYER = re.compile(
    r"^(sales|demand|orders|revenues?|shipments) (?:to|from|in) (\w+) (?:customers|buyers|clients|markets)$"
)
# In "low-income housing", "low" is no grade of the housing.
_GRADE_IN_COMPOUND = re.compile(
    r"\b(low(?:er)?|high(?:er)?|slow|more|less|no|late|on)"
    r"(?:-| (?=(?:income|end|priced|paid|paying|skill\w*) \w))",
    re.I,
)


class Meaning(NamedTuple):
    """ "Skilled worker shortages" is the opposite of: head "supply", modifiers "skilled", "labor"."""

    head: str
    modifiers: frozenset[str] = frozenset()
    shades: frozenset[str] = frozenset()
    """Words that set it apart without changing what it moves with: "overall", "growth"."""
    opposite: bool = False

    @property
    def terms(self) -> frozenset[str]:
        return self.modifiers | {self.head}

    @property
    def upright(self) -> "Meaning":
        return self._replace(opposite=False)


@lru_cache(maxsize=100_000)
def senses(name: str) -> tuple[Meaning, ...]:
    """One meaning, or one for each item of a list: "steel and aluminum prices" has two."""
    said = _plainly(name)
    plurals = {normal(word) for word in said if word.endswith("s") and not normal(word).endswith("s")}
    terms = reworded(tuple(normal(word) for word in said))
    choices = [_items(part, plurals) for part in _noun_phrases(terms)]
    directions = _DIRECTED.intersection(terms)
    found = (_joined(parts) for parts in islice(product(*choices), MOST_SENSES) if parts)
    return tuple(dict.fromkeys(sense._replace(shades=sense.shades | directions) for sense in found))


def _plainly(name: str) -> list[str]:
    said = _BY_BUYER.sub(r"\2 \1", " ".join(words(_GRADE_IN_COMPOUND.sub(r"\1", name))))
    return _TROUBLE_DOING.sub(r"\1 in ", _HARD_TO_FIND.sub("shortage of ", said)).split()


def _joined(parts: tuple[Terms, ...]) -> Meaning:
    """ "Concern about weak demand" is not weak concern, but "the effect of weak demand" is weak demand."""
    leading = parts[:2] if parts[0][-1] in role("measure") | role("aspect") else parts[:1]
    return meaning_of(tuple(chain.from_iterable(reversed(parts))), frozenset(chain.from_iterable(leading)))


def meaning_of(terms: Terms, may_grade: frozenset[str] = frozenset()) -> Meaning:
    """Reads words whose head stands last."""
    state = as_noun(terms[0]) if len(terms) > 1 and terms[0] in may_grade else None
    terms, shades, opposite = _headed(reworded(terms[1:] + state.terms if state else terms))
    *modifiers, head = terms
    opposite ^= bool(state and state.opposite)
    grades = [word for word in modifiers if word in may_grade and _is_grade(word)]
    opposite ^= sum(_lowers(word, head, opposite) for word in grades) % 2 == 1
    vague = (role("vague") | implied_by(head)).intersection(modifiers)
    return Meaning(head, frozenset(modifiers) - vague - {head, *grades}, shades | vague, opposite)


def _headed(terms: Terms) -> tuple[Terms, frozenset[str], bool]:
    """Peels words from the end until the thing itself is last."""
    shades: set[str] = set()
    opposite = False
    while True:
        last, has_more = terms[-1], any(_names_a_thing(word) for word in terms[:-1])
        if turned := turned_round(terms):
            terms, opposite = turned, not opposite
        elif has_more and last in role("measure") | role("inverse") | role("aspect"):
            shades |= role("aspect") & {last}
            terms, opposite = reworded(terms[:-1]), opposite ^ (last in role("inverse"))
        elif has_more and last == "rate" and _COUNTED.fullmatch(terms[-2]):
            terms = terms[:-1]
        else:
            return terms, frozenset(shades), opposite


def _names_a_thing(word: str) -> bool:
    return word == "business" or not (_is_grade(word) or word in role("vague"))


def _is_grade(word: str) -> bool:
    return any(word in role(grade) for grade in ("rising", "falling", "better", "worse"))


def _lowers(grade: str, head: str, opposite: bool) -> bool:
    is_ill = (head in role("ill")) != opposite
    return grade in role("falling") or grade in role("better" if is_ill else "worse")


def _noun_phrases(terms: Terms) -> Iterator[Terms]:
    """The parts between prepositions. The first holds the head."""
    part: list[str] = []
    negated = False
    for term in (*terms, "of"):
        if term in _LINKS or (term in _NEGATIONS and term != "non"):
            if any(word not in _JOINS for word in part):
                yield tuple(part)
            part, negated = [], term in _NEGATIONS
        elif term == "non":
            negated = True
        elif term != "the" and (part or term not in DETERMINERS):
            part.append(f"non{term}" if negated else term)
            negated = False


def _items(part: Terms, plurals: set[str]) -> list[Terms]:
    """Items share the last one's noun ("food and fuel prices") unless plural ("wages and fuel prices")."""
    items = [_head_last(tuple(item.split())) for item in _split_at_joins(part)]
    shared = items[-1][1:]
    return [
        item if item[-1] in plurals or item[-1:] == shared[-1:] else item + shared for item in items[:-1]
    ] + [items[-1]]


def _split_at_joins(part: Terms) -> list[str]:
    listed = " ".join("," if word in _JOINS else word for word in part)
    return [item for item in listed.split(",") if item.strip()]


def _head_last(item: Terms) -> Terms:
    """ "Benefits offered" are benefits."""
    return (item[-1], *item[:-1]) if len(item) > 1 and _PARTICIPLE.fullmatch(item[-1]) else item
