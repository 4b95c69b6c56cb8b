import click

from becausal.cli.decisions import REF, standing, with_own_ids
from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

_LIST = f"""query ($first: Int!, $after: String) {{
  reversals(first: $first, after: $after) {{ nodes {{ earlier {REF} later {REF} reason }} {PAGE_INFO} }}
}}"""
_RULE = f"""mutation ($earlier: ID!, $later: ID!, $confirmed: Boolean!) {{
  ruleOnReversal(earlier: $earlier, later: $later, confirmed: $confirmed) {{
    id key status supersededBy {REF} possiblySupersededBy {REF}
  }}
}}"""


@click.command("reversals")
@json_option
def list_(as_json: bool) -> None:
    """List the decisions that a later one seems to reverse, though nobody said so."""
    found = [
        each | {end: with_own_ids(each[end]) for end in ("earlier", "later")}
        for each in pages(connect(), _LIST)
    ]
    if as_json:
        for each in found:
            emit(each)
        return
    rows = ([each["earlier"]["id"], each["later"]["id"], each["reason"]] for each in found)
    show_table(["Possibly superseded", "By", "Why"], rows, empty="Nothing is flagged.")
    if found:
        note("Rule on each with `becausal decision confirm EARLIER LATER`, or `dismiss`.")


@click.command("confirm")
@click.argument("earlier")
@click.argument("later")
@json_option
def confirm(earlier: str, later: str, as_json: bool) -> None:
    """Confirm that LATER reverses EARLIER, which becomes superseded."""
    _rule(earlier, later, as_json, confirmed=True)


@click.command("dismiss")
@click.argument("earlier")
@click.argument("later")
@json_option
def dismiss(earlier: str, later: str, as_json: bool) -> None:
    """Rule that LATER leaves EARLIER standing. The pair is not flagged again."""
    _rule(earlier, later, as_json, confirmed=False)


def _rule(earlier: str, later: str, as_json: bool, *, confirmed: bool) -> None:
    ruled = with_own_ids(connect().call(_RULE, earlier=earlier, later=later, confirmed=confirmed))
    if as_json:
        emit(ruled)
    else:
        show(plain(f"{ruled['id']} is {standing(ruled)}."))
