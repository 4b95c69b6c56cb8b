"""Merges that are likely, and too doubtful to make unasked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations

from becausal.ingest.variables.acronyms import initials
from becausal.ingest.variables.keys import variable_key
from becausal.ingest.variables.matching import NameIndex
from becausal.schema.claims import Sign
from becausal.schema.variables import (
    Link,
    LinkKind,
    Relation,
    Suggestion,
    VariableGroup,
    Vocabulary,
    combined,
)

MOST_USED = 500
"""Close wordings are sought for this many groups; a merge of two rare ones changes little."""
CLOSE_WORDING = 0.82
CLOSE_SPELLING = 0.9

Doubt = tuple[VariableGroup, VariableGroup, Sign, str]


def suggest(vocabulary: Vocabulary, rulings: Sequence[Link]) -> list[Suggestion]:
    """Those that would gather the most claims come first. A pair that was ruled on is not raised again."""
    groups = [group for group in vocabulary.groups.values() if group.claims]
    settled = {
        frozenset(vocabulary.place(end)[0].id for end in (link.subject, link.target)) for link in rulings
    }
    settled |= {frozenset((group.id, up.group)) for group in groups for up in group.broader}
    doubts = [*_initials(groups), *_misspelt(groups), *_close_wordings(groups)]
    found = []
    for first, second, polarity, reason in sorted(
        doubts, key=lambda doubt: -doubt[0].claims * doubt[1].claims
    ):
        pair = frozenset((first.id, second.id))
        if len(pair) == 2 and pair not in settled:
            settled.add(pair)
            rare, common = sorted((first, second), key=lambda group: (group.claims, group.name))
            relation = LinkKind.SAME if polarity is Sign.POSITIVE else LinkKind.OPPOSITE
            found.append(Suggestion(variable=rare.name, into=common.name, relation=relation, reason=reason))
    return found


def _initials(groups: Sequence[VariableGroup]) -> Iterator[Doubt]:
    short = {
        group.name.removesuffix("s"): group for group in groups if group.name.removesuffix("s").isupper()
    }
    for group in groups:
        for letters in initials(group.name):
            if len(letters) > 2 and letters in short:
                yield short[letters], group, Sign.POSITIVE, "one is the other's initials"


def _misspelt(groups: Sequence[VariableGroup]) -> Iterator[Doubt]:
    """Names with different numbers are never near: "p95 latency" is not a slip for "p99 latency"."""
    blocks = defaultdict(list)
    for group in groups:
        key = variable_key(group.name)
        blocks[key[:3], key[-2:], tuple(re.findall(r"\d+", key))].append((key, group))
    for block in blocks.values():
        for (key, first), (other, second) in combinations(block[:50], 2):
            if (
                abs(len(key) - len(other)) <= 1
                and SequenceMatcher(None, key, other).ratio() >= CLOSE_SPELLING
            ):
                yield first, second, Sign.POSITIVE, "they are spelt almost alike"


def _close_wordings(groups: Sequence[VariableGroup]) -> Iterator[Doubt]:
    owners = {said: group for group in groups for said in group.names}
    index = NameIndex(owners)
    for group in groups[:MOST_USED]:
        for match in index.match(group.name):
            if match.relation is Relation.SAME and match.score >= CLOSE_WORDING:
                other = owners[match.name]
                yield group, other, combined(match.polarity, other.names[match.name]), "their words are close"
