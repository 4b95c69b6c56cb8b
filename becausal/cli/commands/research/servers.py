import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.server import connect

_SERVER = "id name url allowed secretEnv"
_ADD = f"""mutation ($name: String!, $url: String!, $allowed: [String!]!, $secretEnv: String) {{
  addToolServer(name: $name, url: $url, allowed: $allowed, secretEnv: $secretEnv) {{
    server {{ {_SERVER} }} offers {{ name description }}
  }}
}}"""


@click.group("server")
def command() -> None:
    """Register the MCP servers that research may call. Needs admin."""


@command.command()
@click.argument("name")
@click.argument("url")
@click.option(
    "--allow", multiple=True, metavar="TOOL", help="A tool that may be called. Allow only those that read."
)
@click.option("--secret-env", help="The BECAUSAL_SOURCE_… variable that holds its token.")
@json_option
def add(name: str, url: str, allow: tuple[str, ...], secret_env: str | None, as_json: bool) -> None:
    """Register a server, or change one, and list its tools."""
    added = connect().call(_ADD, name=name, url=url, allowed=allow, secretEnv=secret_env)
    if as_json:
        emit(added["server"] | {"offers": added["offers"]})
        return
    rows = (
        [tool["name"], "yes" if tool["name"] in allow else "no", tool["description"]]
        for tool in added["offers"]
    )
    show_table(["Tool", "Allowed", "Description"], rows)
    show(
        plain(
            f"Registered {name}."
            + ("" if allow else " No tool is allowed yet; repeat this with --allow TOOL.")
        )
    )


@command.command("list")
@json_option
def list_servers(as_json: bool) -> None:
    """List the registered servers."""
    found = connect().call(f"{{ toolServers {{ {_SERVER} }} }}")
    if as_json:
        for server in found:
            emit(server)
    else:
        rows = ([server["name"], server["url"], ", ".join(server["allowed"])] for server in found)
        show_table(
            ["Server", "Address", "Allowed tools"],
            rows,
            empty="None is registered; see `becausal research server add`.",
        )


@command.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Stop calling a server. What it returned stays, as documents."""
    removed = connect().call("mutation ($name: String!) { removeToolServer(name: $name) }", name=name)
    if as_json:
        emit({"id": removed, "name": name})
    else:
        show(plain(f"Removed {name}."))
