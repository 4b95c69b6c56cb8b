import datetime as dt
import sys
from pathlib import Path
from typing import Any

import click

from becausal.cli.answers import ANSWER_FIELDS, show_answer
from becausal.cli.batch import batch_option, requests
from becausal.cli.commands.answer import escalate
from becausal.cli.decisions import with_own_precedents
from becausal.cli.filters import answer_each
from becausal.cli.output import emit, json_option, show
from becausal.cli.server import Json, connect

_KINDS = ("what_if", "should_we", "why", "how", "what_causes")
_ARGUMENTS = "mutation ($text: String!, $options: AskOptions)"
_ASK = f"{_ARGUMENTS} {{ ask(text: $text, options: $options) {{ {ANSWER_FIELDS} }} }}"
_START = f"{_ARGUMENTS} {{ startAsk(text: $text, options: $options) {{ id state }} }}"


@click.command("ask")
@click.argument("text", required=False)
@click.option("--lever", "levers", multiple=True, help='What changes, such as "price +8%". Repeatable.')
@click.option("--outcome", "outcomes", multiple=True, help="What to answer about. Repeatable.")
@click.option("--kind", type=click.Choice(_KINDS), help="What sort of question it is.")
@click.option("--domain", help="Answer from this domain's model, not the one that fits best.")
@click.option("--about", help="Keep to evidence about this segment or place.")
@click.option(
    "--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Keep to evidence from this date on."
)
@click.option(
    "--compare",
    multiple=True,
    type=click.FloatRange(0, 1e9),
    metavar="SIZE",
    help="Another size of the lever. Repeatable.",
)
@click.option("--background", is_flag=True, help="Hand it to a worker, and print the run's id.")
@batch_option
@json_option
def command(text: str | None, batch: Path | None, background: bool, as_json: bool, **given: Any) -> None:
    """Answer a decision question from the approved models, with citations.

    The answer shows how the question was read; the flags correct that.
    """
    asked = requests(text, batch, optional=("domain", "about"))
    since: dt.datetime | None = given["since"]
    options = {
        name: value for name, value in (given | {"since": since and str(since.date())}).items() if value
    }
    server = connect()

    def ask(request: Json) -> Json:
        own = {name: value for name, value in request.items() if name != "text"}
        reply: Json = server.call(_START if background else _ASK, text=request["text"], options=options | own)
        return with_own_precedents(reply) if as_json and not background else reply

    def tell(reply: Json) -> None:
        if background:
            show(f"Started {reply['id']}; `becausal answer list` shows the answer once it is ready.")
            return
        show_answer(reply)
        if batch:
            show("")
        else:
            _offer_to_build(reply)

    answer_each(asked, ask, emit if as_json else tell, is_batch=batch is not None, echo=False)


def _offer_to_build(answer: Json) -> None:
    ready = answer["question"]["kind"] == "build" and answer["escalation"]["scope"]["outcomes"]
    if ready and sys.stdin.isatty() and click.confirm("Build this?", default=True, err=True):
        click.get_current_context().invoke(escalate, answer_id=answer["id"], as_json=False)
