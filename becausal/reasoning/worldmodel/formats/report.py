"""The review package's text: what to check first, then every variable and edge."""

from collections.abc import Iterable, Iterator, Sequence

from becausal.reasoning.worldmodel.flags import flags_of, next_steps
from becausal.schema.evidence import Evidence
from becausal.schema.review import FlagKind
from becausal.schema.wording import escaped
from becausal.schema.worldmodel import Edge, ModelVariable, WorldModel

_QUOTES_A_SIDE = 3


def write(model: WorldModel) -> str:
    flags = flags_of(model)
    # Each edge shows its own strength, so a list of the weak ones would only bury the other flags.
    notable = [flag.message for flag in flags if flag.kind is not FlagKind.WEAK]
    left_out = (f"{each.count}, as {each.reason}: {'; '.join(each.examples)}" for each in model.left_out)
    blocks = [
        f"# {escaped(model.version)} ({model.status})",
        _bullets(_summary(model)),
        *_section("Next steps", "\n".join(f"- {step}" for step in next_steps(model, flags))),
        *_section("Flags", _bullets(notable)),
        *_section("Variables", _variables(model.variables)),
        *_section("Edges, in the order to review them", "\n\n".join(map(_edge, model.edges))),
        *_section("Left out", _bullets(left_out)),
    ]
    return "\n\n".join(blocks) + "\n"


def _summary(model: WorldModel) -> Iterator[str]:
    yield f"{len(model.variables)} variables and {len(model.edges)} edges, made by {model.engine}"
    yield f"Outcomes: {', '.join(model.scope.outcomes) or 'none marked'}"
    if model.scope.horizon:
        yield f"Horizon: {model.scope.horizon}"
    yield from (f"Constraint: {constraint.text}" for constraint in model.scope.constraints)
    yield from (f"Identity: {identity}" for identity in model.identities)


def _variables(variables: Sequence[ModelVariable]) -> str:
    def row(variable: ModelVariable) -> Iterable[str]:
        roles = (
            "outcome" * variable.is_outcome,
            "lever" * variable.controllable,
            variable.good and f"{variable.good} is good",
        )
        definition = variable.definition or _quote(variable.defined_in)
        source = variable.data_source or _quote(variable.measured_in)
        cells = (
            variable.name,
            ", ".join(filter(None, roles)),
            variable.type,
            variable.measurement,
            definition,
            source,
        )
        return map(escaped, cells)

    head = [("Name", "Role", "Type", "Measurement", "Definition", "Data source"), ("---",) * 6]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (*head, *map(row, variables)))


def _edge(edge: Edge) -> str:
    dates = f", {edge.first_evidence} to {edge.last_evidence}" if edge.first_evidence else ""
    facts = [
        f"{edge.strength}, confidence {edge.confidence:.2f}, independent sources: {edge.sources}{dates}",
        edge.mechanism and f"Mechanism: {edge.mechanism}",
        edge.size and f"Size: {edge.size}",
        edge.delay_days and f"Delay: {edge.delay_days:g} days",
        *(f"Assumes: {assumption}" for assumption in edge.stated_assumptions),
        *(f"Data ({check.method}, {check.table}): {check.finding}" for check in edge.checks),
        *(f"For: {_quote(claim.evidence)}" for claim in edge.supporting[:_QUOTES_A_SIDE]),
        *(f"Against: {_quote(claim.evidence)}" for claim in edge.opposing[:_QUOTES_A_SIDE]),
    ]
    known = (fact for fact in facts if isinstance(fact, str))
    return f"### {escaped(str(edge))}\n\n{_bullets(known)}"


def _quote(evidence: Evidence | None) -> str:
    if evidence is None:
        return ""
    place = (evidence.document, evidence.page and f"p. {evidence.page}", evidence.section, evidence.date)
    words = f"“{evidence.quote}”" if evidence.quote else "(erased)"
    return f"{words} ({', '.join(str(part) for part in place if part)})"


def _section(title: str, body: str) -> list[str]:
    return [f"## {title}", body] if body else []


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)
