"""Tells what the levers do to one outcome, and what that depends on."""

from collections.abc import Iterator, Sequence

from becausal.reasoning.advice import phrasing
from becausal.reasoning.advice.citing import Citations
from becausal.reasoning.advice.findings import Finding
from becausal.reasoning.advice.forecasting import BreakEven, Forecast
from becausal.reasoning.advice.segments import segments_of
from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.advice import PERCENT, quantity
from becausal.schema.advice_answer import Direction, Effect, Remark, Scenario
from becausal.schema.claims import Sign
from becausal.schema.paths import CausalPath
from becausal.schema.wording import sentence
from becausal.schema.worldmodel import Edge, SizeKind, WorldModel

_MOST_CONDITIONS = 3


def effect_of(finding: Finding, model: WorldModel | None, citations: Citations) -> Effect:
    forecast, deciding = finding.forecast, finding.deciding
    sized = forecast if forecast and is_estimated(finding) else None
    # The numbers are of the model's variable, so they are not given under the name of its opposite.
    as_named = sized if finding.outcome.exact and finding.outcome.exact.polarity is Sign.POSITIVE else None
    plausible = [route for route in finding.routes if not route.is_farfetched] or finding.routes
    mediators = dict.fromkeys(name for route in plausible for name in route.path.variables[1:-1])
    involved = [*mediators, *(name for each in finding.adjustments for name in each.confounders)]
    variables = filter(None, (model.variable(name) for name in involved if model))
    return Effect(
        outcome=finding.name,
        direction=finding.verdict.direction,
        confidence=finding.verdict.confidence,
        summary=summary_of(finding),
        welcome=finding.welcome,
        path_count=sum(reach.count for reach in finding.reaches),
        estimate=as_named.estimate if as_named else None,
        method=_method(sized) if sized else None,
        scenarios=tuple(_scenarios(as_named)) if as_named else (),
        break_even=tuple(break_evens(finding)),
        mediators=tuple(mediators),
        moderators=tuple(_moderators(deciding, citations)),
        loops=tuple(f"{loop.name} ({loop.kind}): {loop}" for loop in finding.loops),
        latent=tuple(dict.fromkeys(variable.name for variable in variables if not variable.measurable)),
        adjustments=finding.adjustments,
        segments=tuple(remark for edge in deciding for remark in segments_of(edge, citations)),
    )


def is_estimated(finding: Finding) -> bool:
    """A number that leaves out a credible path would mislead."""
    forecast = finding.forecast
    if forecast is None or (forecast.is_arithmetic and forecast.unsized):
        return False
    return not any(
        route.credible and route.direction is not finding.verdict.direction for route in forecast.unsized
    )


def amount_of(finding: Finding) -> str:
    """ " by 5% (2% to 8%)", or nothing."""
    forecast = finding.forecast
    if (
        forecast is None
        or not is_estimated(finding)
        or forecast.variable not in finding.outcome.variables[:1]
    ):
        return ""
    estimate = forecast.estimate
    low, high = sorted(map(abs, (estimate.low, estimate.high)))
    bounds = f" ({quantity(low, estimate.unit)} to {quantity(high, estimate.unit)})" if low != high else ""
    each = "" if forecast.as_asked else f" for each {quantity(1, next(iter(forecast.levers.values())).unit)}"
    more = "at least " if any(route.credible for route in forecast.unsized) else "about " * (low == high)
    return f" by {more}{quantity(abs(estimate.value), estimate.unit)}{bounds}{each}"


def clause_of(finding: Finding) -> str:
    """ "lower revenue by 5%", for a firm direction."""
    anchor = finding.outcome.exact
    amount = amount_of(finding) if anchor and anchor.polarity is Sign.POSITIVE else ""
    return f"{phrasing.verb(finding.verdict.direction.movement)} {finding.name}{amount}"


def summary_of(finding: Finding) -> str:
    verdict, name = finding.verdict, finding.name
    if verdict.direction.movement:
        return sentence(f"expected to {clause_of(finding)}{_delay(finding)}")
    if verdict.direction is Direction.MIXED:
        return sentence(why_mixed(finding))
    incoherent = next((path for reach in finding.reaches for path in reach.incoherent), None)
    if incoherent and not finding.routes:
        return f"The path {incoherent} joins evidence about different things, groups or places."
    if finding.routes and finding.routes[0].direction is Direction.UNKNOWN:
        return f"The model links this to {name}, but no source says which way."
    if finding.routes:
        return f"The only paths to {name} are chains of thinly attested links, too faint to answer from."
    return f"No approved path leads to {name}."


