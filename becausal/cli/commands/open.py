"""becausal open"""

import os
import sys
import webbrowser
from urllib.parse import urlencode

import click
import httpx

from becausal.cli import output
from becausal.cli.naming import node_id_of
from becausal.cli.server import address, connect
from becausal.client._graphql import Endpoint
from becausal.schema.errors import Unavailable, error_from


@click.command("open")
@click.argument("name", metavar="[ID]", required=False)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@output.json_option
def command(name: str | None, no_browser: bool, as_json: bool) -> None:
    """Open the pages in your browser, signed in.

    The link works once, within 15 minutes. With the id of a model, an answer or any other object, it leads to
    that object's page.
    """
    link = sign_in_link(f"/object?{urlencode({'id': node_id_of(connect(), name)})}" if name else "/")
    if as_json:
        output.emit({"url": link})
        return
    output.show(link)
    opened = not no_browser and _has_screen() and webbrowser.open(link)
    output.note(f"{'Opened in your browser' if opened else 'Open it in a browser'}. It signs you in once.")


def sign_in_link(page: str = "/") -> str:
    endpoint = Endpoint(*address(), timeout=60)
    url = endpoint.url
    with endpoint.reaching("/sign-in/codes") as codes, httpx.Client(**endpoint.options) as http:
        response = http.post(codes, headers={"Accept": "application/json"})
    try:
        reply = response.json()
    except ValueError as error:
        raise Unavailable(f"{url} is not answering; try again, or run `becausal doctor`.") from error
    if "sign_in_code" not in reply:
        raise error_from(reply.get("code"), reply.get("error", f"{url} serves no pages; check the address."))
    query = {"code": reply["sign_in_code"]} | ({} if page == "/" else {"next": page})
    return f"{url}/sign-in?{urlencode(query)}"


def _has_screen() -> bool:
    """Over SSH a text browser would take the terminal, and use the link up."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
