"""becausal open"""

import os
import sys
import webbrowser
from urllib.parse import urlencode, urlsplit

import click
import httpx

from becausal.cli import output
from becausal.cli.naming import node_id_of
from becausal.cli.server import address, connect
from becausal.schema.errors import InvalidInput, Unavailable, error_from

_LOOPBACK = {"127.0.0.1", "localhost", "::1"}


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
    url, token = address()
    url = url.rstrip("/")
    if not url.startswith(("http://", "https://")):
        raise InvalidInput(f"{url!r} is not an address; it should start with http:// or https://.")
    try:
        reply = httpx.post(
            f"{url}/sign-in/codes",
            headers={"Authorization": f"Bearer {token}", "Accept": "application/json"},
            trust_env=urlsplit(url).hostname not in _LOOPBACK,
            timeout=60,
        ).json()
    except (httpx.TransportError, ValueError) as error:
        raise Unavailable(f"{url} is not answering; try again, or run `becausal doctor`.") from error
    if "sign_in_code" not in reply:
        raise error_from(reply.get("code"), reply.get("error", f"{url} serves no pages; check the address."))
    query = {"code": reply["sign_in_code"]} | ({} if page == "/" else {"next": page})
    return f"{url}/sign-in?{urlencode(query)}"


def _has_screen() -> bool:
    """Over SSH a text browser would take the terminal, and use the link up."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
