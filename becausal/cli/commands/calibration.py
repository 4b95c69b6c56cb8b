import datetime as dt

import click

from becausal.cli.engagements import iso
from becausal.cli.output import emit, json_option, show, show_table
from becausal.cli.series import DAY
from becausal.cli.server import connect
from becausal.schema.wording import counted

_GROUP = "{ label count confidence right brier }"
_CALIBRATION = f"""query ($since: Date) {{ calibration(since: $since) {{
  summary inconclusive overall {_GROUP} byConfidence {_GROUP} byPeriod {_GROUP} bySource {_GROUP}
}} }}"""


@click.command("calibration")
@click.option("--since", type=DAY, metavar="DATE", help="Only predictions checked from this day on.")
@json_option
def command(since: dt.datetime | None, as_json: bool) -> None:
    """Show whether predictions, of hypotheses and of tracked answers, come true as often as they claim."""
    found = connect().call(_CALIBRATION, since=iso(since))
    if as_json:
        emit(found)
        return
    show(found["summary"])
    if found["inconclusive"]:
        show(f"Left out as inconclusive: {counted(found['inconclusive'], 'prediction')}.")
    for title, key in (("Confidence", "by_confidence"), ("Quarter", "by_period"), ("Made by", "by_source")):
        rows = [
            [g["label"], g["count"], f"{g['confidence']:.0%}", f"{g['right']:.0%}", f"{g['brier']:.3f}"]
            for g in found[key]
        ]
        if rows:
            show("")
            show_table([title, "Predictions", "Claimed", "Came true", "Brier score"], rows)
