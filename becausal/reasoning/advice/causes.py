"""Answers the questions that start from an outcome: what causes it, why it moved, and how to move it."""

from collections.abc import Iterator, Sequence

from becausal.reasoning.advice import phrasing
from becausal.reasoning.advice.citing import Citations
from becausal.reasoning.advice.constraints import check
from becausal.reasoning.advice.effects import clause_of, why_mixed
from becausal.reasoning.advice.findings import Analysis
from becausal.reasoning.advice.routes import direction_of
from becausal.reasoning.advice.suspects import Suspect, aim_of, broken, fits, needed
from becausal.reasoning.advice.verdict import decide
from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.advice import QuestionKind
from becausal.schema.advice_answer import Cause, Confidence, Direction, Standing
from becausal.schema.claims import Movement, Sign
from becausal.schema.wording import counted, listing, sentence

_NAMED = 3


def cause_of(suspect: Suspect, analysis: Analysis, citations: Citations, rank: int) -> Cause:
    is_why = analysis.question.kind is QuestionKind.WHY
    seen = suspect.seen if is_why else None
    notes = (
        [phrasing.through(suspect.route.path)] if suspect.route and len(suspect.route.path.edges) > 1 else []
    )
    if seen:
        fit = "which fits" if fits(suspect, analysis) else "which does not explain this"
        notes.append(f"{phrasing.a_move(seen.variable, seen.movement)} was lately reported, {fit}")
    kinds = dict.fromkeys(
        claim.cause for claim in suspect.claims if claim.cause.casefold() != suspect.kind.casefold()
    )
    approved = suspect.route.path.edges[0] if suspect.route else None
    quotes = citations.best((approved and approved.supporting) or suspect.claims, 2 if rank < _NAMED else 1)
    if approved and approved.opposing:
        notes.append(f"{counted(count_sources(approved.opposing), 'source')} against")
        quotes += citations.best(approved.opposing, 1)
    return Cause(
        **{name: getattr(suspect, name) for name in ("kind", "count", "counted", "sign", "controllable")},
        reviewed=suspect.route is not None,
        examples=tuple(kinds)[:_NAMED],
        note=sentence("; ".join(notes)) if notes else None,
        citations=(*quotes, *citations.cite([seen.evidence] if seen else [])),
    )


def conclusion(found: Sequence[Suspect], analysis: Analysis) -> tuple[Direction, Confidence, str]:
    """The direction is that of the outcome under the approved causes, moved as the question needs."""
    kind, aim = analysis.question.kind, aim_of(analysis)
    approved = [each for each in found if each.route]
    usable = [(each, each.route) for each in approved if each.route and each.sign and not broken(each)]
    if not usable:
        torn = any(each.option and each.option.when_raised.verdict.against for each in approved)
        return Direction.MIXED if torn else Direction.UNKNOWN, Confidence.LOW, "No approved cause settles it."
    ways = {direction_of(each.sign) for each, _ in usable}
    direction = Direction(aim.value) if aim else ways.pop() if len(ways) == 1 else Direction.MIXED
    first, route = usable[0]
    sure = (first.option.when_raised.verdict if first.option else decide([route])).confidence
    reason = f"That is for the first approved cause, {first.kind} ({phrasing.basis(route.path.edges[0])})."
    if kind is QuestionKind.WHY and not fits(first, analysis):
        return direction, Confidence.LOW, f"{reason} No recent document shows which cause moved this time."
    return direction, sure, reason


def advice(found: Sequence[Suspect], analysis: Analysis) -> str:
    name, kind, aim = analysis.findings[0].name, analysis.question.kind, aim_of(analysis)
    any_approved = any(each.route for each in found)
    caveat = "" if any_approved else " These are unreviewed claims; no approved model holds them."
    signed = [each for each in found if each.sign and (each.route or not any_approved)]
    if kind is QuestionKind.HOW:
        return _means(signed, found, analysis) + caveat
    if kind is QuestionKind.WHY and signed and aim:
        return _explanation(signed, analysis, phrasing.a_move(name, aim)) + caveat
    tallies = (_tally(each, mark=any_approved) for each in found[:_NAMED])
    return f"The causes of {name} that are most often reported: {listing(tallies)}.{caveat}"


def _tally(suspect: Suspect, mark: bool) -> str:
    count = counted(suspect.count, suspect.counted) if suspect.count else None
    facts = ", ".join(filter(None, (count, "unreviewed" if mark and suspect.route is None else None)))
    return f"{suspect.kind} ({facts})" if facts else suspect.kind


def _means(signed: Sequence[Suspect], found: Sequence[Suspect], analysis: Analysis) -> str:
    aim = f"{phrasing.verb(aim_of(analysis))} {analysis.findings[0].name}"
    # Only those that were weighed over all their paths, where any were.
    allowed = [each for each in signed if not broken(each) and (each.option or not analysis.options)]
    if not allowed:
        obstacle = next((text for each in found for text in drawbacks(each, analysis)), "")
        return f"The model shows no sure way to {aim}. {obstacle}".strip()
    ours = [each for each in allowed if each.controllable]
    if not ours and all(_sets_off_incidents(each, analysis) for each in allowed[:_NAMED]):
        tallies = listing(_tally(each, mark=False) for each in allowed[:_NAMED])
        return (
            f"To {aim}, guard against what has most often set them off: {tallies}. "
            "Reports tell only of the times that went wrong, so this is no case for doing less of any."
        )
    acts = (phrasing.to_move(each.kind, needed(each, analysis)) for each in (ours or allowed)[:_NAMED])
    whose = "" if ours else " None of these is marked as controllable, so judge which are yours to move."
    return f"To {aim}, {listing(acts)}.{whose}"


def _sets_off_incidents(suspect: Suspect, analysis: Analysis) -> bool:
    return (
        suspect.counted == "incident" and suspect.sign is Sign.POSITIVE and aim_of(analysis) is Movement.DOWN
    )


def _explanation(signed: Sequence[Suspect], analysis: Analysis, moved: str) -> str:
    fitting = [each for each in signed if fits(each, analysis)]
    moves = [phrasing.a_move(each.kind, needed(each, analysis)) for each in (fitting or signed)[:_NAMED]]
    if fitting:
        return f"The likeliest reason for {moved} is {listing(moves)}, as lately reported."
    return f"To explain {moved}, look first for {listing(moves, 'or')}."


def to_check(found: Sequence[Suspect], analysis: Analysis) -> Iterator[str]:
    unseen = [each.kind for each in found[:_NAMED] if each.sign and not each.seen]
    if analysis.question.kind is QuestionKind.WHY and unseen:
        yield f"Records of {listing(unseen)} before and during the change in {analysis.findings[0].name}."


def drawbacks(suspect: Suspect, analysis: Analysis) -> Iterator[str]:
    """What speaks against using it as a lever."""
    if suspect.option is None:
        return
    finding, move = suspect.option.when_raised, phrasing.a_move(suspect.kind, needed(suspect, analysis))
    if finding.verdict.direction is Direction.MIXED:
        yield sentence(f"{move} could move {finding.name} either way: {why_mixed(finding)}")
    for each in map(check, suspect.option.limits):
        if each.standing in (Standing.BROKEN, Standing.AT_RISK):
            harm = "would break" if each.standing is Standing.BROKEN else "could break"
            yield sentence(f"{move} {harm} the limit “{each.constraint}”")
    if harms := listing(clause_of(each) for each in suspect.option.side_effects if each.welcome is False):
        yield sentence(f"{move} would also {harms}")
