"""Hypotheses from a model's levers and from the remedies on record, and the questions that they raise."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from becausal.reasoning.engagements.scoring import weights
from becausal.reasoning.worldmodel.lookup import variable_like
from becausal.reasoning.worldmodel.paths import path_totals, strongest_paths
from becausal.schema.claims import Movement, Sign
from becausal.schema.engagement_drafts import MOST_PARTS, Revision
from becausal.schema.engagements import (
    Engagement,
    Expectation,
    Hypothesis,
    HypothesisOrigin,
    Outcome,
    ValidationQuestion,
)
from becausal.schema.incidents import Remedy, RemedyStatus
from becausal.schema.worldmodel import Ends, Strength, WorldModel

CONVENTIONAL_POINTS = 2
"""A model gives a direction and no satisfaction. This ranks its hypotheses, and is never rated."""
MOST_LEVERS = 5
MOST_REMEDIES = 3
_MOST_PATHS = 3
_CLEAR_LEAD = 1 / 3
_REMEDY_CHANCES = {RemedyStatus.SAID_TO_WORK: 0.6, RemedyStatus.TRIED: 0.4, RemedyStatus.PROPOSED: 0.3}
_VERBS = {Movement.UP: "raise", Movement.DOWN: "lower"}


def lever_title(name: str, direction: Movement) -> str:
    return f"{_VERBS[direction].capitalize()} {name}"


def from_levers(engagement: Engagement, model: WorldModel) -> list[Hypothesis]:
    """Each lever is moved the way that helps on balance; the most helpful first."""
    shares = weights(engagement)
    found = []
    for lever in _levers(engagement, model):
        for direction in Movement:
            expects = tuple(
                filter(None, (_expected(model, lever, direction, o) for o in engagement.outcomes))
            )
            if (worth := sum(each.points * each.confidence * shares[each.outcome] for each in expects)) > 0:
                title = lever_title(lever, direction)[:200]
                made = Hypothesis(
                    name=title,
                    title=title,
                    origin=HypothesisOrigin.LEVER,
                    lever=lever,
                    lever_direction=direction,
                    expects=expects,
                )
                found.append((worth, made))
    return [made for _, made in sorted(found, key=lambda each: -each[0])[:MOST_LEVERS]]


def from_remedies(outcome: Outcome, remedies: Iterable[Remedy]) -> list[Hypothesis]:
    """A title names the remedy's document and holds none of its words, which must stay erasable."""
    fitting = [each for each in remedies if each.aim is outcome.direction][:MOST_REMEDIES]
    return [
        Hypothesis(
            name="remedy",
            title=f"The remedy for {outcome.name} in {remedy.evidence.document}"[:300],
            origin=HypothesisOrigin.REMEDY,
            remedy=remedy.id,
            expects=(
                Expectation(
                    outcome=outcome.name,
                    points=CONVENTIONAL_POINTS,
                    confidence=_REMEDY_CHANCES[remedy.status],
                    sized=False,
                ),
            ),
        )
        for remedy in fitting
    ]


def with_generated(
    engagement: Engagement, made: Iterable[Hypothesis], model: WorldModel | None
) -> Engagement:
    """Adds those that it does not have yet, as far as there is room."""
    hypotheses = {each.name: each for each in engagement.hypotheses}
    questions = {each.name: each for each in engagement.questions}
    for each in made:
        if len(hypotheses) < MOST_PARTS and not any(_is_same(each, other) for other in hypotheses.values()):
            if each.remedy:
                name = next(name for number in count(1) if (name := f"remedy {number}") not in hypotheses)
                each = each.model_copy(update={"name": name})
            hypotheses[each.name] = each
            for question in questions_about(each, model) if model else ():
                questions.setdefault(question.name, question)
    parts = {"hypotheses": tuple(hypotheses.values()), "questions": tuple(questions.values())[:MOST_PARTS]}
    return engagement.model_copy(update=parts)


def _is_same(new: Hypothesis, old: Hypothesis) -> bool:
    if new.remedy:
        return new.remedy == old.remedy
    return new.name == old.name or (new.lever, new.lever_direction) == (old.lever, old.lever_direction)


