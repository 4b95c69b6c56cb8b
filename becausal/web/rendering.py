"""Turns a template into a response."""

from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from becausal.web import addresses, assets, wording


def render(template: str, values: Mapping[str, object], status: int = 200) -> HTMLResponse:
    environment = _environment()
    ui = environment.get_template("parts/ui.html").make_module({"visit": values.get("visit")})
    page = environment.get_template(template).render({"visit": None, "notice": None, "ui": ui, **values})
    return HTMLResponse(page.encode("utf-8", "replace"), status)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("becausal.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update({each.__name__: each for each in wording.FILTERS})
    environment.globals.update(url=addresses.url, quote_url=addresses.quote_url, static=assets.address())
    return environment
