"""Draws up an engagement from a request in words, from an answer, or from an earlier engagement."""

import re
from collections.abc import Iterable, Sequence

from becausal.reasoning.engagements.generating import CONVENTIONAL_POINTS, lever_title, questions_about
from becausal.reasoning.engagements.results import CHANCES, edges_behind
from becausal.reasoning.engagements.standing import current
from becausal.reasoning.worldmodel.lookup import variable_like
from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema import worldmodel
from becausal.schema.advice import quantity
from becausal.schema.advice_answer import Answer, Effect
from becausal.schema.claims import Movement
from becausal.schema.engagements import (
    Constraint,
    Engagement,
    Expectation,
    Hypothesis,
    HypothesisOrigin,
    Outcome,
)
from becausal.schema.errors import InvalidInput
from becausal.schema.wording import joined, shortened
from becausal.schema.worldmodel import Scope, WorldModel

_IMPORTANCE, _SATISFACTION = 7, 5
_ASSUMED = (
    f"Each outcome is assumed to have importance {_IMPORTANCE} and satisfaction {_SATISFACTION}, "
    "and a metric of its own name."
)
_AIMS = {
    Movement.UP: r"increas|grow|rais|maximi[sz]|boost",
    Movement.DOWN: r"reduc|cut|lower|minimi[sz]|shorten",
}


def from_request(blank: Engagement, request: str, scope: Scope, models: Sequence[WorldModel]) -> Engagement:
    if not scope.outcomes:
        raise InvalidInput("The request names no outcome; say what should improve, as in “Reduce lead time”.")
    model = best_model(models, scope.domain, scope.outcomes)
    aims = {name: _aim(name, request, model) for name in scope.outcomes}
    unknown = [
        f"Nothing says which way {name} should go, so up is assumed." for name in aims if not aims[name]
    ]
    outcomes = [_outcome(_model_name(name, model), aim or Movement.UP) for name, aim in aims.items()]
    return _constrained(
        blank.model_copy(
            update={
                "title": _title(request),
                "request": request.strip(),
                "domain": model and model.domain,
                "model": model and model.version,
                "outcomes": tuple({each.name: each for each in outcomes}.values()),
                "notes": (_ASSUMED, *unknown),
            }
        ),
        scope.constraints,
        model,
    )


def from_answer(blank: Engagement, answer: Answer, model: WorldModel | None) -> Engagement:
    """Its change is the one hypothesis, and its paths are what that expects."""
    firm = [each for each in answer.effects if each.direction.movement]
    if not (answer.question.kind.looks_forward and answer.question.levers and firm):
        raise InvalidInput(f"{answer.id} predicts no direction for a change; start from a request or a file.")
    goals = {effect.outcome: _goal(effect, model) for effect in answer.effects}
    outcomes = {name: _outcome(name, goal or Movement.UP) for name, goal in goals.items()}
    hypothesis = _hypothesis_of(answer, [_expected(answer, each, outcomes[each.outcome]) for each in firm])
    unknown = [
        f"Nothing says which way {name} should go, so up is assumed." for name in goals if not goals[name]
    ]
    fields = {
        "title": _title(answer.question.text),
        "request": answer.question.text,
        "domain": model and model.domain,
        "model": answer.model,
        "based_on": answer.id,
        "outcomes": tuple(outcomes.values()),
        "hypotheses": (hypothesis,),
        "questions": tuple(questions_about(hypothesis, model)) if model else (),
        "notes": (_ASSUMED, *unknown),
    }
    return _constrained(blank.model_copy(update=fields), answer.question.constraints, model)


def following(blank: Engagement, earlier: Engagement) -> Engagement:
    """The frame as it now stands, and the hypotheses that are left, with what replies had settled of them."""
    done = earlier.implementation and earlier.hypothesis(earlier.implementation.hypothesis)
    gone = {done.name, *done.combines} if done else set()
    gone |= {each.name for each in earlier.hypotheses if current(earlier, each).ruled_out}
    left = [each for each in earlier.hypotheses if not gone.intersection((each.name, *each.combines))]
    fields = {
        **{
            name: getattr(earlier, name)
            for name in ("domain", "model", "entities", "constraints", "stakeholders")
        },
        "title": _title(f"After “{done.title}”" if done else earlier.title),
        "based_on": earlier.id,
        "outcomes": tuple(_as_last_seen(earlier, outcome) for outcome in earlier.outcomes),
        "hypotheses": tuple(_taken_up(earlier, each) for each in left),
    }
    return blank.model_copy(update=fields)


def best_model(models: Sequence[WorldModel], domain: str | None, names: Iterable[str]) -> WorldModel | None:
    """That of the domain, or else the one that has most of these variables."""
    wanted = list(names)
    known = {model.version: sum(bool(variable_like(model, name)) for name in wanted) for model in models}
    fitting = [model for model in models if model.domain == domain or known[model.version]]
    return max(fitting, key=lambda model: (model.domain == domain, known[model.version]), default=None)


