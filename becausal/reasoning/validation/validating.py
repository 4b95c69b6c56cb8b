"""Tests a model against a table, as a run."""

from functools import partial

from becausal.graph import worldmodels_reviews
from becausal.ingest.tables import read_table
from becausal.reasoning.validation.attaching import attach
from becausal.reasoning.validation.examination import examine
from becausal.reasoning.validation.readiness import chosen_model, require_extra
from becausal.reasoning.worldmodel.lookup import find_variable
from becausal.reasoning.worldmodel.review import revise
from becausal.reasoning.worldmodel.scope import checked_name
from becausal.reasoning.worldmodel.suggestions import is_pending
from becausal.schema.access import Caller, Role
from becausal.schema.base import content_hash, new_id
from becausal.schema.errors import CallerError, Conflict, InvalidInput
from becausal.schema.file_names import too_large
from becausal.schema.runs import Json, Run
from becausal.schema.validation import ColumnMatch, Validation, ValidationRequest
from becausal.schema.worldmodel import WorldModel
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Job, JobKind

_TIMEOUT_SECONDS = 30 * 60


class _Accepted(ValidationRequest):
    file: str
    """The hash under which the table waits for its run."""


def start_validation(ws: Workspace, caller: Caller, request: ValidationRequest, data: bytes) -> Run:
    caller.require(Role.CONTRIBUTOR)
    require_extra("dowhy", "causallearn")
    table = checked_name(request.table, "table's name")
    if problem := too_large(len(data), ws.settings.limits.file_mb):
        raise InvalidInput(f"{table}: {problem}")
    model = chosen_model(ws, request.model)
    columns = {find_variable(model, match.variable).name: match.column for match in request.columns}
    if len(columns) < len(request.columns):
        raise InvalidInput("A variable is given two columns; give it one.")
    accepted = _Accepted(
        model=model.version,
        table=table,
        columns=tuple(ColumnMatch(variable=name, column=column) for name, column in columns.items()),
        slopes=request.slopes,
        options=request.options,
        # A first line of its own keeps it apart from a document with the same bytes, so it can be deleted.
        file=ws.files.put(f"{new_id('table')}\n".encode() + data),
    )
    return runs.submit(ws, caller, VALIDATE, accepted)


def _validate(job: Job, request: _Accepted) -> Json:
    """The rows are kept only while a retry could use them."""
    try:
        found = job.step("testing the model", partial(_examined, job, request))
    except CallerError:
        job.ws.files.remove(request.file)
        raise
    job.ws.files.remove(request.file)
    report = Validation.model_validate(found["report"])
    if not report.estimates:
        return report.model_dump(mode="json")
    return job.step("attaching the results", partial(_attached, job, report, found["shape"]))


def _examined(job: Job, request: _Accepted) -> Json:
    model = chosen_model(job.ws, request.model)
    data = job.ws.files.get(request.file).partition(b"\n")[2]
    named = [match.column for match in request.columns if match.column]
    table = read_table(request.table, data, request.options, job.ws.settings.limits, named)
    report = examine(model, table, request, job.progress)
    return {"report": report.model_dump(mode="json"), "shape": _shape(model)}


def _attached(job: Job, report: Validation, shape: str) -> Json:
    told = report

    def change(model: WorldModel) -> WorldModel:
        nonlocal told
        if _shape(model) != shape:
            raise Conflict(f"The edges of {model.version} were changed during the test; validate it again.")
        rulings = worldmodels_reviews.standing_rulings(job.ws.db, model.domain)
        model, told = attach(model, report, {(r.cause or "", r.effect or "") for r in rulings if r.size})
        job.stop_if_superseded()
        return model

    draft = revise(job.ws, job.caller, report.version, "model.validate", change)
    return told.model_dump(mode="json") | {"version": draft.version}


def _shape(model: WorldModel) -> str:
    """All that an estimate rests on."""
    return content_hash(repr(sorted((str(e), e.delayed, is_pending(e)) for e in model.edges)))


VALIDATE = JobKind("model.validate", _Accepted, _validate, _TIMEOUT_SECONDS)
