"""Tells what the LLM has cost, and what an ingest would add to that."""

from collections.abc import Iterator, Sequence
from typing import Any

from becausal.cli import files
from becausal.cli.server import Json, Server
from becausal.schema.wording import counted

_LLM = "{ llm { engine requestsPerMinute tokensToday dailyTokens costToday dailyCost } }"
_ESTIMATE = """query (
  $source: String!, $name: String!, $content: Base64!, $claims: Boolean!, $revive: Boolean!,
  $options: ReadOptions
) {
  estimateIngest(
    source: $source, name: $name, content: $content, claims: $claims, revive: $revive, options: $options
  ) { document status error passages calls inputTokens outputTokens cost }
}"""


def llm_of(server: Server) -> Json | None:
    llm: Json | None = server.call(_LLM)
    return llm


def estimates(server: Server, selection: files.Selection, request: dict[str, Any]) -> Iterator[Json]:
    for name, file in selection.files.items():
        yield from server.call(
            _ESTIMATE, source=selection.source, name=name, content=files.encoded(file), **request
        )


def forecast(llm: Json | None, planned: Sequence[Json]) -> Iterator[str]:
    calls, sent, returned = (
        sum(each[key] for each in planned) for key in ("calls", "input_tokens", "output_tokens")
    )
    if llm is None or not calls:
        yield "No LLM would be called, so it would cost nothing."
        return
    yield (
        f"It would make {counted(calls, 'call')} to {llm['engine']}: about {sent:,} tokens in, "
        f"and roughly {returned:,} out, or more if the model thinks first."
    )
    cost = None if llm["cost_today"] is None else sum(each["cost"] or 0 for each in planned)
    yield f"Cost: {money(cost)}."
    if minutes := (calls - 1) // llm["requests_per_minute"]:
        yield f"The rate limit makes that at least {counted(minutes, 'minute')}."
    too_dear = llm["daily_cost"] is not None and llm["cost_today"] + cost > llm["daily_cost"]
    if too_dear or llm["tokens_today"] + sent + returned > llm["daily_tokens"]:
        yield "That is more than is left of today's budget; the keyless reader would read the rest."


def money(amount: float | None) -> str:
    if amount is None:
        return "unknown, as BECAUSAL_LLM_INPUT_PRICE and BECAUSAL_LLM_OUTPUT_PRICE are not set"
    return f"{amount:,.2f}" if amount >= 0.1 or not amount else f"{amount:.4f}"
