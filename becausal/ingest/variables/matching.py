"""Finds the names that a free phrase refers to, or nothing when it is not among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from becausal.ingest.variables.keys import variable_key
from becausal.ingest.variables.lookalikes import Lookalikes
from becausal.ingest.variables.meaning import Meaning, senses
from becausal.ingest.variables.rephrasing import Rephrasing, is_exception, rephrasings
from becausal.ingest.variables.thesaurus import role
from becausal.schema.claims import Sign
from becausal.schema.protocols import Embedder
from becausal.schema.variables import Match, Relation

REWORDED = 0.98
OTHER_SHADE = 0.95
NARROWER = 0.9
EACH_FURTHER_WORD = 0.96
BROADER = 0.55
MENTIONED = 0.4
LEAST_EVIDENCE = 0.6
"""Under this, too many guesses stand between the phrase and the name, and the match is only a lead."""

Sense = tuple[str, Meaning]


class NameIndex:
    """Build it once for a list of names. With an embedder it also bridges words that the thesaurus lacks."""

    def __init__(self, names: Iterable[str], embedder: Embedder | None = None) -> None:
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._by_term: dict[str, set[Sense]] = defaultdict(set)
        for name in dict.fromkeys(names):
            self._by_key[variable_key(name)].append(name)
            for sense in senses(name):
                for term in sense.terms:
                    self._by_term[term].add((name, sense))
        self._lookalikes = Lookalikes(self._by_term, embedder)

    def match(self, phrase: str) -> list[Match]:
        """Best first, each name once."""
        found = [_match(name, Relation.SAME, False, 1) for name in self._by_key.get(variable_key(phrase), ())]
        asked = senses(phrase)
        for sense in asked:
            matches = self._matches(sense)
            found += matches if len(asked) == 1 else map(_as_part, matches)
        best: dict[str, Match] = {}
        for match in sorted(found, key=lambda match: (-match.score, match.name, match.polarity)):
            best.setdefault(match.name, match)
        return list(best.values())

    def _matches(self, asked: Meaning) -> list[Match]:
        ways = rephrasings(asked, self._lookalikes.swaps(asked))
        found = [match for way in ways for match in self._within(asked, way)]
        found += self._mentioning(asked)
        # Without this, "parking fees" would be answered from whatever is said of fees.
        if found or self._knows_every_word(asked):
            found += self._broader(asked)
        return found

    def _within(self, asked: Meaning, way: Rephrasing) -> Iterator[Match]:
        wanted = way.meaning
        # "Prices" may stand for "selling prices", but its other kinds may not.
        closed = wanted.terms < asked.terms or (not wanted.modifiers and wanted.head in role("empty"))
        for name, sense in self._holding(wanted.terms):
            further = len(sense.modifiers - wanted.modifiers)
            if sense.head != wanted.head or _conflicts(sense, wanted, asked) or (further and closed):
                continue
            is_part = bool(further) or len(senses(name)) > 1
            score = way.score * (REWORDED if sense.shades == asked.shades else OTHER_SHADE)
            score *= NARROWER * EACH_FURTHER_WORD ** min(further, 4) if is_part else 1
            relation = Relation.NARROWER if is_part or way.is_kind else Relation.SAME
            relation = relation if score >= LEAST_EVIDENCE else Relation.RELATED
            yield _match(name, relation, sense.opposite != wanted.opposite, score)

    def _mentioning(self, asked: Meaning) -> Iterator[Match]:
        """ "Uncertainty about tariffs" is no kind of tariff, but a reader who asks of tariffs wants to see it."""
        for name, sense in self._holding(asked.terms):
            if sense.head != asked.head:
                yield _match(name, Relation.RELATED, sense.opposite != asked.opposite, MENTIONED)

    def _broader(self, asked: Meaning) -> Iterator[Match]:
        for name, sense in self._by_term.get(asked.head, ()):
            if len(senses(name)) == 1 and is_narrower(asked._replace(shades=sense.shades), sense):
                kept = len(sense.terms) / len(asked.terms)
                yield _match(name, Relation.BROADER, sense.opposite != asked.opposite, BROADER * kept**0.25)

    def _knows_every_word(self, asked: Meaning) -> bool:
        return all(term in self._by_term for term in asked.terms)

    def _holding(self, terms: frozenset[str]) -> list[Sense]:
        rarest = min((self._by_term.get(term, set()) for term in terms), key=len)
        return [(name, sense) for name, sense in rarest if terms <= sense.terms]


def is_narrower(narrow: Meaning, broad: Meaning) -> bool:
    """It says all that the broad one says, and more."""
    if narrow.head != broad.head or narrow.upright == broad.upright:
        return False
    if not broad.modifiers and broad.head in role("empty"):
        return False
    return (
        broad.modifiers <= narrow.modifiers
        and broad.shades <= narrow.shades
        and not is_exception(narrow, broad)
    )


def _conflicts(sense: Meaning, wanted: Meaning, asked: Meaning) -> bool:
    if {"to", "from"} <= sense.shades ^ asked.shades or is_exception(sense, wanted):
        return True
    if "business" not in wanted.shades - sense.shades:
        return False
    # "Business" barely narrows "costs", but "business confidence" is not the confidence of consumers.
    return "business" not in asked.shades or bool(role("public") & (sense.terms - wanted.terms))


def _as_part(match: Match) -> Match:
    """What is the same as one item of a list is narrower than the list."""
    relation = Relation.NARROWER if match.relation is Relation.SAME else match.relation
    return match.model_copy(update={"relation": relation, "score": round(match.score * NARROWER, 3)})


def _match(name: str, relation: Relation, opposite: bool, score: float) -> Match:
    polarity = Sign.NEGATIVE if opposite else Sign.POSITIVE
    return Match(name=name, relation=relation, polarity=polarity, score=round(score, 3))
