"""What a reviewer should look at. Flags are worked out on reading, so a forgotten document shows at once."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from becausal.reasoning.worldmodel.loops import loops
from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.review import Flag, FlagKind
from becausal.schema.worldmodel import (
    Edge,
    ModelStatus,
    ModelVariable,
    Origin,
    Strength,
    WorldModel,
)


def flags_of(model: WorldModel) -> list[Flag]:
    """The gravest kind first. The model must have been read with its claims."""
    touching: dict[str, list[Edge]] = defaultdict(list)
    for edge in model.edges:
        for name in edge.ends:
            touching[name].append(edge)
    found = [
        *(
            flag
            for variable in model.variables
            for flag in _variable_flags(variable, touching[variable.name])
        ),
        *(flag for edge in model.edges for flag in _edge_flags(edge)),
        *_loop_flags(model),
    ]
    gravity = list(FlagKind)
    return sorted(found, key=lambda flag: gravity.index(flag.kind))


def next_steps(model: WorldModel, flags: Sequence[Flag]) -> list[str]:
    counts = Counter((flag.kind, flag.next_step) for flag in flags)
    steps = [f"{count} × {kind.replace('_', ' ')}. {step}" for (kind, step), count in counts.items()]
    if model.status is ModelStatus.CHANGES_REQUESTED:
        steps.insert(
            0, f"Make the changes asked for in `becausal model history {shlex.quote(model.version)}`."
        )
    if model.status.is_open:
        steps.append(f"Approve it with `becausal model approve {shlex.quote(model.version)}`.")
    return steps


def _variable_flags(variable: ModelVariable, edges: list[Edge]) -> Iterator[Flag]:
    def flag(kind: FlagKind, message: str, next_step: str) -> Flag:
        return Flag(
            kind=kind, message=f"{variable.name}: {message}", next_step=next_step, variables=(variable.name,)
        )

    into = [edge for edge in edges if edge.effect == variable.name]
    if not (into if variable.is_outcome else edges):
        message = "no document gives a cause of it" if variable.is_outcome else "no edge touches it"
        yield flag(
            FlagKind.NO_EVIDENCE, message, "Ingest documents about it, use their word for it, or add an edge."
        )
    elif all(edge.withdrawn for edge in edges):
        yield flag(
            FlagKind.WITHDRAWN, "its documents were all forgotten or replaced", "Build the model again."
        )
    used = {claim.effect for edge in into for claim in edge.claims}
    if stand_ins := [member.name for member in variable.members if member.broader and member.name in used]:
        message = f"claims about something broader count for it ({', '.join(stand_ins[:5])})"
        yield flag(FlagKind.STAND_IN, message, "Reject the edges whose quotes mean something else.")
    if not variable.measurable and sum(edge.cause == variable.name for edge in edges) > 1:
        message = "latent, and a common cause, so its effects cannot be told apart"
        yield flag(FlagKind.LATENT, message, "Find a proxy, such as a survey, and mark it as measured.")
    if variable.is_outcome and variable.good is None:
        step = "Say which with `model variable set --good up` or `--good down`."
        yield flag(FlagKind.NO_GOAL, "it is not known which way is good", step)


def _edge_flags(edge: Edge) -> Iterator[Flag]:
    def flag(kind: FlagKind, message: str, next_step: str) -> Flag:
        return Flag(
            kind=kind,
            message=f"{edge}: {message}",
            next_step=next_step,
            variables=edge.ends,
        )

    if gone := sum(not claim.current for claim in edge.supporting):
        message = (
            f"{gone} of its {len(edge.supporting)} claims are from documents since forgotten or replaced"
        )
        yield flag(FlagKind.WITHDRAWN, message, "Build the model again.")
    if edge.strength is Strength.CONTESTED:
        message = f"{edge.sources} for, {count_sources(edge.opposing)} against"
        yield flag(FlagKind.CONTESTED, message, "Read both sides for a difference of segment or date.")
    for check in edge.checks:
        if check.agrees is False:
            yield flag(
                FlagKind.DATA_DISAGREES, check.finding, "Look for a confounder, or flip or reject the edge."
            )
    if edge.sign is None:
        yield flag(FlagKind.UNSIGNED, "no direction is known", "Give it one with `model edge flip --sign`.")
    if not edge.supporting and edge.origin in (Origin.SUGGESTION, Origin.REVIEWER):
        yield flag(FlagKind.UNCITED, "no document supports it", "Ingest evidence for it, or test it on data.")
    elif edge.strength is Strength.HYPOTHESIS and edge.origin is Origin.DOCUMENTS and not edge.accepted:
        message = "one source" if edge.sources else "only a summary says so"
        yield flag(FlagKind.WEAK, message, "Read the quote, then accept or reject the edge.")


def _loop_flags(model: WorldModel) -> Iterator[Flag]:
    for loop in loops(model.edges):
        if loop.edges[-1].delay_ruling is None:
            yield Flag(
                kind=FlagKind.LOOP,
                message=f"{loop.name} ({loop.kind}): {loop}; its last edge is taken as the delayed one",
                next_step="If another edge is the slow one, mark it with `model edge set --closes-loop`.",
                variables=loop.variables[:-1],
            )
