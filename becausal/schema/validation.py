"""What a table of data, or an LLM, has to say about a world model."""

from becausal.schema.base import Value
from becausal.schema.claims import Sign
from becausal.schema.documents import ReadOptions
from becausal.schema.worldmodel import Ends, Size

USUAL_CALLS = 40
MOST_CALLS = 500


class ColumnMatch(Value):
    variable: str
    column: str
    """Empty, in a request, to leave the variable without one."""


class ValidationRequest(Value):
    model: str | None = None
    """None where there is only one domain."""
    table: str
    columns: tuple[ColumnMatch, ...] = ()
    slopes: bool = False
    """Give every size as a slope, even where an elasticity has a meaning."""
    options: ReadOptions = ReadOptions()


class Independence(Value):
    """The model says that these two are unrelated once `given` is held fixed."""

    variables: tuple[str, str]
    given: tuple[str, ...]
    rows: int
    correlation: float | None
    """What is left of it. None if either is a category."""
    p_value: float
    """After Holm's allowance for the number of tests."""
    violated: bool


class Refutation(Value):
    name: str
    slope: float
    """What the estimate became."""
    passed: bool


class EdgeEstimate(Value):
    cause: str
    effect: str
    sign: Sign | None
    """The model's, not the data's."""
    rows: int
    adjusted_for: tuple[str, ...]
    slope: Size
    size: Size
    """The same estimate in the form that the edge would take: an elasticity, or the slope."""
    refutations: tuple[Refutation, ...]
    agrees: bool | None
    finding: str
    unsized: str | None = None
    """Why the edge did not take this size. None if it did."""

    @property
    def ends(self) -> Ends:
        return self.cause, self.effect


class UntestedEdge(Value):
    cause: str
    effect: str
    reason: str


class DiscoveredEdge(Value):
    cause: str
    effect: str
    sign: Sign | None
    directed: bool
    """The search chose a direction. It is often wrong where the data lacks a common cause."""


class Validation(Value):
    version: str
    """The draft that holds the results; or the version that was tested, if there were none."""
    table: str
    engine: str
    rows: int
    columns: tuple[ColumnMatch, ...]
    unmatched_variables: tuple[str, ...]
    unmatched_columns: tuple[str, ...]
    independencies: tuple[Independence, ...]
    estimates: tuple[EdgeEstimate, ...]
    untested: tuple[UntestedEdge, ...]
    discovered: tuple[DiscoveredEdge, ...]
    notes: tuple[str, ...]


class SuggestionRequest(Value):
    model: str | None = None
    max_calls: int = USUAL_CALLS


class SuggestedEdge(Value):
    cause: str
    effect: str


class Suggestions(Value):
    version: str
    """The draft that holds them; or the version that was asked about, if there are none."""
    engine: str
    calls: int
    edges: tuple[SuggestedEdge, ...]
    confounders: tuple[str, ...]
    """The causes among them that are new to the model."""
    notes: tuple[str, ...]
