"""Ties the phrases of a question to the variables of a model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from becausal.ingest.variables.words import normal, words
from becausal.reasoning.advice.reading.lexicon import FILLERS, LINKS, RIVALS
from becausal.schema.advice import Move
from becausal.schema.claims import Sign
from becausal.schema.variables import LONGEST_VARIABLE_NAME, Match, Relation, combined
from becausal.schema.worldmodel import Member, ModelVariable, WorldModel

Matcher = Callable[[str], Sequence[Match]]

_GRAMMAR = FILLERS | LINKS | {","}
_MOST_LEADS = 3
_SETTING = re.compile(
    r"(?P<thing>.+?) (?:in|among|at|across|to|during|(?<!demand )(?<!need )for) (?:the |our )?(?P<about>.+)"
    r"|(?P<owner>.+?)(?:['’]s|(?<=s)['’]) (?P<owned>.+)"
)


@dataclass(frozen=True)
class Anchor:
    """A variable of the model, or the part of it, that a phrase means."""

    variable: str
    polarity: Sign = Sign.POSITIVE
    score: float = 1.0
    same: bool = True
    """The variable is what was asked about: no kind of it, and no broader thing."""
    members: frozenset[str] | None = None
    """Only claims that use these names count."""
    general: frozenset[str] = frozenset()
    """Names of the whole variable. Their claims stand in where none speaks of the part."""
    mentions: frozenset[str] = frozenset()
    """Only claims whose text has these words count."""


@dataclass(frozen=True)
class Term:
    move: Move
    anchors: tuple[Anchor, ...] = ()
    """The best first. With none, the model lacks it."""
    about: str | None = None
    """What the phrase added to the variable's name: "Europe" in "churn in Europe"."""
    leads: tuple[str, ...] = ()
    """Variables that may have been meant, but that cannot speak for it."""

    @property
    def variables(self) -> list[str]:
        return [anchor.variable for anchor in self.anchors]

    @property
    def exact(self) -> Anchor | None:
        return next((anchor for anchor in self.anchors if anchor.same), None)


def content_words(text: str) -> frozenset[str]:
    return frozenset(normal(word) for word in words(text) if word not in _GRAMMAR)


def of_variable(variable: ModelVariable) -> Term:
    return Term(Move(phrase=variable.name), (Anchor(variable.name),))


class Names:
    """Everything by which one model's variables go."""

    def __init__(self, model: WorldModel, matcher_for: Callable[[Iterable[str]], Matcher]) -> None:
        self.model = model
        self._owners: dict[str, list[tuple[ModelVariable, Member]]] = defaultdict(list)
        for variable in model.variables:
            for member in (Member(name=variable.name), *variable.members):
                self._owners[member.name].append((variable, member))
        self._match = matcher_for(self._owners)

    def ground(self, move: Move) -> Term:
        """The fullest wording that names a variable outright wins; then any that names part of one."""
        terms = [
            self._term(move.model_copy(update={"phrase": wording})) for wording in (move.phrase, *move.also)
        ]
        if exact := [term for term in terms if term.exact]:
            return max(exact, key=lambda term: (term.anchors[0].score > 0.9, len(term.move.phrase.split())))
        named = next((term for term in terms if any(not anchor.mentions for anchor in term.anchors)), None)
        return named or self._in_setting(move) or next((term for term in terms if term.anchors), terms[0])

    def ground_outcome(self, move: Move) -> Term:
        """An outcome's full name within a longer phrase is taken too, with the other words as its setting."""
        term = self.ground(move)
        if term.exact or any(not anchor.mentions for anchor in term.anchors):
            return term
        said = [normal(word) for word in words(move.phrase)]
        named = ((content_words(each.name), each.name) for each in self.model.outcomes)
        inside = [(own, name) for own, name in named if len(own) > 1 and own < content_words(move.phrase)]
        for own, name in sorted(inside, key=lambda found: -len(found[0])):
            rest = content_words(move.phrase) - own
            heads_it = said[-1] in own or (f"{name.lower()} " in move.phrase.lower() and name.endswith("s"))
            if heads_it and RIVALS.isdisjoint(rest):
                about = " ".join(word for word in words(move.phrase) if normal(word) in rest)
                return Term(move, (Anchor(name),), about)
        return term

    def _in_setting(self, move: Move) -> Term | None:
        if found := _SETTING.fullmatch(move.phrase):
            about = found["about"] or found["owner"]
            thing = self._term(move.model_copy(update={"phrase": found["thing"] or found["owned"]}))
            if thing.exact and RIVALS.isdisjoint(content_words(about)):
                return Term(move, (thing.exact,), about)
        return None

    def _term(self, move: Move) -> Term:
        matches = self._match(move.phrase) if len(move.phrase) <= LONGEST_VARIABLE_NAME else ()
        by_variable: dict[str, list[tuple[Match, Member, ModelVariable]]] = defaultdict(list)
        for match in matches:
            for variable, member in self._owners[match.name] if _is_ours(match, move) else ():
                by_variable[variable.name].append((match, member, variable))
        anchors = [anchor for found in by_variable.values() if (anchor := _anchor(move.phrase, found))]
        anchors.sort(key=lambda anchor: (not anchor.same, bool(anchor.mentions), -anchor.score))
        if (
            anchors and anchors[0].score == 1
        ):  # Another that is the same in all but spelling was split off on purpose.
            anchors = [anchor for anchor in anchors if not (anchor.same and 0.97 < anchor.score < 1)]
        leads = dict.fromkeys(variable.name for match in matches for variable, _ in self._owners[match.name])
        return Term(move, tuple(anchors), leads=tuple(leads)[:_MOST_LEADS])


def _is_ours(match: Match, move: Move) -> bool:
    """ "Competitor prices" are no kind of the prices that we ask about, nor the other way round."""
    return RIVALS.isdisjoint(content_words(match.name)) == RIVALS.isdisjoint(content_words(move.phrase))


def _anchor(phrase: str, found: list[tuple[Match, Member, ModelVariable]]) -> Anchor | None:
    variable = found[0][2]
    speaking = [(match, member) for match, member, _ in found if match.speaks_for_phrase]
    if whole := next(((match, member) for match, member in speaking if _is_whole(member)), None):
        return Anchor(
            variable.name, _polarity(*whole), whole[0].score, same=whole[0].relation is Relation.SAME
        )
    if speaking:
        best, polarity = speaking[0][0], _polarity(*speaking[0])
        members = frozenset(member.name for match, member in speaking if _polarity(match, member) is polarity)
        part = Anchor(variable.name, polarity, best.score, same=False, members=members)
        is_kind = best.relation is Relation.SAME and speaking[0][1].narrower
        return (
            replace(part, general=frozenset(m.name for m in variable.members if _is_whole(m)))
            if is_kind
            else part
        )
    for match, member, _ in found:
        further = content_words(phrase) - content_words(match.name)
        if match.relation is Relation.BROADER and _is_whole(member) and further:
            names = frozenset(m.name for m in variable.members if _is_whole(m))
            return Anchor(
                variable.name, _polarity(match, member), match.score, False, names, mentions=further
            )
    return None


def _is_whole(member: Member) -> bool:
    return not (member.narrower or member.broader)


def _polarity(match: Match, member: Member) -> Sign:
    return combined(match.polarity, Sign.NEGATIVE if member.opposite else Sign.POSITIVE)
