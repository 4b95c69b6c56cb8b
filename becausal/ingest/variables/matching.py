"""Finds the names that a free phrase refers to, or nothing when it is not among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from becausal.ingest.variables.keys import variable_key
from becausal.ingest.variables.meaning import Meaning, senses
from becausal.ingest.variables.paraphrases import Paraphrases
from becausal.ingest.variables.rephrasing import Rephrasing, is_exception, rephrasings
from becausal.ingest.variables.thesaurus import role
from becausal.language.nli import Nli, load_nli
from becausal.schema.claims import Sign
from becausal.schema.protocols import Embedder
from becausal.schema.variables import Match, Relation

REWORDED = 0.98
OTHER_SHADE = 0.95
NARROWER = 0.9
EACH_FURTHER_WORD = 0.96
PARAPHRASED = 0.75
BROADER = 0.55
MENTIONED = 0.4
LEAST_EVIDENCE = 0.6
"""Under this, too many guesses stand between the phrase and the name, and the match is only a lead."""
MOST_CANDIDATES = 600

Sense = tuple[str, Meaning]


class NameIndex:
    """Build it once for a list of names. The models see only a phrase that wording cannot place."""

    def __init__(
        self, names: Iterable[str], embedder: Embedder | None = None, nli: Nli | None = None
    ) -> None:
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._by_term: dict[str, set[Sense]] = defaultdict(set)
        for name in dict.fromkeys(names):
            self._by_key[variable_key(name)].append(name)
            for sense in senses(name):
                for term in sense.terms:
                    self._by_term[term].add((name, sense))
        self._paraphrases = Paraphrases(embedder, nli or load_nli()) if embedder else None

    def match(self, phrase: str) -> list[Match]:
        """Best first, each name once."""
        found = self._worded(phrase)
        if self._paraphrases and not any(match.speaks_for_phrase for match in found):
            for name in self._paraphrases.of(phrase, self._candidates(phrase)):
                found += [_discounted(match, PARAPHRASED) for match in self._worded(name)]
        best: dict[str, Match] = {}
        for match in sorted(found, key=lambda match: (-match.score, match.name, match.polarity)):
            best.setdefault(match.name, match)
        return list(best.values())

    def _worded(self, phrase: str) -> list[Match]:
        found = [_match(name, Relation.SAME, False, 1) for name in self._by_key.get(variable_key(phrase), ())]
        asked = senses(phrase)
        for sense in asked:
            matches = self._matches(sense)
            found += matches if len(asked) == 1 else map(_as_part, matches)
        return found

    def _candidates(self, phrase: str) -> list[str]:
        """Names that share a word with it, or are one word, and that wording has not already told from it."""
        asked = senses(phrase)
        if len(asked) != 1:
            return []
        terms = asked[0].terms
        sharing = (found for term in terms for found in self._by_term.get(term, ()))
        single = (found for held in self._by_term.values() for found in held if not found[1].modifiers)
        rank = {
            name: (-len(sense.terms & terms), len(sense.terms), name)
            for name, sense in (*sharing, *single)
            if not (terms <= sense.terms or sense.terms <= terms) and len(senses(name)) == 1
        }
        return sorted(rank, key=rank.__getitem__)[:MOST_CANDIDATES]

    def _matches(self, asked: Meaning) -> list[Match]:
        ways = rephrasings(asked)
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
            yield _match(name, relation, sense.opposite != wanted.opposite, score)

    def _mentioning(self, asked: Meaning) -> Iterator[Match]:
        """ "Uncertainty about tariffs" is no kind of tariff, but it is a lead."""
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
    return _discounted(match.model_copy(update={"relation": relation}), NARROWER)


def _discounted(match: Match, factor: float) -> Match:
    return _match(match.name, match.relation, match.polarity is Sign.NEGATIVE, match.score * factor)


def _match(name: str, relation: Relation, opposite: bool, score: float) -> Match:
    if relation is not Relation.BROADER and score < LEAST_EVIDENCE:
        relation = Relation.RELATED
    polarity = Sign.NEGATIVE if opposite else Sign.POSITIVE
    return Match(name=name, relation=relation, polarity=polarity, score=round(score, 3))
