"""Variables, how they are grouped, and how a phrase matches them."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from pydantic import Field

from becausal.schema.base import Value
from becausal.schema.claims import Sign

LONGEST_VARIABLE_NAME = 200


def combined(first: Sign, second: Sign) -> Sign:
    """The product of two signs: the opposite of an opposite is the thing itself."""
    return Sign.POSITIVE if first is second else Sign.NEGATIVE


class Variable(Value):
    id: str
    name: str
    claims: int = 0
    """How many current claims have it as their cause or effect."""
    renamed_to: str | None = None
    renamed_at: datetime | None = None


class LinkKind(StrEnum):
    SAME = "same"
    OPPOSITE = "opposite"
    NARROWER = "narrower"
    DISTINCT = "distinct"


class LinkOrigin(StrEnum):
    """Where two links disagree, the origin that is listed first wins."""

    GLOSSARY = "glossary"
    REVIEWER = "reviewer"
    WORDING = "wording"


class Link(Value):
    """Says what the variable `subject` is to the variable `target`. Both are ids."""

    subject: str
    kind: LinkKind
    target: str
    origin: LinkOrigin
    polarity: Sign = Sign.POSITIVE
    """Negative for a kind of the opposite: "nurse shortage" under "labor supply"."""


class GlossaryEntry(Value):
    """Says what `term` is to `variable`. Neither need be in any document yet."""

    term: str
    relation: LinkKind = LinkKind.SAME
    variable: str


class Suggestion(Value):
    """A merge that is too doubtful to make unasked."""

    variable: str
    into: str
    relation: LinkKind
    reason: str


class Acronym(Value):
    short: str
    long: str


class Member(Value):
    id: str
    name: str
    claims: int = 0
    polarity: Sign = Sign.POSITIVE
    """Negative if it falls when its group rises: "labor shortage" in the group "labor supply"."""


class Broader(Value):
    group: str
    """The id of a group to which this one's evidence rolls up."""
    name: str
    polarity: Sign = Sign.POSITIVE


class VariableGroup(Value):
    """Variables that name one quantity, or its opposite."""

    id: str
    """The id of the member that leads it."""
    name: str
    members: tuple[Member, ...]
    names: dict[str, Sign]
    """All that it is called, with each name's polarity: its name, members, acronyms and glossary terms."""
    broader: tuple[Broader, ...] = ()
    """Every broader group, not only the nearest."""

    @property
    def claims(self) -> int:
        return sum(member.claims for member in self.members)


class Vocabulary:
    """The corpus's variables at one moment, each in exactly one group."""

    def __init__(self, groups: Iterable[VariableGroup]) -> None:
        self.groups = {group.id: group for group in groups}
        self._places = {m.id: (g, m.polarity) for g in self.groups.values() for m in g.members}

    def __contains__(self, variable_id: str) -> bool:
        return variable_id in self._places

    def place(self, variable_id: str) -> tuple[VariableGroup, Sign]:
        """A variable's own group, and its polarity there."""
        return self._places[variable_id]

    def rolled_up(self, variable_id: str) -> list[tuple[VariableGroup, Sign]]:
        """Every group for which a claim about this variable is evidence, its own first."""
        group, polarity = self.place(variable_id)
        above = [(self.groups[up.group], combined(polarity, up.polarity)) for up in group.broader]
        return [(group, polarity), *above]


class Relation(StrEnum):
    """What a name is to the phrase that was looked up."""

    SAME = "same"
    NARROWER = "narrower"
    BROADER = "broader"
    RELATED = "related"


class Match(Value):
    name: str
    relation: Relation
    polarity: Sign
    """Negative if the name falls when the phrase rises."""
    score: float = Field(ge=0, le=1)

    @property
    def speaks_for_phrase(self) -> bool:
        """Whether a claim about the name is evidence about the phrase. The other matches are only leads."""
        return self.relation in (Relation.SAME, Relation.NARROWER)
