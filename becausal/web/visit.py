"""What every page is handed, and how a module declares its pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Concatenate, Generic, ParamSpec, TypeVar
from urllib.parse import quote, urlencode

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from becausal.ingest.service import store_files
from becausal.reasoning.exploring.service import get_nodes
from becausal.schema.access import Caller, Role
from becausal.schema.exploring import Record
from becausal.schema.ingest import StoredFile
from becausal.schema.runs import Run
from becausal.web import addresses
from becausal.web.fields import Fields, name_of
from becausal.web.rendering import render
from becausal.workspace import Workspace, sessions

P = ParamSpec("P")
T = TypeVar("T")

ROWS = 50


@dataclass(frozen=True)
class Slice(Generic[T]):
    """One page of a long list."""

    items: Sequence[T]
    earlier: str | None
    later: str | None


def is_scripted(request: Request) -> bool:
    """Our script sends forms itself, so that a refusal is shown beside what was typed."""
    return request.headers.get("accept") == "application/json"


def redirect(request: Request, address: str) -> Response:
    return JSONResponse({"location": address}) if is_scripted(request) else RedirectResponse(address, 303)


@dataclass(frozen=True)
class Visit:
    ws: Workspace
    session: sessions.Session
    request: Request
    fields: Fields
    """The form that was posted, or else the address's query."""

    def call(
        self, service: Callable[Concatenate[Workspace, Caller, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return service(self.ws, self.session.caller, *args, **kwargs)

    def may(self, role: str) -> bool:
        """Only decides which buttons to show. The services refuse for themselves."""
        return self.session.caller.role.includes(Role(role))

    @property
    def name(self) -> str:
        """Of the object that the address names."""
        return str(self.request.path_params["name"])

    @property
    def wants_part(self) -> bool:
        """The script asks for the part of a page that changes."""
        return "becausal-part" in self.request.headers

    def here(self, **changes: object) -> str:
        query = {**self.request.query_params, **changes}
        given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
        return quote(self.request.scope["path"]) + (f"?{given}" if given else "")

    def paged(self, fetch: Callable[[int, int], Sequence[T]]) -> Slice[T]:
        """`fetch` takes how many to skip, and a limit."""
        page = self.fields.whole("page") or 1
        found = fetch((page - 1) * ROWS, ROWS + 1)
        earlier = self.here(page=page - 1) if page > 1 else None
        return Slice(found[:ROWS], earlier, self.here(page=page + 1) if len(found) > ROWS else None)

    def records(self, ids: Iterable[str]) -> list[Record]:
        """Names for ids of any kind."""
        wanted = list(ids)
        found = self.call(get_nodes, wanted) if wanted else {}
        return [found[each] for each in wanted if each in found]

    def upload(self) -> tuple[str, bytes]:
        return self.fields.file(self.ws.settings.limits.file_mb)

    def store(self, upload: UploadFile) -> StoredFile:
        [file_hash] = self.call(store_files, [upload.file.read()])
        return StoredFile(name=name_of(upload), hash=file_hash)

    def show(self, template: str, /, **values: object) -> Response:
        notice = None if self.wants_part else sessions.take_notice(self.ws, self.session)
        return render(template, {"visit": self, "notice": notice, **values})

    def go(self, address: str, notice: str | None = None) -> Response:
        if notice:
            sessions.leave_notice(self.ws, self.session, notice)
        return redirect(self.request, address)

    def back(self, notice: str | None = None) -> Response:
        """To the page that the form was on."""
        return self.go(addresses.local(self.fields.maybe("from_page")), notice)

    def follow(self, run: Run, notice: str | None = None) -> Response:
        """Watch a run, and then go on to what it made."""
        return self.go(addresses.url("run", run.id, follow=1), notice)


def download(content: bytes | str, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, 200, {"Content-Disposition": disposition}, "application/octet-stream")


Page = Callable[[Visit], Response]


@dataclass
class Pages:
    routes: list[tuple[str, str, Page]] = field(default_factory=list)

    def get(self, path: str) -> Callable[[Page], Page]:
        return self._adding("GET", path)

    def post(self, path: str) -> Callable[[Page], Page]:
        return self._adding("POST", path)

    def _adding(self, method: str, path: str) -> Callable[[Page], Page]:
        def add(page: Page) -> Page:
            self.routes.append((method, path, page))
            return page

        return add
