"""Reports and alerts."""

import click

from becausal.cli.commands.policy.proposals import RESULTS
from becausal.cli.commands.policy.rules import EVERY
from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import Json, connect
from becausal.schema.wording import counted

_PERIOD = f"""{{ start decisions exceptions exceptionRate breaches approvals medianApprovalHours
  slowestApprovalHours quality results {RESULTS} }}"""
_REPORT = f"""query ($policy: String!, $by: PeriodLength!) {{
  policyReport(policy: $policy, by: $by) {{
    policy by pendingApprovals notices total {_PERIOD} periods {_PERIOD}
    deviations {{ kind measure text since rising pValue decisions }}
  }}
}}"""
_ALERT = "id policy kind measure text since rising raisedAt endedAt acknowledgedBy acknowledgedAt"


@click.command()
@click.argument("name")
@click.option("--by", type=click.Choice(["day", "week", "month"]), default="month", show_default=True)
@json_option
def report(name: str, by: str, as_json: bool) -> None:
    """Exception rate, approval time, outcome quality, drift and anomalies of policy NAME."""
    found = connect().call(_REPORT, policy=name, by=by)
    if as_json:
        emit(found)
        return
    if not found["periods"]:
        show("No decision or approval names this policy yet.")
        return
    rows = [*(_row(period["start"], period) for period in found["periods"]), _row("All", found["total"])]
    columns = ["Decisions", "Exceptions", "Breaches", "Approvals", "Median wait", "Outcome quality"]
    show_table([by.capitalize(), *columns], rows)
    show("")
    for deviation in found["deviations"]:
        show(f"{deviation['kind'].capitalize()}: {plain(deviation['text'])}")
    if not found["deviations"]:
        show("No drift or anomaly stands out.")
    if pending := found["pending_approvals"]:
        show(f"{counted(pending, 'approval')} pending; see `becausal approval list`.")
    for notice in found["notices"]:
        note(notice)


@click.command()
@click.argument("name", required=False)
@click.option("--all", "every", is_flag=True, help="Also those acknowledged or ended.")
@json_option
def alerts(name: str | None, every: bool, as_json: bool) -> None:
    """List open alerts of drift and anomalies, for every policy or for NAME."""
    query = f"""query ($policy: String, $open: Boolean!, $first: Int!, $after: String) {{
      policyAlerts(policy: $policy, openOnly: $open, first: $first, after: $after) {{
        nodes {{ {_ALERT} }} {PAGE_INFO}
      }}
    }}"""
    found = pages(connect(), query, EVERY, policy=name, open=not every)
    if as_json:
        for alert in found:
            emit(alert)
        return
    rows = ([a["id"], a["policy"], a["kind"], _state(a), a["text"]] for a in found)
    show_table(["Id", "Policy", "Kind", "State", "What"], rows, empty="No alerts.")


@click.command()
@click.argument("alert")
@json_option
def acknowledge(alert: str, as_json: bool) -> None:
    """Mark an alert as seen."""
    seen = connect().call(
        f"mutation ($id: ID!) {{ acknowledgePolicyAlert(id: $id) {{ {_ALERT} }} }}", id=alert
    )
    if as_json:
        emit(seen)
    else:
        show(f"Acknowledged by {plain(seen['acknowledged_by'])}.")


def _state(alert: Json) -> str:
    return "ended" if alert["ended_at"] else "acknowledged" if alert["acknowledged_at"] else "open"


def _row(label: str, period: Json) -> list[object]:
    known = period["results"]["decisions"] - period["results"]["unknown"]
    hours = period["median_approval_hours"]
    return [
        label,
        period["decisions"],
        f"{period['exceptions']} ({period['exception_rate']:.0%})" if period["decisions"] else "",
        period["breaches"],
        period["approvals"],
        "" if hours is None else f"{hours:.1f} h" if hours >= 1 else f"{hours * 60:.0f} min",
        f"{period['quality']:.2f} of {known} known" if known else "",
    ]
