"""How an answer is laid out. The terminal, Markdown and HTML all show these same sections."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from becausal.schema.advice_answer import (
    Answer,
    AnswerPath,
    Cause,
    Direction,
    Effect,
    RelatedBelief,
    RelatedDecision,
    Remark,
    Step,
)

_TABLED_OUTCOMES = 12
_NAMED = 6
_PUSHES = {"+": "raises it", "-": "lowers it", None: "moves it"}


class Item(NamedTuple):
    text: str
    citations: tuple[int, ...] = ()
    lead: str | None = None
    """Stands out before the text: a path, a cause, a label."""
    details: tuple["Item", ...] = ()
    command: str | None = None


class Section(NamedTuple):
    title: str
    items: tuple[Item, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Its first row is the header."""
    urgent: bool = False


def headline(answer: Answer) -> list[Item]:
    """What stands under the recommendation."""
    first = next(iter(answer.effects), None)
    direction = (
        f"{first.outcome} {answer.direction}" if first and answer.direction.movement else answer.direction
    )
    sure = f"{answer.confidence}. {answer.confidence_reason}"
    facts = {
        "Direction": (
            f"{direction} for {first.outcome}" if direction is Direction.MIXED and first else direction
        )
        if answer.question.kind.looks_forward
        else None,
        "Confidence": sure if answer.direction is not Direction.UNKNOWN else None,
        "Read as": " ".join([f"{answer.read_as}.", *answer.question.notes]),
        "Note": " ".join(answer.notices),
    }
    return [Item(text, lead=label) for label, text in facts.items() if text]


def footer(answer: Answer) -> str:
    asked = f"asked by {answer.asked_by} on {answer.asked_at:%d %b %Y}" if answer.asked_at else None
    model = f"model {answer.model}" if answer.model else None
    return " · ".join(filter(None, (answer.id, asked, model, f"engine {answer.engine}", answer.audit_id)))


def sections(answer: Answer) -> list[Section]:
    escalation, effects = answer.escalation, answer.effects
    conflicts = (
        Item(each.text, each.citations, "Critical" if each.critical else None) for each in answer.conflicts
    )
    limits = (
        Item(f"{c.standing.replace('_', ' ')}. {c.reason}", lead=c.constraint) for c in answer.constraints
    )
    every = (
        Section("Summary", (Item(answer.narrative),) if answer.narrative else ()),
        _outcomes(effects),
        Section("Causes", tuple(map(_cause, answer.causes))),
        Section(
            "Why", (*(_path(path, bool(answer.causes)) for path in _to_draw(answer)), *_unlisted(answer))
        ),
        *map(_numbers, effects),
        Section("What has changed", tuple(conflicts), urgent=any(each.critical for each in answer.conflicts)),
        Section("Limits", tuple(limits)),
        Section(
            "What it depends on", tuple(dict.fromkeys(item for each in effects for item in _context(each)))
        ),
        Section("Risks", _items(answer.risks)),
        Section("Actions", _items(answer.actions)),
        Section("Data to collect", tuple(map(Item, answer.data_to_collect))),
        Section("Precedents", tuple(map(_precedent, answer.precedents))),
        Section("What results have taught", tuple(map(_belief, answer.beliefs))),
        Section("Related incidents", _items(answer.incidents)),
        Section("Unreviewed claims", _items(answer.unreviewed)),
        Section("Passages that may bear on it", tuple(Item("", (number,)) for number in answer.passages)),
        Section(
            "Update the model", (Item(escalation.message, command=escalation.command),) if escalation else ()
        ),
    )
    return [section for section in every if section.items or section.table]


def _items(remarks: Iterable[Remark]) -> tuple[Item, ...]:
    return tuple(Item(remark.text, remark.citations) for remark in remarks)


def _precedent(decision: RelatedDecision) -> Item:
    superseded = decision.superseded_by and f"superseded by {_few(decision.superseded_by)}"
    doubted = decision.possibly_superseded_by
    note = f": {decision.turned_out_note.rstrip('.')}" if decision.turned_out_note else ""
    facts = (
        decision.decided_at and f"{decision.decided_at:%d %b %Y}",
        superseded or decision.status,
        doubted and f"possibly superseded by {_few(doubted)}",
        decision.turned_out and f"turned out {decision.turned_out}{note}",
    )
    return Item(f"{decision.title} ({'; '.join(str(fact) for fact in facts if fact)}).", lead=decision.key)


