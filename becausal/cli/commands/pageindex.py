import click

from becausal.cli.output import emit, json_option, plain, show
from becausal.schema.errors import Unavailable
from becausal.schema.retrieval import PageIndexSettings


@click.group("pageindex")
def command() -> None:
    """Sign in to the PageIndex service, which can supply the outlines of PDFs."""


@command.command()
@json_option
def login(as_json: bool) -> None:
    """Sign in with OAuth in a browser. Run it as the user, and on the machine, that runs the server."""
    import anyio
    from mcp.client.oauth import BrowserAuth, FileOAuthStore, OAuthError

    settings = PageIndexSettings()
    browser = BrowserAuth("Becausal", store=FileOAuthStore(settings.login_folder, encryption_key=None))
    try:
        anyio.run(browser.for_server(settings.url).authorize)
    except OAuthError as error:
        raise Unavailable(
            f"The sign-in failed ({error}); check BECAUSAL_PAGEINDEX_URL and try again."
        ) from error
    if as_json:
        emit({"url": settings.url})
    else:
        show(f"Signed in to {plain(settings.url)}. Set BECAUSAL_OUTLINES=pageindex-mcp to use it.")
