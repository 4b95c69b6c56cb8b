"""Imports a model from a file, and exports one."""

import datetime as dt

from becausal.graph import worldmodels
from becausal.ingest.decoding.faults import Unreadable, require_fair_size
from becausal.ingest.decoding.text import decode_text
from becausal.ingest.tables import read_table
from becausal.reasoning.worldmodel.formats import dagitty, document, dot, graphml, picture, report, table
from becausal.reasoning.worldmodel.formats.sketch import Sketch, model_from, sketch_of
from becausal.reasoning.worldmodel.scope import checked_domain
from becausal.reasoning.worldmodel.versions import find_header, get_model
from becausal.schema.access import Caller, Role
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits
from becausal.schema.review import ModelFormat
from becausal.schema.worldmodel import ModelStatus, WorldModel
from becausal.workspace import Workspace

_TEXT_READERS = {
    ModelFormat.JSON: document.read,
    ModelFormat.DOT: dot.read,
    ModelFormat.DAGITTY: dagitty.read,
}
_SKETCH_WRITERS = {
    ModelFormat.CSV: table.write,
    ModelFormat.DOT: dot.write,
    ModelFormat.GRAPHML: graphml.write,
    ModelFormat.DAGITTY: dagitty.write,
}


def import_model(
    ws: Workspace, caller: Caller, domain: str, name: str, data: bytes, options: ReadOptions
) -> WorldModel:
    """The file becomes the domain's next draft, whole: no ruling is applied to it, and no name is merged."""
    caller.require(Role.CONTRIBUTOR)
    model = read_model(checked_domain(domain), name, data, options, ws.settings.limits)
    active = worldmodels.headers(ws.db, model.domain, ModelStatus.ACTIVE)
    model = model.model_copy(update={"based_on": active[0].version if active else None})
    version = ws.change(caller, "model.import", lambda tx: worldmodels.create(tx, model))
    return find_header(ws, version)


def export_model(
    ws: Workspace, caller: Caller, name: str, file_format: ModelFormat, as_of: dt.date | None = None
) -> bytes:
    return write_model(get_model(ws, caller, name, as_of), file_format)


def read_model(domain: str, name: str, data: bytes, options: ReadOptions, limits: Limits) -> WorldModel:
    file_format = (
        ModelFormat.DAGITTY if data.lstrip()[:4] in (b"dag ", b"dag{") else ModelFormat.of_file(name)
    )
    if file_format not in _SKETCH_WRITERS.keys() | _TEXT_READERS.keys():
        raise InvalidInput(
            f"{name}: a model is read from .csv, .xlsx, .json, .dot, .graphml or .dagitty; rename it."
        )
    try:
        require_fair_size(data, limits)
        if file_format is ModelFormat.CSV:
            sketch = table.read(read_table(name, data, options, limits, table.SIDES))
        else:
            sketch = _sketch(file_format, data, options)
        return model_from(sketch, domain).model_copy(update={"engine": f"{file_format} import"})
    except (InvalidInput, Unreadable) as fault:
        raise InvalidInput(str(fault) if str(fault).startswith(name) else f"{name}: {fault}") from None


def _sketch(file_format: ModelFormat, data: bytes, options: ReadOptions) -> Sketch:
    if file_format is ModelFormat.GRAPHML:
        return graphml.read(data)
    return _TEXT_READERS[file_format](decode_text(data, options.encoding))


def write_model(model: WorldModel, file_format: ModelFormat) -> bytes:
    if file_format in (ModelFormat.SVG, ModelFormat.PNG):
        return picture.draw(model, file_format.value)
    if file_format in _SKETCH_WRITERS:
        return _SKETCH_WRITERS[file_format](sketch_of(model)).encode()
    return (document.write(model) if file_format is ModelFormat.JSON else report.write(model)).encode()
