"""Resolves variables into groups. It rests on names and rulings alone, so every merge can be undone."""

from collections.abc import Iterable, Mapping, Sequence

from becausal.ingest.variables import wording
from becausal.ingest.variables.acronyms import unambiguous
from becausal.ingest.variables.aliases import Aliases
from becausal.ingest.variables.partition import Partition
from becausal.ingest.variables.rollup import with_broader
from becausal.schema.claims import Sign
from becausal.schema.variables import (
    Acronym,
    Link,
    LinkKind,
    LinkOrigin,
    Member,
    Variable,
    VariableGroup,
    Vocabulary,
    combined,
)

_JOINING = {LinkKind.SAME: Sign.POSITIVE, LinkKind.OPPOSITE: Sign.NEGATIVE}


def resolve(
    variables: Iterable[Variable], rulings: Iterable[Link] = (), acronyms: Iterable[Acronym] = ()
) -> Vocabulary:
    known = {variable.id: variable for variable in sorted(variables, key=lambda variable: variable.id)}
    links = sorted((link for link in rulings if {link.subject, link.target} <= known.keys()), key=_authority)
    aliases = Aliases(unambiguous(acronyms), _glossary_aliases(known, links))
    names = {variable.id: aliases.spelt_out(variable.name) for variable in known.values()}
    standing = _standing(links)
    groups = [_group(placed, known, standing, aliases) for placed in _partition(names, links).groups()]
    groups.sort(key=lambda group: (-group.claims, group.name, group.id))
    return with_broader(Vocabulary(groups), names, links)


def _authority(link: Link) -> tuple[int, bool, str, str, str]:
    return list(LinkOrigin).index(link.origin), link.kind in _JOINING, link.subject, link.target, link.kind


def _glossary_aliases(known: Mapping[str, Variable], links: Sequence[Link]) -> dict[str, str]:
    same = (link for link in links if (link.origin, link.kind) == (LinkOrigin.GLOSSARY, LinkKind.SAME))
    return {known[link.subject].name: known[link.target].name for link in same}


def _partition(names: Mapping[str, str], links: Sequence[Link]) -> Partition:
    partition = Partition(names)
    for link in links:
        if link.kind in _JOINING:
            partition.join(link.subject, link.target, _JOINING[link.kind])
        else:
            partition.keep_apart(link.subject, link.target)
    # Those that were split off come last, so that the rest of their group stays together.
    split_off = {link.subject for link in links if link.kind not in _JOINING}
    for placed in wording.alike(names):
        (first, way_up), *others = sorted(placed, key=lambda place: place[0] in split_off)
        for other, sign in others:
            partition.join(first, other, combined(way_up, sign))
    return partition


def _standing(links: Sequence[Link]) -> dict[str, tuple[bool, int]]:
    """A variable that others were merged into leads its group, unless it was itself merged onward."""
    standing: dict[str, tuple[bool, int]] = {}
    for rank, origin in enumerate((LinkOrigin.REVIEWER, LinkOrigin.GLOSSARY), start=1):
        merges = [link for link in links if link.origin is origin and link.kind in _JOINING]
        merged = {link.subject for link in merges}
        standing |= {link.target: (link.target not in merged, rank) for link in merges}
    return standing


def _group(
    placed: Mapping[str, Sign],
    known: Mapping[str, Variable],
    standing: Mapping[str, tuple[bool, int]],
    aliases: Aliases,
) -> VariableGroup:
    by_use = sorted((known[i] for i in placed), key=lambda variable: (-variable.claims, variable.name))
    leader = max(
        by_use,
        key=lambda v: (v.renamed_at.timestamp() if v.renamed_at else 0, standing.get(v.id, (False, 0))),
    )
    members = tuple(
        Member(id=v.id, name=v.name, claims=v.claims, polarity=combined(placed[v.id], placed[leader.id]))
        for v in by_use
    )
    name = leader.renamed_to or leader.name
    names = {
        said: member.polarity
        for member in members
        for said in (member.name, aliases.spelt_out(member.name), aliases.shortened(member.name))
    }
    return VariableGroup(id=leader.id, name=name, members=members, names=names | {name: Sign.POSITIVE})
