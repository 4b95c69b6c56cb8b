from pathlib import Path

import click

from becausal.cli.batch import batch_option
from becausal.cli.citations import EVIDENCE_FIELDS, show_quote
from becausal.cli.filters import Json, answer_each, filter_options, filtered_requests
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.server import connect
from becausal.schema.retrieval import MOST_RESULTS, Route

_SEARCH = f"""query ($text: String!, $top: Int!, $filters: SearchFilter, $route: Route, $rerank: Boolean!) {{
  search(text: $text, top: $top, filter: $filters, route: $route, rerank: $rerank) {{
    route reason notices
    bundles {{
      evidence {{ {EVIDENCE_FIELDS} }} hash independentSource
      found {{ method engine score similarity keywordScore rerankScore }}
    }}
  }}
}}"""


@click.command("search")
@click.argument("text", required=False)
@click.option(
    "--top", type=click.IntRange(1, MOST_RESULTS), default=5, show_default=True, help="How many results."
)
@filter_options
@click.option("--route", type=click.Choice([route.value for route in Route]), help="Overrule the router.")
@click.option("--rerank", is_flag=True, help="Have a slower model read the best passages again.")
@batch_option
@json_option
def command(
    text: str | None,
    top: int,
    route: str | None,
    rerank: bool,
    batch: Path | None,
    as_json: bool,
    **filters: str | None,
) -> None:
    """Find the passages that best answer a text.

    The text may say where to look: "section 3.2 of the pricing policy", "page 12 of plan.pdf".
    """
    requests = filtered_requests(text, batch, filters)
    server = connect()

    def ask(request: Json) -> Json:
        result: Json = server.call(_SEARCH, **request, top=top, route=route, rerank=rerank)
        evidence = [{**bundle.pop("evidence"), **bundle} for bundle in result.pop("bundles")]
        return {**result, "evidence": evidence}

    answer_each(requests, ask, emit if as_json else _show, is_batch=batch is not None)


def _show(reply: Json) -> None:
    for notice in reply["notices"]:
        show(plain(notice), style="yellow")
    for number, evidence in enumerate(reply["evidence"], 1):
        show_quote(evidence, f"[{number}]", indent=0)
        show()
    if not reply["evidence"]:
        show("Nothing to search: no document has been ingested, or none passes the filters.")
    show(f"Route: {reply['route'].replace('_', ' ')}. {plain(reply['reason'])}", style="dim")
