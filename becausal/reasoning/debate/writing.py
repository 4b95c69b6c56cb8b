"""A language model's prose, and the check that every sentence of it must pass."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from becausal.language.llm import Llm
from becausal.language.prompts.research_writing import WRITE_RESEARCH, Sentence
from becausal.language.sentences import sentence_spans
from becausal.reasoning.debate.inferring import infer
from becausal.reasoning.debate.judging import Infer
from becausal.runtime.telemetry import span
from becausal.schema.research import Finding, ReportSection, Side, Statement
from becausal.schema.wording import printable_line
from becausal.workspace import Workspace

_MOST_A_SECTION = 4
_LONGEST_SENTENCE = 600
_NUMBER = re.compile(
    r"\d+(?:[.,]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|half|double|twice|triple|dozens?|hundreds?"
    r"|thousands?|millions?|billions?)\b",
    re.I,
)
_QUOTED = re.compile(r"[“\"]([^”\"]+)[”\"]|(?<!\w)[‘']([^’']+)[’'](?!\w)")
_LABEL = re.compile(r" ?[\[(](?:[TA]\d+[,; ]*)+[\])]")
_SIDES_CITED = {
    ReportSection.THESIS: {Side.THESIS},
    ReportSection.ANTITHESIS: {Side.ANTITHESIS},
    ReportSection.CONFLICTS: set(Side),
}


class Written(NamedTuple):
    statements: list[Statement]
    dropped: int

    @property
    def notice(self) -> str:
        return (
            f"Sentences by the language model that failed the check against their findings: {self.dropped}."
        )


def write(
    ws: Workspace,
    llm: Llm,
    question: str,
    findings: Sequence[Finding],
    sections: Sequence[ReportSection],
    **facts: object,
) -> Written:
    labelled = {each.label: each for each in findings if each.evidence.quote}
    shown = [
        {"label": label, "quote": each.evidence.quote, "date": each.evidence.date}
        for label, each in labelled.items()
    ]
    reply = llm.ask(
        WRITE_RESEARCH, question=question, findings=shown, sections=[s.value for s in sections], **facts
    )
    offered = [
        (section, sentence)
        for section in sections
        for sentence in [each for each in reply.sentences if each.section == section][:_MOST_A_SECTION]
    ]
    with span("check statements") as step:
        drafts = (_statement(section, sentence, labelled, llm.name) for section, sentence in offered)
        kept = [draft for draft in drafts if draft and fault_in(draft, question, partial(infer, ws)) is None]
        step.note(kept=len(kept), dropped=len(offered) - len(kept))
    return Written(kept, len(offered) - len(kept))


def _statement(
    section: ReportSection, sentence: Sentence, labelled: Mapping[str, Finding], engine: str
) -> Statement | None:
    labels = list(dict.fromkeys(label.strip("[] ").upper() for label in sentence.cites))
    if not labelled.keys() >= set(labels):
        return None
    text = printable_line(_LABEL.sub("", sentence.text))
    return Statement(
        section=section, text=text, findings=tuple(labelled[label] for label in labels), engine=engine
    )


def fault_in(statement: Statement, question: str, infer: Infer) -> str | None:
    text, cited = statement.text, " ".join(printable_line(each.evidence.quote) for each in statement.findings)
    sides = {each.side for each in statement.findings}
    dates = " ".join(str(each.evidence.date.year) for each in statement.findings if each.evidence.date)
    if not sides:
        return "It cites nothing."
    if sides != _SIDES_CITED.get(statement.section, sides):
        return "It cites the wrong side."
    if len(text) > _LONGEST_SENTENCE or len(sentence_spans(text)) != 1:
        return "It is not one sentence."
    if not set(_NUMBER.findall(text.lower())) <= set(_NUMBER.findall(f"{cited} {question} {dates}".lower())):
        return "It gives a number that its findings do not."
    if any((double or single).strip(" .,") not in cited for double, single in _QUOTED.findall(text)):
        return "It quotes words that its findings do not have."
    return None if _is_borne_out(statement, cited, infer) else "Its findings do not bear it out."


def _is_borne_out(statement: Statement, cited: str, infer: Infer) -> bool:
    """A case must follow from its quotes. A judgement cannot, and must only not go against them all."""
    inference = infer(cited, statement.text)
    if statement.section in (ReportSection.THESIS, ReportSection.ANTITHESIS):
        return inference.entailment >= 0.5
    return statement.section is ReportSection.WOULD_CHANGE or inference.contradiction < 0.5
