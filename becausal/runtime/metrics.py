"""What is counted as it happens. A label takes only values that the code chooses, never a user's text."""

from collections.abc import Mapping

from becausal.runtime.counters import Counter, Histogram
from becausal.runtime.tracing import Attribute

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800)
_SURFACES = ("graphql", "mcp", "pages")
_OUTCOMES = ("ok", "failed")

REQUESTS = Counter("becausal_requests", "HTTP requests, probes apart.", ("surface",), _SURFACES)
REQUEST_SECONDS = Histogram(
    "becausal_request_seconds", "Time to the start of the reply.", _SECONDS, ("surface",), _SURFACES
)
ERRORS = Counter(
    "becausal_errors", "Requests that met an error, by its code.", ("code",), ("FAILED", "UNAVAILABLE")
)
CACHE_HITS = Counter("becausal_cache_hits", "Lookups that a cache answered.", ("cache",), ("llm", "search"))
CACHE_MISSES = Counter("becausal_cache_misses", "Lookups that it did not.", ("cache",), ("llm", "search"))
NEO4J_BUSY_SECONDS = Counter(
    "becausal_neo4j_busy_seconds", "Time for which connections were held. Its rate is the mean number in use."
)
RUNS = Counter("becausal_runs", "Runs that a process carried to their end.", ("kind", "state"))
RUN_SECONDS = Histogram("becausal_run_seconds", "The length of a run's last attempt.", _SECONDS, ("kind",))
TOOL_CALLS = Counter("becausal_tool_calls", "Calls of a specialist or an MCP tool.", ("outcome",), _OUTCOMES)
LLM_REQUESTS = Counter("becausal_llm_requests", "Requests sent to the LLM, retries included.")
LLM_FAILURES = Counter("becausal_llm_failures", "LLM calls that gave no usable reply.", ("fault",))
LLM_TOKENS = Counter("becausal_llm_tokens", "Tokens used.", ("direction",), ("input", "output"))
LLM_COST = Counter(
    "becausal_llm_cost", "The cost of those tokens, in the currency of the prices that were set."
)
CONTEXT_USE = Histogram(
    "becausal_llm_context_ratio",
    "The share of the context budget that a call filled.",
    (0.25, 0.5, 0.75, 0.9, 1),
)
TURNS = Histogram(
    "becausal_conversation_turns", "Turns that the LLM took over an answer.", (1, 2, 3, 5, 7, 10)
)
SEARCH_RESULTS = Histogram(
    "becausal_search_results", "Evidence found by a search.", (0, 1, 3, 5, 10, 50, 200)
)
MODEL_SECONDS = Counter("becausal_local_model_seconds", "Time spent in each local model.", ("model",))
VECTOR_QUERIES = Counter("becausal_vector_queries", "Queries that asked a vector index.")

EVERY: list[Counter | Histogram] = [one for one in vars().values() if isinstance(one, Counter | Histogram)]


def count_step(name: str, attributes: Mapping[str, Attribute], *, failed: bool) -> None:
    """Spans already say what happened, so most counting is done here, as each one ends."""

    def number(attribute: str) -> float:
        return value if isinstance(value := attributes.get(attribute), int | float) else 0

    if name == "tool":
        TOOL_CALLS.add("failed" if failed or attributes.get("refused") else "ok")
    elif name == "coordinate":
        TURNS.observe(number("turns"))
    elif name == "search" and not failed:
        SEARCH_RESULTS.observe(number("results"))
    elif name == "llm" and not attributes.get("cached"):
        LLM_REQUESTS.add(amount=number("requests"))
        LLM_TOKENS.add("input", amount=number("input_tokens"))
        LLM_TOKENS.add("output", amount=number("output_tokens"))
        LLM_COST.add(amount=number("cost"))
        if fault := attributes.get("fault"):
            LLM_FAILURES.add(str(fault))