def _taken_up(earlier: Engagement, hypothesis: Hypothesis) -> Hypothesis:
    state = current(earlier, hypothesis)
    expects = hypothesis.expects if hypothesis.combines else state.expects
    return hypothesis.model_copy(
        update={"deferred": None, "complexity": state.complexity, "risk": state.risk, "expects": expects}
    )


def _as_last_seen(earlier: Engagement, outcome: Outcome) -> Outcome:
    """It keeps its scale, so that satisfaction means the same in both engagements."""
    done = earlier.implementation
    records = (record for each in reversed(done.reassessments if done else ()) for record in each.records)
    last = next((r for r in records if r.prediction.outcome == outcome.name and r.observed is not None), None)
    if last is None:
        return outcome
    pairs = zip(last.prediction.anchor_values, last.prediction.anchor_scores, strict=True)
    anchors = [
        {"value": value, "satisfaction": score} for value, score in pairs if score <= 10
    ] or outcome.anchors
    seen = {"baseline": float(f"{last.observed:.6g}"), "baseline_on": last.assessed_on, "anchors": anchors}
    return Outcome(**dict(outcome) | seen)


def _hypothesis_of(answer: Answer, expects: Sequence[Expectation]) -> Hypothesis:
    moves = answer.question.levers
    titles = (
        lever_title(move.phrase, move.direction or Movement.UP)
        + (f" by {quantity(move.size, move.unit)}" if move.size else "")
        for move in moves
    )
    starts = {path.steps[0].cause for path in answer.paths if path.steps}
    lever = starts.pop() if len(starts) == len(moves) == 1 else None
    return Hypothesis(
        name="as asked",
        title=_title(joined(title if at == 0 else title.lower() for at, title in enumerate(titles))),
        origin=HypothesisOrigin.ANSWER,
        expects=tuple(expects),
        **_lever(answer, lever),
    )


def _lever(answer: Answer, name: str | None) -> dict[str, str]:
    """The model's variable may be the opposite of the question's words, so a path gives its direction."""
    path = next((p for p in answer.paths if p.direction.movement and all(s.sign for s in p.steps)), None)
    if name is None or path is None or path.steps[-1].effect != path.outcome:
        return {}
    flips = sum(step.sign == "-" for step in path.steps) % 2
    end = Movement(path.direction.value)
    return {"lever": name, "lever_direction": end.flipped() if flips else end}


def _expected(answer: Answer, effect: Effect, outcome: Outcome) -> Expectation:
    return Expectation(
        outcome=outcome.name,
        points=CONVENTIONAL_POINTS * (1 if effect.direction.movement is outcome.direction else -1),
        confidence=CHANCES[effect.confidence],
        sized=False,
        edges=edges_behind(answer, effect),
    )


def _goal(effect: Effect, model: WorldModel | None) -> Movement | None:
    moves = effect.direction.movement
    if moves and effect.welcome is not None:
        return moves if effect.welcome else moves.flipped()
    return _aim(effect.outcome, "", model)


def _aim(name: str, request: str, model: WorldModel | None) -> Movement | None:
    for way, verbs in _AIMS.items():
        if re.search(rf"\b(?:{verbs})\w* (?:our |the )?{re.escape(name)}", request, re.IGNORECASE):
            return way
    variable = model and variable_like(model, name)
    return (variable.good if variable else None) or desirable(name)


def _constrained(
    engagement: Engagement, limits: Iterable[worldmodel.Constraint], model: WorldModel | None
) -> Engagement:
    """What a constraint guards joins the frame, so that it is measured too."""
    outcomes = {each.name: each for each in engagement.outcomes}
    constraints = {}
    for limit in limits:
        guarded = None
        if limit.variable and limit.must_not:
            wanted = _outcome(_model_name(limit.variable, model), limit.must_not.flipped())
            guarded = outcomes.setdefault(wanted.name, wanted)
            guarded = guarded if guarded.direction is wanted.direction else None
        is_level = guarded and not re.search(r"\bby\b|\bmore than\b", limit.text, re.IGNORECASE)
        if limit.limit is not None and not is_level:
            guarded = None
        made = Constraint(
            name=limit.text, text=limit.text, outcome=guarded and guarded.name, limit=guarded and limit.limit
        )
        constraints[made.name] = made
    parts = {"outcomes": tuple(outcomes.values()), "constraints": tuple(constraints.values())}
    return engagement.model_copy(update=parts)


def _model_name(name: str, model: WorldModel | None) -> str:
    variable = model and variable_like(model, name)
    return variable.name if variable else name


def _outcome(name: str, direction: Movement) -> Outcome:
    return Outcome(
        name=name, importance=_IMPORTANCE, satisfaction=_SATISFACTION, metric=name, direction=direction
    )


def _title(text: str) -> str:
    return shortened(" ".join(text.split()), 200)
