"""Finds each group's broader groups, to which its evidence rolls up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from becausal.ingest.variables import wording
from becausal.schema.claims import Sign
from becausal.schema.variables import Broader, Link, LinkKind, Vocabulary, combined

Above = dict[str, dict[str, Sign]]


def with_broader(vocabulary: Vocabulary, names: Mapping[str, str], links: Sequence[Link]) -> Vocabulary:
    def pairs(kind: LinkKind) -> set[tuple[str, str]]:
        ruled = (link for link in links if link.kind is kind)
        return {(vocabulary.place(link.subject)[0].id, vocabulary.place(link.target)[0].id) for link in ruled}

    narrower = pairs(LinkKind.NARROWER)
    barred = {pair[::-1] for pair in narrower | pairs(LinkKind.DISTINCT)} | (
        pairs(LinkKind.DISTINCT) - narrower
    )
    ruled = [(link.subject, link.target, Sign.POSITIVE) for link in links if link.kind is LinkKind.NARROWER]
    above: Above = defaultdict(dict)
    for subject, target, sign in [*ruled, *wording.kinds(names)]:
        (narrow, below), (broad, over) = vocabulary.place(subject), vocabulary.place(target)
        if (narrow.id, broad.id) not in barred:
            above[narrow.id].setdefault(broad.id, combined(sign, combined(below, over)))
    return Vocabulary(
        group.model_copy(update={"broader": _all_above(group.id, above, barred, vocabulary)})
        for group in vocabulary.groups.values()
    )


def _all_above(
    start: str, above: Above, barred: set[tuple[str, str]], vocabulary: Vocabulary
) -> tuple[Broader, ...]:
    signs = {start: Sign.POSITIVE}
    queue = [start]
    for group in queue:
        for broad, sign in above.get(group, {}).items():
            if broad not in signs and (start, broad) not in barred:
                signs[broad] = combined(signs[group], sign)
                queue.append(broad)
    return tuple(
        Broader(group=broad, name=vocabulary.groups[broad].name, polarity=signs[broad])
        for broad in sorted(queue[1:])
    )
