"""Search, as every caller meets it."""

from collections.abc import Sequence

from becausal.graph.search import Scope
from becausal.reasoning.retrieval import router
from becausal.reasoning.retrieval.caching import cached
from becausal.reasoning.retrieval.navigation import Found, navigate
from becausal.reasoning.retrieval.pipelines import search_broadly
from becausal.reasoning.retrieval.references import Reference
from becausal.runtime.telemetry import span
from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput
from becausal.schema.retrieval import MOST_RESULTS, Bundle, Route, SearchRequest, SearchResult
from becausal.workspace import Workspace

LONGEST_QUERY = 4000

_LONG_DOCUMENT = 60
"""In sections and passages. A shorter document has too little outline to be worth navigating."""
_LEADS_FOR_A_PLACE = 10


def search(ws: Workspace, caller: Caller, request: SearchRequest) -> SearchResult:
    """Stores nothing: a caller that cites a result saves its evidence."""
    caller.require(Role.READER)
    request, notices = _checked(request)
    with span("search", top=request.top) as step:
        result, was_cached = cached(ws, request, lambda: _find(ws, request))
        step.note(route=result.route.value, results=len(result.bundles), cached=was_cached)
    return result.model_copy(update={"notices": (*notices, *result.notices)})


def _find(ws: Workspace, request: SearchRequest) -> SearchResult:
    scope, document = router.resolve(ws.db, request.filters)
    plan = router.plan(ws.db, request, scope, document)
    route, reason, found = _follow(ws, request, scope, plan)
    notices = tuple(dict.fromkeys([*plan.notices, *found.notices]))
    return SearchResult(route=route, reason=reason, bundles=found.bundles[: request.top], notices=notices)


def _checked(request: SearchRequest) -> tuple[SearchRequest, list[str]]:
    if not 1 <= request.top <= MOST_RESULTS:
        raise InvalidInput(f"`top` is {request.top}; give a number from 1 to {MOST_RESULTS}.")
    text = request.text.strip()
    if not text:
        raise InvalidInput("The text is empty; give some words to look for.")
    notices = (
        [f"Only the first {LONGEST_QUERY:,} characters were searched for."]
        if len(text) > LONGEST_QUERY
        else []
    )
    return request.model_copy(
        update={"text": text[:LONGEST_QUERY].encode("utf-8", "replace").decode()}
    ), notices


def _follow(
    ws: Workspace, request: SearchRequest, scope: Scope, plan: router.Plan
) -> tuple[Route, str, Found]:
    if plan.route is Route.NAVIGATE:
        each = [navigate(ws, request, d.version_id, plan.reference) for d in plan.documents]
        return Route.NAVIGATE, plan.reason, _merged(each)
    if plan.reference.place:
        return Route.BROAD_THEN_NAVIGATE, plan.reason, _find_place(ws, request, scope, plan.reference)
    results = search_broadly(ws, request, scope)
    bundles = [bundle for bundle, _ in results]
    if plan.route is Route.BROAD:
        return Route.BROAD, plan.reason, Found(bundles)
    if plan.route:
        return (
            plan.route,
            plan.reason,
            _deepened(ws, request, bundles, _versions(bundles)[: router.MOST_NAVIGATED]),
        )
    long = _versions(
        [bundle for bundle, parts in results[: router.MOST_NAVIGATED] if parts >= _LONG_DOCUMENT]
    )
    if long and "?" in request.text:
        reason = f"{plan.reason} It is a question, and its best matches lie in long documents."
        return Route.BROAD_THEN_NAVIGATE, reason, _deepened(ws, request, bundles, long)
    return Route.BROAD, plan.reason, Found(bundles)


def _versions(bundles: Sequence[Bundle]) -> list[str]:
    return list(dict.fromkeys(bundle.evidence.version_id for bundle in bundles))


def _merged(each: Sequence[Found]) -> Found:
    """Scores from different documents do not compare, so each gives its best in turn."""
    ranked = sorted(
        ((rank, b) for found in each for rank, b in enumerate(found.bundles)), key=lambda pair: pair[0]
    )
    return Found([bundle for _, bundle in ranked], [notice for found in each for notice in found.notices])


def _find_place(ws: Workspace, request: SearchRequest, scope: Scope, reference: Reference) -> Found:
    """That section or page in each of the best documents that has one, and then the other matches."""
    leads = request.model_copy(update={"top": max(request.top, _LEADS_FOR_A_PLACE)})
    bundles = [bundle for bundle, _ in search_broadly(ws, leads, scope)]
    each = [
        navigate(ws, request, version, reference) for version in _versions(bundles)[: router.MOST_NAVIGATED]
    ]
    placed = _merged([found for found in each if found.is_at_place])
    if not placed.bundles:
        return Found(
            bundles, [f"None of the best documents has {reference.place}; these are the nearest matches."]
        )
    taken = {bundle.evidence.id for bundle in placed.bundles}
    return Found([*placed.bundles, *(b for b in bundles if b.evidence.id not in taken)], placed.notices)


def _deepened(
    ws: Workspace, request: SearchRequest, bundles: Sequence[Bundle], versions: Sequence[str]
) -> Found:
    """Each document keeps the places that it won in the list, and navigation chooses what fills them."""
    each = {version: navigate(ws, request, version, Reference(request.text)) for version in versions}
    queues = {version: iter(found.bundles) for version, found in each.items()}
    filled = (next(queues[v], None) if (v := b.evidence.version_id) in queues else b for b in bundles)
    return Found(list(filter(None, filled)), [notice for found in each.values() for notice in found.notices])
