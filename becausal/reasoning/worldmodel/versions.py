"""Reading models: by version, by domain, or as they stood on a date."""

import datetime as dt
from collections.abc import Sequence

from becausal.graph import worldmodels, worldmodels_reviews
from becausal.reasoning.worldmodel.diff import changes_between
from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.review import Change, Review
from becausal.schema.worldmodel import Edge, ModelStatus, WorldModel
from becausal.workspace import Workspace


def model_name(typed: str) -> str:
    return " ".join(typed.split()).casefold()


def find_header(
    ws: Workspace, name: str, as_of: dt.date | None = None, *, to_review: bool = False
) -> WorldModel:
    """A version; or for a domain its active version, or else its newest.

    `to_review` prefers a domain's newest version if that is still open.
    """
    name = model_name(name)
    found = worldmodels.headers(ws.db, name)
    if not found:
        raise NotFound(f"No model or domain is named {name[:80]!r}; see `becausal model list`.")
    if as_of:
        return _active_on(ws, name, found, as_of)
    if to_review and found[0].status.is_open:
        return found[0]
    return next((header for header in found if header.status is ModelStatus.ACTIVE), found[0])


def _active_on(ws: Workspace, domain: str, versions: Sequence[WorldModel], day: dt.date) -> WorldModel:
    if versions[0].domain != domain:
        raise InvalidInput(f"A date goes with a domain, not a version; ask for {versions[0].domain!r}.")
    version = worldmodels_reviews.active_at(ws.db, _end_of(day)).get(domain)
    if header := next((header for header in versions if header.version == version), None):
        return header
    raise NotFound(f"{domain} had no approved model on {day}; see `becausal model history {domain}`.")


def _end_of(day: dt.date) -> dt.datetime:
    return day if isinstance(day, dt.datetime) else dt.datetime.combine(day, dt.time.max, dt.UTC)


def get_model(ws: Workspace, caller: Caller, name: str, as_of: dt.date | None = None) -> WorldModel:
    """With every claim and quote."""
    caller.require(Role.READER)
    return worldmodels.in_full(ws.db, find_header(ws, name, as_of))


def get_outline(ws: Workspace, caller: Caller, name: str, as_of: dt.date | None = None) -> WorldModel:
    """Its variables and edges, without claims."""
    caller.require(Role.READER)
    return worldmodels.outline(ws.db, find_header(ws, name, as_of))


def active_models(ws: Workspace, caller: Caller, as_of: dt.date | None = None) -> list[WorldModel]:
    """The outline of each domain's active version."""
    caller.require(Role.READER)
    if as_of is None:
        headers = worldmodels.headers(ws.db, status=ModelStatus.ACTIVE)
    else:
        then = worldmodels_reviews.active_at(ws.db, _end_of(as_of))
        headers = [
            header for header in worldmodels.headers(ws.db) if then.get(header.domain) == header.version
        ]
    return [worldmodels.outline(ws.db, header) for header in headers]


def with_claims(ws: Workspace, model: WorldModel, edges: Sequence[Edge]) -> list[Edge]:
    """These edges of an outline, with their claims as they now stand."""
    return worldmodels.with_claims(ws.db, model.version, edges)


def list_models(ws: Workspace, caller: Caller, domain: str | None = None) -> list[WorldModel]:
    """Headers only."""
    caller.require(Role.READER)
    return worldmodels.headers(ws.db, domain and find_header(ws, domain).domain)


def list_history(ws: Workspace, caller: Caller, name: str) -> list[Review]:
    """Of a domain, or of one version."""
    caller.require(Role.READER)
    header = find_header(ws, name)
    reviews = worldmodels_reviews.history(ws.db, header.domain)
    return [review for review in reviews if model_name(name) in (header.domain, review.version)]


def compare(ws: Workspace, caller: Caller, name: str, since: str | None = None) -> list[Change]:
    """What a version changed, in `since` or else in the version that it is based on."""
    caller.require(Role.READER)
    header = find_header(ws, name, to_review=True)
    if (earlier := since or header.based_on) is None:
        raise InvalidInput(f"{header.version} is based on no other version; name two versions to compare.")
    return changes_between(get_model(ws, caller, earlier), worldmodels.in_full(ws.db, header))
