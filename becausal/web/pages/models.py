"""Building, importing and looking at world models."""

from collections.abc import Callable, Sequence

from starlette.responses import Response

from becausal.graph.worldmodels_rows import edge_id, variable_id
from becausal.ingest.variables.service import list_variables
from becausal.reasoning.worldmodel import analysis, building, exchange, flags, loops, scope, versions
from becausal.reasoning.worldmodel.lookup import find_edge, find_variable
from becausal.reasoning.worldmodel.suggestions import is_pending
from becausal.schema.errors import BecausalError, CallerError
from becausal.schema.review import ModelFormat
from becausal.schema.worldmodel import Edge, Strength, WorldModel
from becausal.web.addresses import url
from becausal.web.drawing.models import MOST_EDGES, around, draw_model
from becausal.web.problems import told
from becausal.web.visit import Pages, Visit, download

pages = Pages()

_HINTS = 12
_SHOWN: dict[str, Callable[[Edge], bool]] = {
    "": lambda edge: True,
    "firm": lambda edge: edge.strength in (Strength.STRONG, Strength.MODERATE),
    "doubtful": lambda edge: edge.strength in (Strength.HYPOTHESIS, Strength.CONTESTED),
    "unreviewed": lambda edge: not edge.accepted,
}


@pages.get("/models")
def models(visit: Visit) -> Response:
    domains: dict[str, list[WorldModel]] = {}
    for header in visit.call(versions.list_models):
        domains.setdefault(header.domain, []).append(header)
    return visit.show("models.html", domains=domains, common=visit.call(list_variables, None, 0, _HINTS))


@pages.post("/models/build")
def build(visit: Visit) -> Response:
    form = visit.fields
    wanted = scope.scope_of(
        form.needed("domain"), form.lines("outcomes"), form.maybe("horizon"), form.lines("constraints")
    )
    return visit.follow(visit.call(building.start_build, wanted))


@pages.post("/models/import")
def import_file(visit: Visit) -> Response:
    form = visit.fields
    draft = visit.call(exchange.import_model, form.needed("domain"), *visit.upload(), form.read_options())
    return visit.go(url("model", draft.version), f"Imported as the draft {draft.version}.")


@pages.get("/model/{name}")
def model(visit: Visit) -> Response:
    found, query = visit.call(versions.get_model, visit.name), visit.fields
    focus = find_variable(found, query.text("focus")).name if query.text("focus") else None
    shown = query.text("show") if query.text("show") in _SHOWN else ""
    near = {edge.ends for edge in around(found.edges, focus)} if focus else None
    edges = [edge for edge in found.edges if _SHOWN[shown](edge) and (near is None or edge.ends in near)]

    def link(**selected: str) -> str:
        return url("model", found.version, focus=focus, show=shown, **selected)

    values = {"model": found, "edges": edges, "link": link, "focus": focus, "shown": shown}
    values |= _selection(visit, found, edges)
    if visit.wants_part:
        return visit.show("model/inspector.html", **values)
    drawn = edges
    if isinstance(chosen := values["edge"], Edge) and chosen not in drawn[:MOST_EDGES]:
        drawn = [chosen, *(edge for edge in drawn if edge is not chosen)]
    is_whole = not (focus or shown) and len(found.variables) <= MOST_EDGES
    also = [each.name for each in found.variables] if is_whole else [focus] if focus else []
    diagram = draw_model(found, drawn, link, also=also)
    return visit.show("model/graph.html", **values, diagram=diagram, siblings=_siblings(visit, found))


def _siblings(visit: Visit, model: WorldModel) -> list[WorldModel]:
    return visit.call(versions.list_models, model.domain)


def _selection(visit: Visit, model: WorldModel, edges: Sequence[Edge]) -> dict[str, object]:
    query, edge, variable, lost = visit.fields, None, None, None
    try:
        if query.text("cause"):
            edge = find_edge(model, query.text("cause"), query.text("effect"))
        elif query.text("variable"):
            variable = find_variable(model, query.text("variable"))
    except CallerError as error:
        lost = told(error)
    position = edges.index(edge) if edge in edges else -1
    return {
        "edge": edge,
        "variable": variable,
        "lost": lost,
        "position": position,
        "is_pending": is_pending,
        "flags": flags.flags_of(model),
        "loops": loops.loops(model.edges),
        "node_id": edge_id(model.version, edge.ends)
        if edge
        else variable and variable_id(model.version, variable.name),
    }


@pages.get("/model/{name}/paths")
def paths(visit: Visit) -> Response:
    found, query = visit.call(versions.get_outline, visit.name), visit.fields
    report, diagram, problem = None, None, None
    try:
        if query.text("cause") and query.text("effect"):
            report = visit.call(analysis.trace, found.version, (query.text("cause"), query.text("effect")))
    except CallerError as error:
        problem = told(error)
    if report and (every := (*report.paths, *report.feedback_paths)):
        edges = list({edge.ends: edge for path in every for edge in path.edges}.values())
        diagram = draw_model(found, edges, lambda **at: url("model", found.version, **at))
    try:
        levers = [] if report else visit.call(analysis.rank_levers, found.version)
    except BecausalError:
        # Ranking needs a plugin that the database may lack. The paths do not.
        levers = []
    values = {"report": report, "diagram": diagram, "problem": problem, "levers": levers}
    return visit.show("model/paths.html", model=found, siblings=_siblings(visit, found), **values)


@pages.get("/model/{name}/changes")
def changes(visit: Visit) -> Response:
    new = visit.call(versions.get_outline, visit.name)
    siblings = _siblings(visit, new)
    others = [each.version for each in siblings if each.version != new.version]
    since = visit.fields.maybe("since") or new.based_on or next(iter(others), None)
    values = {"model": new, "siblings": siblings, "others": others, "since": since}
    if since is None:
        return visit.show("model/changes.html", **values, changes=[], diagram=None)
    old, found = visit.call(versions.get_outline, since), visit.call(versions.compare, new.version, since)
    kinds = {change.subject: change.kind for change in found if change.part == "edge"}
    edges = {edge.ends: edge for edge in (*old.edges, *new.edges)}
    looks = {ends: kinds.get(f"{ends[0]} → {ends[1]}", "faint") for ends in edges}
    touched = {name for ends in edges if looks[ends] != "faint" for name in ends}
    drawn = sorted(
        (e for e in edges.values() if touched.issuperset(e.ends)), key=lambda e: looks[e.ends] == "faint"
    )

    def link(**at: str) -> str:
        is_kept = new.variable(at["variable"]) if "variable" in at else new.edge(at["cause"], at["effect"])
        return url("model", (new if is_kept else old).version, **at)

    diagram = draw_model(new, drawn, link, looks=looks) if drawn else None
    return visit.show("model/changes.html", **values, changes=found, diagram=diagram)


@pages.get("/model/{name}/history")
def history(visit: Visit) -> Response:
    found = visit.call(versions.get_outline, visit.name)
    reviews = visit.call(versions.list_history, found.domain)[::-1]
    shown = visit.paged(lambda skip, limit: reviews[skip : skip + limit])
    return visit.show("model/history.html", model=found, siblings=_siblings(visit, found), reviews=shown)


@pages.get("/model/{name}/file")
def file(visit: Visit) -> Response:
    kind = visit.fields.chosen("format", ModelFormat)
    suffix = "md" if kind is ModelFormat.MARKDOWN else kind
    return download(visit.call(exchange.export_model, visit.name, kind), f"{visit.name}.{suffix}")
