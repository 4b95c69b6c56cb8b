"""The vocabulary as the graph has it, and the links that show it to people who write Cypher."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from becausal.graph import variables
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.ingest.variables.grouping import resolve
from becausal.schema.claims import Sign
from becausal.schema.variables import Acronym, Link, LinkKind, LinkOrigin, Variable, VariableGroup, Vocabulary


@dataclass(frozen=True)
class Stored:
    variables: list[Variable]
    rulings: list[Link]
    acronyms: list[Acronym]

    @classmethod
    def read(cls, db: Reads) -> "Stored":
        rulings = variables.links(db, LinkOrigin.GLOSSARY, LinkOrigin.REVIEWER)
        return cls(variables.in_use(db), rulings, variables.acronyms(db))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return resolve(self.variables, self.rulings, self.acronyms)


def relink(tx: Change) -> Vocabulary:
    """Bring the links that follow from wording up to date. No result rests on them, so they may lag."""
    variables.lock(tx)
    stored = Stored.read(tx)
    ruled = {(link.subject, link.kind, link.target) for link in stored.rulings}
    drawn = (link for group in stored.vocabulary.groups.values() for link in _links(group, stored.vocabulary))
    wanted = [link for link in drawn if (link.subject, link.kind, link.target) not in ruled]
    variables.relink(tx, variables.links(tx, LinkOrigin.WORDING), wanted)
    variables.caption(tx, stored.variables)
    return stored.vocabulary


def _links(group: VariableGroup, vocabulary: Vocabulary) -> Iterator[Link]:
    """Each member points at its leader, and the leader at the nearest broader groups."""
    for member in group.members:
        if member.id != group.id:
            kind = LinkKind.SAME if member.polarity is Sign.POSITIVE else LinkKind.OPPOSITE
            yield Link(subject=member.id, kind=kind, target=group.id, origin=LinkOrigin.WORDING)
    farther = {above.group for up in group.broader for above in vocabulary.groups[up.group].broader}
    for up in group.broader:
        if up.group not in farther:
            yield Link(
                subject=group.id,
                kind=LinkKind.NARROWER,
                target=up.group,
                origin=LinkOrigin.WORDING,
                polarity=up.polarity,
            )
