"""A draft world model, as work to be scored."""

from statistics import fmean

from becausal.reasoning.tuning.rewards import bearing, steps
from becausal.reasoning.tuning.rewards.steps import Spans
from becausal.reasoning.tuning.rewards.work import Assertion, Names, Sentence, Work
from becausal.reasoning.worldmodel.flags import flags_of
from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.worldmodel import Edge, Strength, WorldModel

_REQUIRED_STEPS = ("discover variables", "gather and weigh evidence", "carry rulings", "store")
_SOURCES_NEEDED = {Strength.STRONG: 3, Strength.MODERATE: 2}


def build_work(model: WorldModel, spans: Spans) -> Work:
    """The model must have been read with its claims."""
    named = names_in(model)
    ends = {edge.ends: [named[edge.cause], named[edge.effect]] for edge in model.edges}
    weighed = [(edge, _sources_on_the_point(edge, ends[edge.ends])) for edge in model.edges]
    read = [(edge, sources) for edge, sources in weighed if not edge.is_vouched_for]
    explained = {edge.effect for edge in model.edges}
    return Work(
        assertions=[
            Assertion(ends[edge.ends], [claim.evidence for claim in edge.supporting], edge.is_vouched_for)
            for edge in model.edges
        ],
        subjects=list(named.values()),
        cautions=[Sentence(flag.message) for flag in flags_of(model)],
        doubts=[ends[e.ends] for e, sources in read if sources < 2 or e.strength is Strength.CONTESTED],
        overconfident=2 * sum(sources < _SOURCES_NEEDED.get(e.strength, 0) for e, sources in read)
        > len(read),
        clarity={
            "some outcome has no cause": _share([each.name in explained for each in model.outcomes]),
            "some edge has no sign": _share([edge.sign is not None for edge in model.edges]),
            "it is not known which way is good": _share([each.good is not None for each in model.outcomes]),
        },
        required_steps=_REQUIRED_STEPS,
        steps=steps.done(spans),
    )


def names_in(model: WorldModel) -> dict[str, Names]:
    return {each.name: (each.name, *(member.name for member in each.members)) for each in model.variables}


def _sources_on_the_point(edge: Edge, ends: list[Names]) -> int:
    return count_sources(claim for claim in edge.supporting if bearing.speaks_of(claim.evidence, ends))


def _share(checks: list[bool]) -> float:
    return fmean(checks) if checks else 0.0
