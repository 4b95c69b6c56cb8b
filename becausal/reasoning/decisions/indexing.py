"""Prepares decisions for search. It is done before a transaction where it can be, as the model is slow."""

import re
import textwrap
from collections.abc import Sequence

from becausal.graph.decisions_index import Entry
from becausal.reasoning.decisions import references, stances
from becausal.reasoning.decisions.facts import facts
from becausal.reasoning.decisions.passages import as_embedded, passages
from becausal.reasoning.precedents.keywords import pairs
from becausal.schema.decisions import Decision, DecisionDraft
from becausal.schema.protocols import Embedder, Vector

Told = Decision | DecisionDraft

_LONGEST_TITLE = 100
_TITLE_COUNTS = 3
"""How often a word of the title is counted, for keyword search."""
_SINGLE_CASES = ("exception", "approval", "escalation", "override", "policy_application")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{2})[.!?]\s|\n")


def title_of(told: Told) -> str:
    """With none given, the rationale's first sentence."""
    if told.title:
        return told.title
    first = _SENTENCE_END.split(told.rationale[:1000])[0].strip("# .") or told.rationale[:1000]
    short = textwrap.shorten(first, _LONGEST_TITLE, placeholder="…")
    return short if short != "…" else first[:_LONGEST_TITLE]


def entries(embedder: Embedder, every: Sequence[Told]) -> list[Entry]:
    parts = [passages(_account(told)) for told in every]
    texts = [as_embedded(told.title, part) for told, some in zip(every, parts, strict=True) for part in some]
    vectors = iter(embedder.embed_passages(texts) if texts else ())
    return [
        _entry(told, [(part, next(vectors)) for part in some])
        for told, some in zip(every, parts, strict=True)
    ]


def _account(told: Told) -> str:
    return "\n\n".join(filter(None, (told.rationale, told.exception_reason, *told.reasoning)))


def _entry(told: Told, embedded: list[tuple[str, Vector]]) -> Entry:
    account, known = _account(told), facts(told.context)
    words = (
        *[told.title] * _TITLE_COUNTS,
        account,
        *(text for each in told.alternatives for text in (each.option, each.why_not)),
        *(entity.name for entity in told.entities),
        *(fact.text for fact in known if fact.number is None),
        told.outcome if isinstance(told.outcome, str) else None,
    )
    # Deciding one case one way does not reverse deciding another the other way.
    stands = told.type not in _SINGLE_CASES and not told.is_exception and not told.policy
    passed_over = [each.option for each in told.alternatives]
    return Entry(
        words="\n".join(filter(None, words)),
        lead=f"{told.title or ''} {embedded[0][0]}",
        pairs=" ".join(pairs(f"{told.title or ''} {account}")),
        passages=embedded,
        facts=known,
        mentions=references.mentions(account),
        stances=stances.read(told.title or "", told.rationale, passed_over) if stands else [],
        events=references.events(account),
    )
