"""The corpus as a draft sees it: which of its variables a model's variable stands for, and their claims."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property

from becausal.ingest.variables.matching import NameIndex
from becausal.reasoning.worldmodel import wording
from becausal.reasoning.worldmodel.bearing import bearing_on, member_ids, needs_context
from becausal.reasoning.worldmodel.definitions import Glossary
from becausal.schema.claims import Sign
from becausal.schema.variables import Match, Relation, VariableGroup, Vocabulary, combined
from becausal.schema.worldmodel import CorpusClaim, EdgeClaim, Member, ModelVariable

ClaimsAbout = Callable[[Collection[str]], list[CorpusClaim]]
"""Gives the current claims whose cause or effect is one of these corpus variables."""

_HUB_KINDS = 8
"""With this many kinds of it in the corpus, a bare "demand" could mean any of them."""
_STANDS_ALONE_CLAIMS, _STANDS_ALONE_SHARE = 6, 0.25
_WELL_NAMED_CLAIMS = 10
_SMALL_CORPUS_CLAIMS = 200
_CLOSE_MATCH = 0.9


class Corpus:
    def __init__(
        self,
        vocabulary: Vocabulary,
        claims_about: ClaimsAbout,
        glossary: Glossary,
        settled_names: Collection[str] = (),
        index_of: Callable[[Iterable[str]], NameIndex] = NameIndex,
    ) -> None:
        """`settled_names` are those of earlier versions, which are kept so that rulings still apply."""
        self.vocabulary = vocabulary
        self._claims_about, self._glossary = claims_about, glossary
        self._index_of = index_of
        self._settled_names = frozenset(settled_names)
        self._variables: dict[str, ModelVariable] = {}

    def named(self, phrase: str) -> ModelVariable:
        """The variable that a person means by this phrase. It has no members if nothing matches."""
        matches = self._index.match(phrase)
        found = self._speaking(matches)
        wider = [match for match in matches if match.relation is Relation.BROADER or _is_loose(match)]
        if (last := phrase.rpartition(" ")[2]) in self._groups_by_name and wording.is_vague(last):
            wider.append(Match(name=last, relation=Relation.BROADER, polarity=Sign.POSITIVE, score=0))
        if self.attested(found) < _WELL_NAMED_CLAIMS:
            found = self._stand_ins(phrase, wider) | found
        bare = {id: m for id, m in self._members(wider, broader=True).items() if m.id and needs_context(m)}
        return self._variable(phrase, (bare | found).values())

    def home(self, group: VariableGroup) -> VariableGroup:
        """Where its claims count: "steel tariffs" under "tariffs", unless it is common in its own right."""
        above = (self.vocabulary.groups[up.group] for up in group.broader)
        choices = [group, *(wider for wider in above if not wording.is_bare_measure(wider.name))]
        commonest = max(choices, key=lambda choice: (choice.claims, -len(choice.broader), choice.id))
        enough = max(_STANDS_ALONE_CLAIMS, commonest.claims * _STANDS_ALONE_SHARE)
        common = (choice for choice in choices if choice.claims >= enough)
        return max(
            common, key=lambda choice: (len(choice.broader), choice.claims, choice.id), default=commonest
        )

    def variable_of(self, group: VariableGroup) -> ModelVariable:
        """The group, with the narrower ones that are at home in it."""
        if group.id not in self._variables:
            name = min(self._settled_names.intersection(group.names), default=group.name)
            turn = group.names.get(name, Sign.POSITIVE)
            members = _members_of(group, turn)
            for kind, polarity in self._kinds.get(group.id, ()):
                if self.home(kind) is group:
                    members = _members_of(kind, combined(turn, polarity), narrower=True) | members
            self._variables[group.id] = self._variable(name, members.values())
        return self._variables[group.id]

    def claims_about(self, variable: ModelVariable) -> list[CorpusClaim]:
        ids = member_ids(variable)
        claims = self._claims_about(ids) if ids else []
        # A document ingested since the vocabulary was read waits for the next build.
        known = (c for c in claims if c.cause_id in self.vocabulary and c.effect_id in self.vocabulary)
        place = self.vocabulary.place
        return [claim for claim in known if place(claim.cause_id)[0] is not place(claim.effect_id)[0]]

    def claims_between(self, cause: ModelVariable, effect: ModelVariable) -> list[EdgeClaim]:
        return bearing_on(cause, effect, self.claims_about(min(cause, effect, key=lambda v: len(v.members))))

    def is_hub(self, variable: ModelVariable) -> bool:
        """A chain through it would join texts that speak of different things."""
        own = (self.vocabulary.place(id)[0] for id in member_ids(variable) if id in self.vocabulary)
        kinds = max((len(self._kinds.get(group.id, ())) for group in own), default=0)
        return kinds >= _HUB_KINDS and wording.is_bare_measure(variable.name)

    @property
    def is_small(self) -> bool:
        """Most of what it says is said once."""
        return self._claim_counts.total() < 2 * _SMALL_CORPUS_CLAIMS

    def attested(self, ids: Iterable[str]) -> int:
        """How many claims name these corpus variables."""
        return sum(self._claim_counts[id] for id in ids)

    @cached_property
    def _claim_counts(self) -> Counter[str]:
        return Counter({m.id: m.claims for group in self.vocabulary.groups.values() for m in group.members})

    @cached_property
    def _groups_by_name(self) -> dict[str, VariableGroup]:
        return {name: group for group in self.vocabulary.groups.values() for name in group.names}

    @cached_property
    def _index(self) -> NameIndex:
        return self._index_of(self._groups_by_name)

    @cached_property
    def _kinds(self) -> dict[str, list[tuple[VariableGroup, Sign]]]:
        """Each group's narrower groups."""
        kinds = defaultdict(list)
        for group in self.vocabulary.groups.values():
            for up in group.broader:
                kinds[up.group].append((group, up.polarity))
        return dict(kinds)

    def _speaking(self, matches: Sequence[Match]) -> dict[str, Member]:
        """What means the same as a phrase, and the kinds of that."""
        same = [match for match in matches if match.relation is Relation.SAME and not _is_loose(match)]
        found = self._members(
            (match for match in matches if match.relation is Relation.NARROWER), narrower=True
        )
        for match in reversed(same):
            group, polarity = self._placed(match)
            for kind, turn in () if wording.is_bare_measure(group.name) else self._kinds.get(group.id, ()):
                found = _members_of(kind, combined(polarity, turn), narrower=True) | found
        return found | self._members(same)

    def _stand_ins(self, phrase: str, wider: Iterable[Match]) -> dict[str, Member]:
        plainer = wording.plainer(phrase)
        near = self._speaking(self._index.match(plainer)) if plainer else {}
        named = (
            m for m in wider if not any(map(wording.is_bare_measure, self._groups_by_name[m.name].names))
        )
        reach = {"narrower": False, "broader": True}
        return self._members(named, broader=True) | {id: m.model_copy(update=reach) for id, m in near.items()}

    def _members(self, matches: Iterable[Match], **reach: bool) -> dict[str, Member]:
        """The best match for a group gives its polarity."""
        placed = reversed([self._placed(match) for match in matches])
        return {id: m for group, sign in placed for id, m in _members_of(group, sign, **reach).items()}

    def _placed(self, match: Match) -> tuple[VariableGroup, Sign]:
        group = self._groups_by_name[match.name]
        return group, combined(match.polarity, group.names[match.name])

    def _variable(self, name: str, members: Iterable[Member]) -> ModelVariable:
        ordered = sorted(members, key=lambda member: (member.broader, member.narrower, member.name))
        return self._glossary.described(ModelVariable(name=name, members=tuple(ordered)))


def _is_loose(match: Match) -> bool:
    """Such as "spending" for "retail sales": only a near-synonym, and a bare one."""
    return (
        match.relation is Relation.SAME and match.score < _CLOSE_MATCH and wording.is_bare_measure(match.name)
    )


def _members_of(group: VariableGroup, polarity: Sign, **reach: bool) -> dict[str, Member]:
    """By id; a name that no claim uses has none, and goes by itself."""

    def member(name: str, id: str | None, sign: Sign) -> tuple[str, Member]:
        return id or name, Member(name=name, id=id, opposite=sign is not polarity, **reach)

    def all_members() -> Iterator[tuple[str, Member]]:
        yield from (member(own.name, own.id, own.polarity) for own in group.members)
        used = {own.name for own in group.members}
        yield from (member(name, None, sign) for name, sign in group.names.items() if name not in used)

    return dict(all_members())
