"""What must be there before either run is accepted: the extra, and a model."""

from importlib.metadata import version
from importlib.util import find_spec

from becausal.graph import worldmodels
from becausal.reasoning.worldmodel.versions import find_header
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.worldmodel import WorldModel
from becausal.workspace import Workspace


def require_extra(*modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InvalidInput(
            "This needs the pywhy extra on the server; run `pip install 'becausal[pywhy]'` there "
            "(Python 3.11 or 3.12), then restart it with `becausal down`."
        )


def engine_of(*libraries: str) -> str:
    return ", ".join(f"{library} {version(library)}" for library in libraries)


def chosen_model(ws: Workspace, name: str | None) -> WorldModel:
    """The outline of a version, or of a domain's newest draft or else its active version."""
    return worldmodels.outline(ws.db, find_header(ws, name or _only_domain(ws), to_review=True))


def _only_domain(ws: Workspace) -> str:
    domains = sorted({header.domain for header in worldmodels.headers(ws.db)})
    if not domains:
        raise NotFound("There is no model yet; make one with `becausal model build` or `model import`.")
    if len(domains) > 1:
        raise InvalidInput(f"Name the model as well; the domains are {', '.join(domains[:20])}.")
    return domains[0]
