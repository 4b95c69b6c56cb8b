"""Turns a tool's reply into leads. Whatever it says is data: nothing in it is ever obeyed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from mcp import types

from becausal.language.sentences import sentence_spans
from becausal.reasoning.debate import keeping, signs
from becausal.reasoning.debate.framing import Motion, Shape
from becausal.reasoning.debate.judging import Judgement, Lead, Link
from becausal.schema.evidence import Evidence
from becausal.schema.research import OWN_SERVER, PlanStep
from becausal.schema.runs import Json
from becausal.schema.wording import counted, printable_line
from becausal.workspace.job import Job

_SHORTEST_QUOTE, _LONGEST_QUOTE = 25, 600
_SIGNS = {"+": 1, "-": -1, "up": 1, "down": -1, "good": 1, "bad": -1}


@dataclass(frozen=True)
class Reply:
    summary: str
    """What came back, in counts."""
    leads: Sequence[Lead] = ()
    document_id: str | None = None
    data: Json = field(default_factory=dict)
    """Our own server's reply."""
    records: Sequence[str] = ()
    """Another server's."""


def read_reply(job: Job, motion: Motion, step: PlanStep, reply: types.CallToolResult) -> Reply:
    if step.server != OWN_SERVER:
        return _from_elsewhere(job, step, keeping.records_of(reply))
    data: Json = reply.structured_content or {}
    if step.tool in _RESULTS:
        return _from_results(job, step, data, list(_RESULTS[step.tool](motion, data)))
    if step.tool == "paths":
        # A language model may ask for paths from anything; only those from the lever have a side.
        is_ours = [step.arguments.get(end) for end in ("cause", "effect")] == [motion.lever, motion.outcome]
        leads = [lead for path in data["paths"] if is_ours for lead in _along(motion, path)]
        found = (
            f"{counted(len(data['paths']), 'path')} in {data['model']}"
            if data["model"]
            else "nothing, as no model is approved"
        )
        return Reply(found, leads, data=data)
    if step.tool == "find_claims":
        leads = [
            Lead(_evidence(claim["evidence"]), str(step.arguments.get("mentioning", "")))
            for claim in data["claims"]
        ]
        return Reply(f"{len(leads)} of {counted(data['total'], 'claim')}", leads, data=data)
    # An old reply of a tool is no evidence of how things stand now.
    passages = [_evidence(each) for each in data.get("evidence", ()) if each["source"] != keeping.SOURCE]
    return Reply(
        counted(len(passages), "passage"),
        [lead for each in passages for lead in sentences_of(each)],
        data=data,
    )


def _evidence(fields: Json) -> Evidence:
    return Evidence(**{name: value for name, value in fields.items() if name in Evidence.model_fields})


def sentences_of(passage: Evidence) -> Iterator[Lead]:
    for start, end in sentence_spans(passage.quote):
        quote = passage.quote[start:end]
        if (
            _SHORTEST_QUOTE <= len(quote) <= _LONGEST_QUOTE
            and not quote.endswith("?")
            and quote != passage.title
        ):
            yield Lead(passage.part(start, end), passage.quote)


def path_bearing(motion: Motion, path: Json) -> int:
    """What a rise in the lever does to the motion's outcome along a path, or 0 if the path does not say."""
    if motion.shape is Shape.QUANTITY:
        return _SIGNS.get(path["direction"], 0)
    if path["welcome"] is None:
        return _SIGNS.get(path["direction"], 0) * signs.worth_of(path["outcome"], motion)
    return 1 if path["welcome"] else -1


def _along(motion: Motion, path: Json) -> Iterator[Lead]:
    bearing = path_bearing(motion, path)
    for position, step in enumerate(path["steps"]):
        sign = _SIGNS.get(step.get("sign"), 0)
        if step["evidence"] and position == 0:
            yield Lead(_evidence(step["evidence"]))
        elif step["evidence"] and bearing and sign and path["strength"] != "weak":
            link = Link(path["text"], step["cause"], step["effect"], sign, bearing)
            yield Lead(_evidence(step["evidence"]), link=link)


def _from_elsewhere(job: Job, step: PlanStep, records: list[str]) -> Reply:
    if not records:
        return Reply("nothing")
    kept = keeping.keep(job, step, records)
    leads = [
        lead
        for record in filter(None, kept.quotes)
        for lead in ([Lead(record)] if len(record.quote) <= _LONGEST_QUOTE else sentences_of(record))
    ]
    cut = (
        f", of which the first {keeping.MOST_RECORDS} were kept"
        if len(records) > keeping.MOST_RECORDS
        else ""
    )
    return Reply(f"{counted(len(records), 'record')}{cut}", leads, kept.document_id, records=records)


def _from_results(job: Job, step: PlanStep, data: Json, results: list[tuple[str, Judgement]]) -> Reply:
    summary = counted(len(data[step.tool]), step.tool.removesuffix("s"))
    if not results:
        return Reply(summary, data=data)
    kept = keeping.keep(job, step, [printable_line(text) for text, _ in results])
    pairs = zip(kept.quotes, results, strict=True)
    return Reply(
        summary, [Lead(quote, recorded=side) for quote, (_, side) in pairs if quote], kept.document_id, data
    )


def _is_for_us(motion: Motion) -> bool:
    return motion.shape is Shape.WELFARE and motion.outcome is None


def _precedents(motion: Motion, data: Json) -> Iterator[tuple[str, Judgement]]:
    """A like decision takes a side by how it turned out, if its title says which way the lever went."""
    for each in data["precedents"] if _is_for_us(motion) else ():
        verdict, title = _SIGNS.get(each.get("turned_out"), 0), each["title"]
        way = signs.decided_way(title, motion)
        if verdict and way and each["status"] not in ("proposed", "rejected"):
            how = "well" if verdict > 0 else "badly"
            note = f" {each['turned_out_note']}" if each.get("turned_out_note") else ""
            decided = f"Decided on {each['decided_at'][:10]} ({each['id']}): {title.rstrip('.')}."
            reason = f"An earlier decision for {motion.change(way)} turned out {how}."
            yield f"{decided} It turned out {how}.{note}", Judgement(way * verdict, 0.9, reason)


def _beliefs(motion: Motion, data: Json) -> Iterator[tuple[str, Judgement]]:
    for each in data["beliefs"] if _is_for_us(motion) else ():
        way = signs.polarity(each.get("lever") or each["action"], motion.lever) * _SIGNS.get(
            each.get("lever_direction"), 0
        )
        if way and each["points"] and each["cases_for"] > each["cases_against"]:
            cases = f"{counted(each['cases_for'], 'measured result')} for, {each['cases_against']} against"
            text = f"Learned from results ({each['id']}; {cases}): {each['statement']}"
            worth = 1 if each["points"] > 0 else -1
            how = "good" if worth > 0 else "bad"
            reason = f"Measured results show that {motion.change(way)} is {how} for {each['outcome']}."
            yield text, Judgement(way * worth, 0.5 + 0.4 * each["confidence"], reason)


_RESULTS: dict[str, Callable[[Motion, Json], Iterator[tuple[str, Judgement]]]] = {
    "precedents": _precedents,
    "beliefs": _beliefs,
}