def questions_about(hypothesis: Hypothesis, model: WorldModel) -> Iterator[ValidationQuestion]:
    """Whether the lever can be moved, and whether the weakest edge that it relies on holds."""
    name = hypothesis.name
    if hypothesis.lever and hypothesis.lever_direction:
        act = f"{_VERBS[hypothesis.lever_direction]} {hypothesis.lever}"[:150]
        yield ValidationQuestion(
            name=f"can {act}",
            text=f"Can we {act}?",
            statement=f"We can {act}.",
            if_no=(Revision(hypothesis=name, rules_out=True),),
        )
    edges = filter(None, (model.edge(*ends) for each in hypothesis.expects for ends in each.edges))
    thin = [
        edge for edge in edges if edge.sign and edge.strength in (Strength.HYPOTHESIS, Strength.CONTESTED)
    ]
    if edge := min(thin, key=lambda each: each.confidence, default=None):
        verb = "raise" if edge.sign is Sign.POSITIVE else "lower"
        link = f"more {edge.cause[:60]} will {verb} {edge.effect[:60]}"
        yield ValidationQuestion(
            name=f"{name[:150]} works",
            text=f"From what you have seen, is it true that {link}?",
            statement=f"{link.capitalize()}.",
            if_yes=(Revision(hypothesis=name, confidence=0.1),),
            if_no=(Revision(hypothesis=name, confidence=-0.3),),
        )


def grounded(engagement: Engagement, model: WorldModel) -> Engagement:
    """Ties what a written hypothesis expects of its lever to the model's paths that say the same."""

    def tied(hypothesis: Hypothesis, each: Expectation) -> Expectation:
        lever = variable_like(model, hypothesis.lever or "")
        if each.edges or not (lever and hypothesis.lever_direction and each.points):
            return each
        outcome = engagement.outcome(each.outcome)
        rises = (each.points * outcome.sense > 0) == (hypothesis.lever_direction is Movement.UP)
        sign = Sign.POSITIVE if rises else Sign.NEGATIVE
        return each.model_copy(update={"edges": _edges(model, lever.name, _variable(model, outcome), sign)})

    hypotheses = (
        each.model_copy(update={"expects": tuple(tied(each, expected) for expected in each.expects)})
        for each in engagement.hypotheses
    )
    return engagement.model_copy(update={"hypotheses": tuple(hypotheses)})


def _levers(engagement: Engagement, model: WorldModel) -> Sequence[str]:
    """Those marked controllable or, if none is, those that nothing in the model causes."""
    aims = {_variable(model, outcome) for outcome in engagement.outcomes}
    caused = {edge.effect for edge in model.edges if not edge.delayed}
    marked = [each.name for each in model.variables if each.controllable]
    roots = [each.name for each in model.variables if each.measurable and each.name not in caused]
    return [name for name in marked or roots if name not in aims]


def _variable(model: WorldModel, outcome: Outcome) -> str | None:
    """None too if the outcome has no direction, as no path can then be said to help it."""
    found = variable_like(model, outcome.name) or variable_like(model, outcome.metric or "")
    return found.name if found and outcome.direction else None


def _expected(model: WorldModel, lever: str, direction: Movement, outcome: Outcome) -> Expectation | None:
    """Nothing is expected where paths of both signs are of much the same weight."""
    if (effect := _variable(model, outcome)) is None:
        return None
    totals = path_totals(model.edges, lever, effect)
    lead = abs(totals.net) / (totals.positive.total + totals.negative.total or 1)
    if lead < _CLEAR_LEAD:
        return None
    sign, tally = (Sign.POSITIVE, totals.positive) if totals.net > 0 else (Sign.NEGATIVE, totals.negative)
    rises = (sign is Sign.POSITIVE) == (direction is Movement.UP)
    return Expectation(
        outcome=outcome.name,
        points=CONVENTIONAL_POINTS * (1 if rises else -1) * outcome.sense,
        confidence=max(0.05, min(0.95, round(tally.best * lead, 2))),
        sized=False,
        edges=_edges(model, lever, effect, sign),
    )


def _edges(model: WorldModel, lever: str, effect: str | None, sign: Sign) -> tuple[Ends, ...]:
    paths = strongest_paths(model.edges, lever, effect, _MOST_PATHS, sign) if effect else []
    return tuple(dict.fromkeys(edge.ends for path in paths for edge in path.edges))