def _belief(belief: RelatedBelief) -> Item:
    cases = f"{belief.cases_for} case{'s' * (belief.cases_for != 1)} for, {belief.cases_against} against"
    return Item(f"{belief.statement.rstrip('.')} (confidence {belief.confidence:.0%}; {cases}).")


def _outcomes(effects: tuple[Effect, ...]) -> Section:
    known = [effect for effect in effects if effect.direction is not Direction.UNKNOWN][:_TABLED_OUTCOMES]
    if len(effects) < 2 or not known:
        return Section("")
    rows = ((each.outcome, each.direction, each.confidence, each.summary) for each in known)
    silent = [effect.outcome for effect in effects if effect.direction is Direction.UNKNOWN]
    unknown = (Item(f"No approved path leads to: {_few(tuple(silent))}."),) if silent else ()
    return Section("Outcomes", unknown, (("Outcome", "Direction", "Confidence", "Expected"), *rows))


def _to_draw(answer: Answer) -> Iterator[AnswerPath]:
    """Not one that is part of a path above it, nor a direct cause, which is listed with the causes."""
    drawn: set[tuple[str, str]] = set()
    for path in answer.paths:
        ends = {(step.cause, step.effect) for step in path.steps}
        if not ends <= drawn and (len(ends) > 1 or not answer.causes):
            yield path
        drawn |= ends


def _path(path: AnswerPath, from_cause: bool) -> Item:
    way = {Direction.UNKNOWN: "direction not stated", Direction.MIXED: "sources disagree"}.get(path.direction)
    verdict = way or ("" if from_cause else f"takes {path.outcome} {path.direction}")
    details = tuple(item for step in path.steps for item in _step(step, alone=len(path.steps) == 1))
    return Item(", ".join(filter(None, (path.strength, verdict))), lead=path.text, details=details)


def _step(step: Step, alone: bool) -> Iterator[Item]:
    ends = "" if alone else f"{step.cause} → {step.effect}: "
    yield Item(f"{ends}{step.basis}{f'; {step.size}' * bool(step.size)}", step.citations)
    if step.against:
        yield Item("against it", step.against)


def _unlisted(answer: Answer) -> Iterator[Item]:
    if (more := sum(effect.path_count for effect in answer.effects) - len(answer.paths)) > 0 and answer.paths:
        yield Item(f"{more:,} more path{'s are' if more > 1 else ' is'} not drawn.")


def _cause(cause: Cause) -> Item:
    facts = (
        _PUSHES[cause.sign],
        f"{cause.count} {cause.counted}{'s' * (cause.count != 1)}" if cause.count else None,
        "controllable" if cause.controllable else None,
        None if cause.reviewed else "unreviewed",
    )
    examples = f" Also named: {'; '.join(cause.examples)}." if cause.examples else ""
    text = f"{', '.join(filter(None, facts))}.{examples}{f' {cause.note}' * bool(cause.note)}"
    return Item(text, cause.citations, cause.kind)


def _numbers(effect: Effect) -> Section:
    items = [
        *([Item(effect.method)] if effect.method else []),
        *(Item(t, lead="Break-even") for t in effect.break_even),
    ]
    rows = tuple((scenario.change, str(scenario.estimate)) for scenario in effect.scenarios)
    return Section(
        f"Sizes: {effect.outcome}", tuple(items), (("Scenario", effect.outcome), *rows) if rows else ()
    )


def _few(names: tuple[str, ...]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names) if more < 2 else f"{', '.join(names[:_NAMED])} and {more} more"


def _context(effect: Effect) -> Iterator[Item]:
    yield from _items((*effect.segments, *effect.moderators))
    for each in effect.adjustments:
        if each.adjustment_set is None:
            remedy = "no measurable set of variables blocks it"
        else:
            remedy = f"to measure the effect, adjust for {', '.join(each.adjustment_set) or 'nothing'}"
        if each.confounders or each.adjustment_set != ():
            yield Item(
                f"{_few(each.confounders)}; {remedy}.",
                lead=f"Confounders of {each.lever}",
            )
    if effect.mediators:
        yield Item(f"{_few(effect.mediators)}.", lead=f"Reaches {effect.outcome} through")
    yield from (Item(loop, lead="Feedback") for loop in effect.loops)
    if effect.latent:
        yield Item(f"{', '.join(effect.latent)}.", lead="Cannot be measured")