def why_mixed(finding: Finding) -> str:
    if finding.forecast and is_estimated(finding):
        return f"the estimate for {finding.name}, {finding.forecast.estimate}, allows either direction"
    routes = [*filter(None, [finding.verdict.leading]), *finding.verdict.against]
    sides = {route.direction: route for route in reversed(routes)}
    if Direction.UP in sides and Direction.DOWN in sides:
        up, down = (_by_way_of(finding, sides[way].path) for way in (Direction.UP, Direction.DOWN))
        return f"it would push {finding.name} up {up} but down {down}, and it is not known which is larger"
    split = (
        (edge for edge in sides[Direction.MIXED].path.edges if edge.opposing)
        if Direction.MIXED in sides
        else ()
    )
    if edge := max(split, key=lambda edge: len(edge.opposing) / max(edge.sources, 1), default=None):
        dissent = count_sources(edge.opposing)
        return f"the sources split {edge.sources} to {dissent} on the effect of {edge.cause} on {edge.effect}"
    return f"the paths to {finding.name} disagree"


def _by_way_of(finding: Finding, path: CausalPath) -> str:
    return f"by way of {path.variables[0]}" if len(finding.reaches) > 1 else phrasing.through(path)


def _delay(finding: Finding) -> str:
    edges = finding.verdict.leading.path.edges if finding.verdict.leading else ()
    days = sum(edge.delay_days or 0 for edge in edges)
    return f", after about {phrasing.span_of(days)}" if days else ""


def break_evens(finding: Finding) -> Iterator[str]:
    forecast = finding.forecast
    if forecast is None or not (forecast.as_asked or forecast.break_even):
        return
    for each in forecast.break_even if forecast.as_asked else ():
        yield sentence(
            f"{phrasing.a_change(each.variable, each.change)} would leave {forecast.variable} unchanged"
            f"{_as_elasticity(each, forecast)}"
        )
    if forecast.turns_at and is_estimated(finding):
        turning = phrasing.a_change(next(iter(forecast.levers)), forecast.turns_at)
        yield f"The effect on {forecast.variable} changes direction at {turning}."


def _as_elasticity(point: BreakEven, forecast: Forecast) -> str:
    (lever, *others), expected = forecast.levers.values(), forecast.changes.get(point.variable)
    relative = not others and lever.unit == point.change.unit == PERCENT
    elasticity = (
        f": an elasticity of {point.change.value / lever.value:.2f}".replace("-", "−") if relative else ""
    )
    return elasticity + (f"; the model expects {expected}" if expected else "")


def _scenarios(forecast: Forecast) -> Iterator[Scenario]:
    lever = next(iter(forecast.levers))
    return (Scenario(change=f"{lever} {size}", estimate=outcome) for size, outcome in forecast.scenarios)


def _method(forecast: Forecast) -> str:
    chain = ", ".join(f"{name} {change}" for name, change in forecast.changes.items())
    if not any(edge.size and edge.size.kind is SizeKind.ELASTICITY for edge in forecast.edges):
        return f"The chain is: {chain}."
    constant = quantity(forecast.compounded.value, forecast.compounded.unit, signed=True)
    return (
        f"The chain is: {chain}. Elasticities are applied in their linear form (per cent times elasticity); "
        f"in the constant form, {forecast.variable} would be {constant}."
    )


def _moderators(edges: Sequence[Edge], citations: Citations) -> Iterator[Remark]:
    for edge in edges:
        for name in edge.moderators:
            yield Remark(text=f"The strength of {edge} depends on {name}.")
    conditional = [(edge, claim) for edge in edges for claim in edge.supporting if claim.condition]
    for edge, claim in conditional[:_MOST_CONDITIONS]:
        if words := citations.excerpt(claim.evidence, claim.condition):
            text = f"One source makes {edge} conditional: “{words}”."
            yield Remark(text=text, citations=citations.cite([claim.evidence]))
