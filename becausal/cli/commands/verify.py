from pathlib import Path

import click

from becausal.cli.batch import batch_option
from becausal.cli.citations import EVIDENCE_FIELDS, show_quote
from becausal.cli.filters import Json, answer_each, filter_options, filtered_requests
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.server import connect
from becausal.schema.wording import counted

_VERIFY = f"""query ($text: String!, $filters: SearchFilter) {{
  verify(text: $text, filter: $filters) {{
    verdict passagesRead engine findings {{ evidence {{ {EVIDENCE_FIELDS} }} stance strength }}
  }}
}}"""
_HEADLINES = {
    "supports": ("The documents support this.", "bold green"),
    "contradicts": ("The documents contradict this.", "bold red"),
    "contested": ("The documents disagree about this.", "bold yellow"),
    "neutral": ("Nothing that was found supports or contradicts this.", "bold"),
}


@click.command("verify")
@click.argument("text", required=False)
@filter_options
@batch_option
@json_option
def command(text: str | None, batch: Path | None, as_json: bool, **filters: str | None) -> None:
    """Say whether the documents support or contradict a statement, with the deciding sentences."""
    requests = filtered_requests(text, batch, filters)
    server = connect()

    def ask(request: Json) -> Json:
        result: Json = server.call(_VERIFY, **request)
        evidence = [{**finding.pop("evidence"), **finding} for finding in result.pop("findings")]
        return {**result, "evidence": evidence}

    answer_each(requests, ask, emit if as_json else _show, is_batch=batch is not None)


def _show(reply: Json) -> None:
    headline, style = _HEADLINES[reply["verdict"]]
    show(headline, style=style)
    for evidence in reply["evidence"]:
        show_quote(evidence, "for    " if evidence["stance"] == "supports" else "against")
    show(f"Read {counted(reply['passages_read'], 'passage')} with {plain(reply['engine'])}.", style="dim")
