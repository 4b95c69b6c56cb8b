"""Reads a reviewer's feedback with no language model: what to look into, from when, and what to leave out."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from becausal.reasoning.debate import signs
from becausal.reasoning.debate.framing import Shape
from becausal.reasoning.debate.planning import Brief, claims_step, outside_step, search_step
from becausal.reasoning.retrieval.words import stems
from becausal.schema.evidence import Evidence
from becausal.schema.research import OWN_SERVER, PlanStep, StepOrigin

_MOST_TOPICS = 3
_CLAUSE = re.compile(
    r"[.;?!\n]+(?:\s|$)|,? (?:and|but) (?=also|leave|drop|ignore|exclude|look|check|add)", re.I
)
_EXCLUDES = re.compile(
    r"\b(?:leave out|drop|ignore|exclude|remove|disregard"
    r"|(?:do not|don't) (?:use|cite|rely on)) (?P<what>.+)",
    re.I,
)
_SINCE = re.compile(
    r"\b(?P<word>since|from|after) (?P<year>(?:19|20)\d\d)(?:-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?\b", re.I
)
_ASKING = frozenset(
    stems("""
    look check add find search consider cover include missed missing miss need needs want evidence finding
    findings source sources document documents dossier case anything something nothing everything enough too
    thin weak better deeper dig again try say said says effect impact into about whether see use cite ask
    still just really also side point covered considered investigate explore research focus especially new
    recent out
    """)
)


class Feedback(NamedTuple):
    topics: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    since: dt.date | None = None

    def rules_out(self, evidence: Evidence) -> bool:
        is_old = self.since is not None and evidence.date is not None and evidence.date < self.since
        return is_old or any(signs.mentions(_about_what(evidence), words) for words in self.excluded)

    def asks_for(self, evidence: Evidence) -> bool:
        return any(signs.roots(topic) & signs.roots(_about_what(evidence)) for topic in self.topics)


def _about_what(evidence: Evidence) -> str:
    return " ".join(filter(None, (evidence.quote, evidence.section, evidence.title, evidence.document)))


def read_feedback(text: str, known: str = "") -> Feedback:
    """Words of the question, which is `known`, are no new topic."""
    topics, excluded = [], []
    for clause in _CLAUSE.split(_SINCE.sub("", text)):
        if dropped := _EXCLUDES.search(clause):
            excluded.append(_telling(dropped["what"], ""))
        else:
            topics.append(_telling(clause, known))
    return Feedback(tuple(filter(None, topics))[:_MOST_TOPICS], tuple(filter(None, excluded)), _since(text))


def _telling(clause: str, known: str) -> str:
    passed = _ASKING.union(stems(known))
    return " ".join(word for word in re.findall(r"\w[\w-]*", clause) if not passed.issuperset(stems(word)))


def _since(text: str) -> dt.date | None:
    if found := _SINCE.search(text):
        year = int(found["year"]) + (found["word"].lower() == "after" and not found["month"])
        with suppress(ValueError):
            return dt.date(year, int(found["month"] or 1), int(found["day"] or 1))
    return None


def feedback_plan(brief: Brief, feedback: Feedback) -> list[PlanStep]:
    steps = [step for topic in feedback.topics for step in _about(brief, topic, feedback.since)]
    if not feedback.topics:
        dated = {"since": feedback.since.isoformat()} if feedback.since else {}
        why = "The feedback names no new subject, so the side's own position is searched further."
        steps = [
            search_step("Search again", brief.claim(bearing), why, **dated) for bearing in brief.bearings
        ]
    return [step.model_copy(update={"origin": StepOrigin.FEEDBACK}) for step in steps]


def _about(brief: Brief, topic: str, since: dt.date | None) -> Iterator[PlanStep]:
    why = f"The reviewer asked about {topic}."
    dated = {"since": since.isoformat()} if since else {}
    if brief.motion.shape in (Shape.QUANTITY, Shape.WELFARE):
        yield claims_step(brief, f"Gather claims that mention {topic}", why, mentioning=topic)
    yield search_step(f"Search for {topic}", f"{brief.subject} {topic}", why, **dated)
    for offer in brief.toolbox.offers:
        if offer.server != OWN_SERVER and (
            step := outside_step(brief, offer, f"{brief.motion.lever} {topic}")
        ):
            yield step
