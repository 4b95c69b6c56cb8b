"""Puts estimates on a model's edges, as checks and as sizes. A size that a person gave is never touched."""

from collections.abc import Collection, Iterator

from becausal.schema.validation import EdgeEstimate, Validation
from becausal.schema.worldmodel import DataCheck, Edge, Ends, Size, SizeKind, WorldModel

_ESTIMATE = "regression"
_SIZE = "size"


def attach(model: WorldModel, report: Validation, ruled: Collection[Ends]) -> tuple[WorldModel, Validation]:
    """`ruled` are the edges that reviewers sized. What a table of this name said before is replaced."""
    edges = {edge.ends: _cleared(edge, report.table, edge.ends in ruled) for edge in model.edges}
    estimates = []
    for estimate in report.estimates:
        edge = edges[estimate.ends]
        own = edge.size if edge.ends in ruled or not _size_source(edge) else None
        unsized = _why_unsized(edge, estimate, own)
        checks = (*edge.checks, *_checks(estimate, report.table, own))
        if not unsized:
            finding = _gave(report.table, estimate.size)
            checks = (*checks, DataCheck(method=_SIZE, table=report.table, agrees=True, finding=finding))
        edges[edge.ends] = edge.model_copy(
            update={"checks": checks, "size": edge.size if unsized else estimate.size}
        )
        estimates.append(estimate.model_copy(update={"unsized": unsized}))
    return model.with_edges(edges.values()), report.model_copy(update={"estimates": tuple(estimates)})


def _gave(table: str, size: Size | None) -> str:
    return f"{table} gave it the size {size}"


def _size_source(edge: Edge) -> str | None:
    """The table that gave the edge the very size that it has."""
    return next(
        (check.table for check in edge.checks if check.finding == _gave(check.table, edge.size)), None
    )


def _cleared(edge: Edge, table: str, is_ruled: bool) -> Edge:
    size = None if _size_source(edge) == table and not is_ruled else edge.size
    checks = tuple(check for check in edge.checks if check.table != table)
    return edge.model_copy(update={"size": size, "checks": checks})


def _why_unsized(edge: Edge, estimate: EdgeEstimate, own: Size | None) -> str | None:
    if own:
        return f"it keeps the size that a person gave it, {own}"
    if not estimate.agrees:
        return "the data does not confirm the edge"
    if edge.sign is None:
        return f"it has no sign; set one (`model edge flip --sign {estimate.size.sign}`) and validate again"
    return None


def _checks(estimate: EdgeEstimate, table: str, own: Size | None) -> Iterator[DataCheck]:
    yield DataCheck(method=_ESTIMATE, table=table, agrees=estimate.agrees, finding=estimate.finding)
    if own and estimate.agrees and _is_at_odds(own, estimate.size):
        finding = f"its size is given as {own}, but the data puts it at {estimate.size}"
        yield DataCheck(method=_SIZE, table=table, agrees=False, finding=finding)


def _is_at_odds(own: Size, found: Size) -> bool:
    """Slopes in different units cannot be compared."""
    alike = own.kind is found.kind and (own.kind is SizeKind.ELASTICITY or own.unit == found.unit)
    return alike and (own.interval[1] < found.interval[0] or found.interval[1] < own.interval[0])
