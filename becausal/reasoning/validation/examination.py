"""All that one table has to say of one model. It reads and writes nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from becausal.ingest.tables import Table
from becausal.reasoning.validation.columns import match_columns
from becausal.reasoning.validation.discovery import MOST_VARIABLES, discover
from becausal.reasoning.validation.effects import Estimator
from becausal.reasoning.validation.independence import check_independencies
from becausal.reasoning.validation.measuring import Measurer
from becausal.reasoning.validation.readiness import engine_of
from becausal.reasoning.validation.sample import LEAST_ROWS, Untestable
from becausal.reasoning.validation.structure import Structure
from becausal.runtime.telemetry import span
from becausal.schema.errors import InvalidInput
from becausal.schema.validation import ColumnMatch, EdgeEstimate, UntestedEdge, Validation, ValidationRequest
from becausal.schema.worldmodel import Edge, WorldModel

MOST_COLUMNS = 100

Progress = Callable[[str, int | None, int | None], None]


def examine(model: WorldModel, table: Table, request: ValidationRequest, progress: Progress) -> Validation:
    columns = match_columns(model.variables, table, request.columns)
    _require_enough(model, table, columns)
    measurer = Measurer(table, set(columns.values()))
    sample = measurer.sample(model, columns)
    structure = Structure(model, sample.measures.keys())
    with span("test independencies"):
        tick = partial(progress, "testing independencies", None, None)
        independencies, passed_over = check_independencies(sample, structure, tick)
    violated = [test for test in independencies if test.violated]
    with span("estimate effects"):
        results = list(
            _estimates(Estimator(sample, structure, violated, request.slopes), model.edges, progress)
        )
    with span("search for edges"):
        discovered = discover(
            sample, structure, violated, partial(progress, "searching for edges", None, None)
        )
    estimates = tuple(result for result in results if isinstance(result, EdgeEstimate))
    is_crowded = bool(violated) and len(structure.testable) > MOST_VARIABLES
    return Validation(
        version=model.version,
        table=table.name,
        engine=engine_of("dowhy", "causal-learn"),
        rows=len(table),
        columns=tuple(ColumnMatch(variable=name, column=column) for name, column in columns.items()),
        unmatched_variables=tuple(v.name for v in model.variables if v.name not in columns),
        unmatched_columns=tuple(
            c for c in table.columns if c not in {*columns.values(), measurer.date_column}
        ),
        independencies=tuple(independencies),
        estimates=estimates,
        untested=tuple(result for result in results if isinstance(result, UntestedEdge)),
        discovered=tuple(discovered),
        notes=(*table.notes, *measurer.notes, *_limits_met(estimates, passed_over, is_crowded)),
    )


def _require_enough(model: WorldModel, table: Table, columns: Mapping[str, str]) -> None:
    if len(columns) < 2:
        names = [variable.name for variable in model.variables]
        raise InvalidInput(
            f"{table.name} has a column for {'only one' if columns else 'none'} of the variables of "
            f"{model.version} ({_some(names)}); pair them with its own ({_some(table.columns)}) "
            "by --column VARIABLE=COLUMN."
        )
    if len(columns) > MOST_COLUMNS:
        raise InvalidInput(
            f"{table.name} has columns for {len(columns)} variables; give at most {MOST_COLUMNS} at a time."
        )
    if len(table) < LEAST_ROWS:
        raise InvalidInput(f"{table.name} has too few rows ({len(table)}); give at least {LEAST_ROWS}.")


def _some(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:12]) + ", …" * (len(names) > 12)


def _estimates(
    estimator: Estimator, edges: Sequence[Edge], progress: Progress
) -> Iterator[EdgeEstimate | UntestedEdge]:
    for done, edge in enumerate(edges):
        progress("estimating effects", done, len(edges))
        try:
            yield estimator.estimate(edge)
        except Untestable as reason:
            yield UntestedEdge(cause=edge.cause, effect=edge.effect, reason=str(reason))


def _limits_met(estimates: Sequence[EdgeEstimate], passed_over: int, is_crowded: bool) -> Iterator[str]:
    if passed_over:
        yield f"{passed_over:,} implied independencies had too few rows, or too little variation, to test."
    if is_crowded:
        yield f"The search for edges covered {MOST_VARIABLES} variables, the plainest violations first."
    sized = [estimate for estimate in estimates if estimate.agrees]
    if any(a.effect == b.cause and a.size.kind is not b.size.kind for a in sized for b in sized):
        yield "An answer cannot chain a slope with an elasticity; --slopes gives slopes throughout."
