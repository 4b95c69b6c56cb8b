"""PyWhyLLM's questions, put to the configured LLM and to no other, with a cap on the calls."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from becausal.language.llm.client import Llm
from becausal.schema.llm import Fault, LlmFailure, Message
from becausal.schema.worldmodel import Ends

_TRIES = 2
_TAGGED = re.compile(r"<(influencing_factor|answer|conf)>([^<]*)</\1>")


class OutOfCalls(Exception):
    """The cap is reached."""


@dataclass(frozen=True)
class _Exchange:
    """Stands in for a guidance model. It is given the instructions, the question, then a call to reply."""

    ask: Callable[[str, str], str]
    said: tuple[str, ...] = ()
    reply: str = ""

    def __add__(self, part: object) -> Self:
        if isinstance(part, str):
            return replace(self, said=(*self.said, " ".join(part.split())))
        return replace(self, reply=self.ask(self.said[0], "\n".join(self.said[1:])))

    def __getitem__(self, _name: str) -> str:
        return self.reply


class Adviser:
    """Each question may raise `OutOfCalls` or `LlmFailure`."""

    def __init__(self, llm: Llm, domain: str, factors: Sequence[str], most_calls: int) -> None:
        import pywhyllm  # type: ignore[import-not-found, unused-ignore]

        self._llm, self._domain, self._factors, self._most_calls = llm, domain, list(factors), most_calls
        self._asked: Counter[str] = Counter()
        # Built without a model's name, these have no model at all until they are given ours.
        self._expert, self._generalist = pywhyllm.ModelSuggester(), pywhyllm.SimpleModelSuggester()
        self._expert.llm = self._generalist.llm = _Exchange(self._ask)

    @property
    def calls(self) -> int:
        return self._asked.total()

    def causes_of(self, name: str) -> list[str]:
        """Only causes are asked for, since the library turns its edges round when it asks for effects."""
        return _listed(lambda: self._expert.suggest_parents(self._domain, name, self._factors))

    def confirms(self, edge: Ends) -> bool:
        """Offered both directions and neither, it picks this one. The order of the offers gives no hint."""
        return bool(self._expert.suggest_pairwise_relationship(self._domain, *sorted(edge)) == edge)

    def hidden_confounders(self, edge: Ends) -> list[str]:
        return _listed(lambda: self._generalist.suggest_confounders(self._factors, *edge))

    def _ask(self, instructions: str, question: str) -> str:
        """The library asks again for ever after a reply that it cannot read, so the end comes from here."""
        if self._asked[question] >= _TRIES:
            raise LlmFailure(Fault.MALFORMED)
        if self.calls >= self._most_calls:
            raise OutOfCalls
        self._asked[question] += 1
        reply = self._llm.complete("model.suggest", [Message(role="user", text=question)], instructions)
        return _TAGGED.sub(self._tidied, reply)

    def _tidied(self, tagged: re.Match[str]) -> str:
        """The library takes only the exact spelling, with no space or quote around it."""
        tag, text = tagged[1], " ".join(tagged[2].split())
        bare = text.strip("'\"`*. ")
        if tag == "answer":
            return f"<answer>{bare.upper()}</answer>"
        spelt = (
            name
            for same in (str, str.casefold)
            for name in self._factors
            if same(name) in map(same, (text, bare))
        )
        return f"<{tag}>{next(spelt, bare)}</{tag}>"


def _listed(question: Callable[[], list[str]]) -> list[str]:
    """The prompt asks for thoughts and then names, so a reply that ends with its thoughts names none."""
    try:
        return question()
    except LlmFailure as failure:
        if failure.fault is Fault.MALFORMED:
            return []
        raise
