"""Weighs two approved dossiers. It counts independent sources; it does not know the sizes of effects."""

from collections.abc import Iterator, Sequence

from becausal.reasoning.debate.summarising import by_topic, summarise, topic_of
from becausal.schema.research import (
    ENOUGH_SOURCES,
    Dossier,
    Finding,
    Inquiry,
    Leaning,
    ReportSection,
    Side,
    Statement,
)
from becausal.schema.wording import counted, listing

_OUTWEIGHS = 2
_CASES = {Side.THESIS: "the case for", Side.ANTITHESIS: "the case against"}
_MOST_TOPICS = 3


def leaning_of(inquiry: Inquiry) -> Leaning:
    stronger, weaker = _by_weight(inquiry)
    if stronger.thin:
        return Leaning.UNDECIDED
    return (
        Leaning(stronger.side.value) if stronger.sources >= _OUTWEIGHS * weaker.sources else Leaning.DIVIDED
    )


def _by_weight(inquiry: Inquiry) -> list[Dossier]:
    return sorted(inquiry.dossiers, key=lambda dossier: -dossier.sources)


def synthesise(inquiry: Inquiry) -> list[Statement]:
    """The first statement of each side's section, and of the assessment, gives the counts."""
    cases = [
        statement for dossier in inquiry.dossiers for statement in summarise(dossier.side, dossier.findings)
    ]
    return [*cases, *_conflicts(inquiry), *_assessment(inquiry), *_would_change(inquiry)]


def _conflicts(inquiry: Inquiry) -> Iterator[Statement]:
    section = ReportSection.CONFLICTS
    for pair in inquiry.contradictions:
        yield Statement(section=section, text=pair.reason, findings=(pair.thesis, pair.antithesis), quoted=2)
    if not inquiry.contradictions:
        yield Statement(section=section, text="No direct contradiction was found between the two dossiers.")


def _assessment(inquiry: Inquiry) -> Iterator[Statement]:
    def said(text: str, findings: Sequence[Finding]) -> Statement:
        ordered = sorted(findings, key=lambda each: (each.side is Side.ANTITHESIS, each.number or 0))
        return Statement(section=ReportSection.ASSESSMENT, text=text, findings=tuple(ordered))

    thesis, antithesis = inquiry.dossiers
    yield said(_verdict(inquiry), (*thesis.findings, *antithesis.findings))
    ours, theirs = _main_topics(thesis), _main_topics(antithesis)
    if ours and theirs and _names(ours) != _names(theirs):
        text = f"The case for rests on {_names(ours)}, and the case against on {_names(theirs)}."
        yield said(text, [finding for group in (*ours, *theirs) for finding in group])
    newest = [_newest(dossier) for dossier in inquiry.dossiers]
    if (
        newest[0]
        and newest[1]
        and len(months := [f"{each[0].evidence.date:%B %Y}" for each in newest]) == len(set(months))
    ):
        yield said(
            f"The newest evidence for is from {months[0]}, and the newest against from {months[1]}.",
            [*newest[0], *newest[1]],
        )
    for dossier in inquiry.dossiers:
        if dossier.left_out:
            more = counted(dossier.left_out, "further finding")
            yield said(
                f"The count for {_CASES[dossier.side]} leaves out {more} that its dossier had no room for.",
                dossier.findings,
            )


def _verdict(inquiry: Inquiry) -> str:
    (stronger, weaker), leaning = _by_weight(inquiry), leaning_of(inquiry)
    thesis, antithesis = inquiry.dossiers
    split = f"{counted(thesis.sources, 'independent source')} for and {antithesis.sources} against"
    if leaning is Leaning.UNDECIDED:
        return f"There is too little evidence to judge, with {split}."
    if leaning is Leaning.DIVIDED:
        return f"The evidence is divided, with {split}."
    position = stronger.position.rstrip(".")
    margin = f"{stronger.sources} independent sources to {weaker.sources}"
    return f"The evidence leans to {_CASES[stronger.side]} (“{position}”), by {margin}."


def _would_change(inquiry: Inquiry) -> Iterator[Statement]:
    def said(text: str, findings: Sequence[Finding] = ()) -> Statement:
        return Statement(section=ReportSection.WOULD_CHANGE, text=text, findings=tuple(findings))

    (stronger, weaker), leaning = _by_weight(inquiry), leaning_of(inquiry)
    if leaning is Leaning.UNDECIDED:
        yield said(
            f"Evidence from {ENOUGH_SOURCES} independent sources on either side would allow a judgement."
        )
    elif leaning is not Leaning.DIVIDED:
        needed = counted(stronger.sources // _OUTWEIGHS + 1 - weaker.sources, "more independent source")
        yield said(
            f"With {needed} for {_CASES[weaker.side]}, the evidence would count as divided.", weaker.findings
        )
    for dossier in (stronger, weaker):
        for group in _main_topics(dossier)[:1]:
            share = f"{len(group)} of its {counted(len(dossier.findings), 'finding')}"
            doubt = f"Evidence that the effect on {topic_of(group[0])} is small or brief"
            yield said(f"{doubt} would weaken {_CASES[dossier.side]}, which has {share} there.", group)
    for pair in inquiry.contradictions[:1]:
        text = "Learning which report is more like the case in hand would settle the first conflict."
        yield said(text, (pair.thesis, pair.antithesis))


def _main_topics(dossier: Dossier) -> list[list[Finding]]:
    moving = [each for each in dossier.findings if each.effect and not each.is_denial]
    return by_topic(moving)[:_MOST_TOPICS]


def _names(groups: Sequence[Sequence[Finding]]) -> str:
    return listing(topic_of(group[0]) for group in groups)


def _newest(dossier: Dossier) -> list[Finding]:
    dated = [each for each in dossier.findings if each.evidence.date]
    return sorted(dated, key=lambda each: str(each.evidence.date))[-1:]
