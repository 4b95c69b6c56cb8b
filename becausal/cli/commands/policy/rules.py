"""Adding, reading and checking."""

from pathlib import Path

import click

from becausal.cli.cases import case_option, facts_argument, read_case
from becausal.cli.files import encoded
from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import Json, Server, connect
from becausal.schema.errors import InvalidInput

EVERY = 100_000
_LARGEST_FILE = 400_000
_VERSION = """id name version current description addedBy addedAt reason text
  fields { name type } rules { name description require unless exceptions }"""
_POLICY = (
    f"query ($name: String!, $version: Int) {{ policy(name: $name, version: $version) {{ {_VERSION} }} }}"
)
_CHECK = """query ($policy: String!, $case: JSON!, $version: Int) {
  checkPolicy(policy: $policy, case: $case, version: $version) {
    policy version verdict approver missing rules { rule state explanation }
  }
}"""
version_option = click.option(
    "--version", type=click.IntRange(1, 10**6), help="By default, the one in force."
)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--reason", help="Why it changes.")
@json_option
def add(file: Path, reason: str | None, as_json: bool) -> None:
    """Put the policy in FILE in force, as a new policy or its next version. Rules are in CEL.

    \b
    name: discounts
    fields: {discount: number, industry: text}
    rules:
      - name: ceiling
        require: discount <= 0.10
        exceptions: reviewer    # or admin, or never
    """
    if file.stat().st_size > _LARGEST_FILE:
        raise InvalidInput(f"{file.name} is too large to be a policy; see `becausal policy add --help`.")
    mutation = f"""mutation ($content: Base64!, $reason: String) {{
      addPolicy(content: $content, reason: $reason) {{ {_VERSION} }}
    }}"""
    added = connect().call(mutation, content=encoded(file), reason=reason)
    if as_json:
        emit(added)
    else:
        show(f"Version {added['version']} of {plain(added['name'])} is in force.")


@click.command("list")
@click.argument("name", required=False)
@json_option
def list_policies(name: str | None, as_json: bool) -> None:
    """List the policies in force, or every version of NAME."""
    page = f"{{ nodes {{ {_VERSION} }} {PAGE_INFO} }}"
    every = f"query ($first: Int!, $after: String) {{ policies(first: $first, after: $after) {page} }}"
    history = f"""query ($policy: String!, $first: Int!, $after: String) {{
      policyHistory(policy: $policy, first: $first, after: $after) {page}
    }}"""
    found = pages(connect(), history, EVERY, policy=name) if name else pages(connect(), every, EVERY)
    if as_json:
        for version in found:
            emit(version)
        return
    rows = (
        [v["name"], v["version"], len(v["rules"]), v["added_at"][:10], v["added_by"], v["reason"]]
        for v in found
    )
    empty = "No policies yet; see `becausal policy add --help`."
    show_table(["Policy", "Version", "Rules", "Since", "By", "Reason"], rows, empty=empty)


@click.command("show")
@click.argument("name")
@version_option
@json_option
def show_policy(name: str, version: int | None, as_json: bool) -> None:
    """Print a policy, as the YAML that `policy add` reads."""
    found = connect().call(_POLICY, name=name, version=version)
    if as_json:
        emit(found)
    else:
        click.echo(found["text"], nl=False)


@click.command()
@click.argument("name")
@facts_argument
@case_option
@version_option
@json_option
def check(
    name: str, facts: tuple[str, ...], case_file: Path | None, version: int | None, as_json: bool
) -> None:
    """Say whether policy NAME allows a case. It exits 0 whatever the verdict."""
    server = connect()
    case = read_case(facts, case_file, text_fields(server, name, version))
    checked = server.call(_CHECK, policy=name, case=case, version=version)
    if as_json:
        emit(checked)
        return
    show(f"{_verdict(checked)} ({plain(checked['policy'])}, version {checked['version']}).", style="bold")
    show_table(
        ["Rule", "State", "Why"], ([r["rule"], r["state"], r["explanation"]] for r in checked["rules"])
    )
    if checked["missing"]:
        show(f"Not given, and could change the verdict: {', '.join(checked['missing'])}.")


def text_fields(server: Server, name: str, version: int | None = None) -> list[str]:
    fields = server.call(_POLICY, name=name, version=version)["fields"]
    return [field["name"] for field in fields if field["type"] == "text"]


def _verdict(checked: Json) -> str:
    if checked["verdict"] == "needs_approval":
        return f"Needs the approval of {'an admin' if checked['approver'] == 'admin' else 'a reviewer'}"
    return str(checked["verdict"]).capitalize()
