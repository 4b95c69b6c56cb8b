"""Natural language inference: does a premise entail a hypothesis, contradict it, or neither?"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from becausal.language.weights import Weights, readable, run_batched
from becausal.schema.errors import Unavailable
from becausal.schema.retrieval import DEFAULT_NLI


class Inference(NamedTuple):
    """Three probabilities that sum to one."""

    entailment: float
    neutral: float
    contradiction: float


class Nli:
    def __init__(self, name: str) -> None:
        self.name = name
        self._weights = Weights("CrossEncoder", name)

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """One inference for each (premise, hypothesis)."""
        inputs = [(readable(premise), readable(hypothesis)) for premise, hypothesis in pairs]
        return [Inference(*row) for row in run_batched(self._weights, inputs, self._probabilities)]

    def _probabilities(self, model: Any, pairs: list[tuple[str, str]]) -> Any:
        columns = {label.lower(): int(column) for column, label in model.config.id2label.items()}
        if not columns.keys() >= set(Inference._fields):
            raise Unavailable(
                f"{self.name} does not tell entailment, neutral and contradiction apart; "
                "set BECAUSAL_NLI to a model that does."
            )
        rows = model.predict(pairs, batch_size=len(pairs), apply_softmax=True, show_progress_bar=False)
        return rows[:, [columns[label] for label in Inference._fields]]


def load_nli(name: str = DEFAULT_NLI) -> Nli:
    """The process's one NLI model of that name. Its weights load on first use."""
    return _named(name)


_named = cache(Nli)
