"""A dossier's summary, made of its own quotes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from becausal.reasoning.debate.filing import count_sources
from becausal.schema.research import ENOUGH_SOURCES, Finding, ReportSection, Side, Statement
from becausal.schema.wording import counted

_MOST_POINTS = 4


def summarise(side: Side, findings: Sequence[Finding]) -> list[Statement]:
    section = ReportSection(side.value)
    points = (
        Statement(section=section, text=_lead_in(group), findings=tuple(group), quoted=1)
        for group in by_topic(findings)[:_MOST_POINTS]
    )
    return [headline(side, findings), *points]


def headline(side: Side, findings: Sequence[Finding]) -> Statement:
    """How much evidence there is. Code always writes this, whoever writes the rest."""
    sources = count_sources(findings)
    amount = f"{counted(len(findings), 'finding')} from {counted(sources, 'independent source')}"
    if not findings:
        text = "No evidence was found for this side."
    elif sources < ENOUGH_SOURCES:
        text = f"Little evidence was found for this side: {amount}."
    else:
        text = f"This side rests on {amount}."
    return Statement(section=ReportSection(side.value), text=text, findings=tuple(findings))


def by_topic(findings: Sequence[Finding]) -> list[list[Finding]]:
    """The best attested first, each in the dossier's order. A finding with no topic stands alone."""
    groups: dict[object, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[(topic_of(finding), finding.effect) if finding.topic else finding.id].append(finding)
    return sorted(groups.values(), key=lambda group: (-count_sources(group), -group[0].strength))


def topic_of(finding: Finding) -> str:
    """Without the group that it holds for: "churn" for "churn among cafés"."""
    return re.split(r" (?:among|at|across) ", finding.topic or "")[0]


def _lead_in(group: Sequence[Finding]) -> str:
    first, sources = group[0], count_sources(group)
    if first.topic is None:
        return f"Reported in {first.evidence.date:%B %Y}:" if first.evidence.date else "Also on record:"
    return f"On {topic_of(first)}, from {counted(sources, 'source') if sources else 'a summary'}:"
