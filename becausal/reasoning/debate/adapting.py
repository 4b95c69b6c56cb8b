"""How a plan changes with no language model: findings add steps, and a surprise replaces the searches."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from becausal.reasoning.debate import signs
from becausal.reasoning.debate.planning import Brief, search_step
from becausal.reasoning.debate.replies import Reply, path_bearing
from becausal.reasoning.debate.weighing import Weighed
from becausal.schema.research import OWN_SERVER, PlanStep, StepOrigin, StepState

_LEAST_SURPRISE, _SURPRISE_RATIO = 4, 3
_MOST_TABLES, _MOST_ROWS = 2, 100
_TABLE = re.compile(
    r"(?:create table (?:if not exists )?|(?:table|table_name|name): )?"
    r"[\"`\[]?(?P<name>[A-Za-z_]\w*(?:\.\w+)?)[\"`\]]?(?: ?[(;:].*)?",
    re.I | re.A,
)


class Adaptation(NamedTuple):
    added: Sequence[PlanStep] = ()
    replaced: Sequence[PlanStep] = ()
    surprise: str | None = None


def adapt(
    brief: Brief, plan: Sequence[PlanStep], step: PlanStep, reply: Reply, weighed: Weighed
) -> Adaptation:
    """`plan` is this revision's, and `step` is the one that has just been carried out."""
    if (
        step.origin is StepOrigin.PLAN
        and step.tool == "search"
        and (surprise := _surprise(brief, plan, weighed))
    ):
        waiting = [each for each in plan if each.state is StepState.PENDING and each.number != step.number]
        searches = [each for each in waiting if each.tool == "search" and each.origin is StepOrigin.PLAN]
        return Adaptation(
            following(step, list(_exceptions(brief, surprise)), StepOrigin.REPLAN), searches, surprise
        )
    if step.origin in (StepOrigin.FOLLOW_UP, StepOrigin.REPLAN):
        return Adaptation()
    return Adaptation(following(step, list(_follow_ups(brief, step, reply, weighed)), StepOrigin.FOLLOW_UP))


def following(step: PlanStep, added: Sequence[PlanStep], origin: StepOrigin) -> list[PlanStep]:
    return [each.model_copy(update={"origin": origin, "depends_on": (step.number,)}) for each in added]


def _surprise(brief: Brief, plan: Sequence[PlanStep], weighed: Weighed) -> str | None:
    ours, theirs = weighed.pointing[brief.side], weighed.pointing[brief.side.other]
    if theirs < max(_LEAST_SURPRISE, _SURPRISE_RATIO * ours) or any(
        s.origin is StepOrigin.REPLAN for s in plan
    ):
        return None
    return f"A search for this side met {theirs} claims against it and {ours} for it."


def _exceptions(brief: Brief, surprise: str) -> Iterator[PlanStep]:
    motion = brief.motion
    gains = (brief.bearings or [1])[0] * motion.way > 0
    subject, party = motion.subject(motion.way), motion.outcome or "the business"
    turns = (
        ("benefited from", "a positive effect, an opportunity")
        if gains
        else ("suffered from", "a negative effect, a drawback")
    )
    why = f"{surprise} If the case holds at all, it holds in exceptions."
    yield search_step(
        "Search for exceptions to the general pattern", f"however, some {party} {turns[0]} {subject}", why
    )
    yield search_step(
        "Search for a dissenting report", f"one report saw {subject} as {turns[1]} for {party}", why
    )


def _follow_ups(brief: Brief, step: PlanStep, reply: Reply, weighed: Weighed) -> Iterator[PlanStep]:
    if step.server != OWN_SERVER:
        yield from _tables(brief, step, reply.records)
    elif step.tool == "paths":
        yield from _mechanisms(brief, reply)
    elif step.tool == "find_claims":
        yield from _commonest_effect(brief, weighed)
    elif step.tool == "precedents":
        yield from _aftermath(brief, reply)
    elif step.tool == "beliefs":
        yield from _lessons(brief, reply)


def _effect_search(brief: Brief, effect: str, why: str) -> PlanStep:
    motion = brief.motion
    party = f" {motion.outcome}" if motion.outcome and not signs.mentions(effect, motion.outcome) else ""
    return search_step(
        f"Follow up the effect of {motion.lever} on {effect}",
        f"effect of {motion.lever} on {effect}{party}",
        why,
    )


def _mechanisms(brief: Brief, reply: Reply) -> Iterator[PlanStep]:
    ours = [path for path in reply.data["paths"] if path_bearing(brief.motion, path) in brief.bearings]
    for effect, path in list({path["steps"][0]["effect"]: path for path in ours[::-1]}.items())[:-3:-1]:
        yield _effect_search(
            brief, effect, f"The approved model has the path {path['text']}, which favours this side."
        )


def _commonest_effect(brief: Brief, weighed: Weighed) -> Iterator[PlanStep]:
    topics = Counter(
        each.topic
        for each in weighed.findings
        if each.topic and each.effect and each.side is brief.side and not each.is_denial
    )
    for topic, _ in topics.most_common(1):
        yield _effect_search(brief, topic, "It is the effect that this side's findings name most often.")


def _aftermath(brief: Brief, reply: Reply) -> Iterator[PlanStep]:
    like = (each for each in reply.data["precedents"] if signs.names_lever(each["title"], brief.motion))
    for precedent in list(like)[:1]:
        day = precedent["decided_at"][:10]
        yield search_step(
            f"See what followed the like decision of {day}",
            brief.claim((brief.bearings or [1])[0]),
            f"{precedent['id']} was about {brief.motion.lever}; documents since then may tell how it went.",
            since=day,
        )


def _lessons(brief: Brief, reply: Reply) -> Iterator[PlanStep]:
    like = (
        each
        for each in reply.data["beliefs"]
        if signs.names_lever(f"{each.get('lever')} {each['action']}", brief.motion)
    )
    for belief in list(like)[:1]:
        yield _effect_search(
            brief, belief["outcome"], f"Measured results ({belief['id']}) tie the two together."
        )


def _tables(brief: Brief, step: PlanStep, records: Sequence[str]) -> Iterator[PlanStep]:
    """After a listing, read the tables that it names. Only a plain identifier from it reaches a query."""
    offers = (offer for offer in brief.toolbox.offers if offer.server == step.server and offer.sql_parameter)
    if step.arguments or (sql := next(offers, None)) is None:
        return
    asked = signs.roots(brief.motion.question)
    listed = {found["name"]: record for record in records if (found := _TABLE.fullmatch(record))}
    shared = {name: len(asked & signs.roots(record.replace("_", " "))) for name, record in listed.items()}
    for name in sorted(listed, key=lambda name: -shared[name])[:_MOST_TABLES]:
        if shared[name] or len(listed) <= _MOST_TABLES:
            yield PlanStep(
                description=f"Read the table {name}",
                server=sql.server,
                tool=sql.name,
                arguments={str(sql.sql_parameter): f"SELECT * FROM {name} LIMIT {_MOST_ROWS}"},
                why_tool=f"`{sql.name}` runs SQL on the database that step {step.number} listed.",
                why_query="Its name or columns share words with the question."
                if shared[name]
                else "The database has few tables.",
            )
