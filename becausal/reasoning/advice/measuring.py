"""Names the measurement that would settle an answer, or give it a size."""

from collections.abc import Iterator

from becausal.reasoning.advice.findings import Analysis, Finding, Gathered
from becausal.reasoning.advice.routes import is_split
from becausal.schema.advice_answer import Direction
from becausal.schema.wording import listing


def data_to_collect(analysis: Analysis, gathered: Gathered) -> Iterator[str]:
    levers = listing(lever.move.phrase for lever in analysis.levers)
    is_unrecorded = bool(levers and analysis.question.outcomes) and not gathered.unreviewed
    for position, finding in enumerate(analysis.findings):
        direction = finding.verdict.direction
        if direction is Direction.MIXED:
            yield from _to_settle(finding, levers)
        elif direction is Direction.UNKNOWN and is_unrecorded:
            yield f"Records of {finding.name} before and after past changes in {levers}, or a small trial."
        elif direction.movement and finding.forecast is None and position == 0:
            yield f"To size the effect, measure {finding.name} against {levers}{_allowing(finding)}."


def _to_settle(finding: Finding, levers: str) -> Iterator[str]:
    edges, aim = finding.deciding, f"To settle the effect on {finding.name}"
    used = {edge.ends for edge in finding.forecast.edges} if finding.forecast else set()
    if split := [f"{edge.effect} against {edge.cause}" for edge in edges if is_split(edge)]:
        yield f"{aim}, measure {listing(split, most=3)} in each segment, as the sources disagree."
    elif unsized := [f"{edge.cause} → {edge.effect}" for edge in edges if edge.ends not in used]:
        yield f"{aim}, measure the elasticity of {listing(unsized)}{_allowing(finding)}."
    else:
        loose = (str(edge) for edge in edges if edge.size and edge.size.low != edge.size.high)
        yield f"{aim}, narrow the interval of {listing(loose) or f'the effect of {levers}'}."


def _allowing(finding: Finding) -> str:
    held = [name for each in finding.adjustments for name in each.adjustment_set or ()]
    return f", allowing for {listing(held, most=4)}" if held else ""
