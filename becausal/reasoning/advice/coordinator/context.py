"""What the LLM is shown, kept within its context, with a record of all that had to be left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from becausal.language.llm.provider import message_tokens, tokens_in
from becausal.language.prompts import as_json
from becausal.schema.llm import Message

_REMOVED = '{"left_out":"This result was removed to make room."}'


@dataclass(frozen=True)
class Report:
    """A tool's result. `facts` are always shown. Each list is in order of worth, and is cut from its end."""

    facts: Mapping[str, object] = field(default_factory=dict)
    lists: Mapping[str, list[str]] = field(default_factory=dict)
    evidence: Mapping[int, str] = field(default_factory=dict)
    vital: bool = False
    """It gets more room, and is never removed."""


@dataclass
class Context:
    tokens: int
    messages: list[Message] = field(default_factory=list)
    shown: set[int] = field(default_factory=set)
    """The numbers of the evidence that has been in the context."""
    left_out: list[str] = field(default_factory=list)
    """Names, counts and numbers only, since it is kept on a span."""
    _removable: list[tuple[int, str]] = field(default_factory=list)

    def add_result(self, blank: Message, name: str, report: Report) -> None:
        if not report.vital:
            self._removable.append((len(self.messages), name))
        shown = self._fitted(name, report, self.tokens // (2 if report.vital else 8))
        self.messages.append(blank.model_copy(update={"text": as_json(shown)}))

    def make_room(self) -> bool:
        """Remove the oldest results until all fits. False if it cannot."""
        while sum(map(message_tokens, self.messages)) > self.tokens:
            if not self._removable:
                return False
            position, name = self._removable.pop(0)
            self.messages[position] = self.messages[position].model_copy(update={"text": _REMOVED})
            self.left_out.append(f"{name}: removed to make room")
        return True

    def _fitted(self, name: str, report: Report, room: int) -> dict[str, object]:
        quotes = {f"[{number}] {quote}": number for number, quote in report.evidence.items()}
        lists = {title: lines for title, lines in {**report.lists, "evidence": [*quotes]}.items() if lines}
        kept = _in_turns(lists, room - tokens_in(as_json(report.facts)))
        numbers = {quotes[line] for line in kept.get("evidence", ())}
        self.shown |= numbers
        cut = [f"{len(lists[t]) - len(kept[t])} of {t}" for t in report.lists if lists.get(t) != kept.get(t)]
        if unseen := [str(number) for number in report.evidence if number not in numbers]:
            cut.append(f"evidence {', '.join(unseen)}")
        self.left_out += [f"{name}: {what}" for what in cut]
        return {**report.facts, **kept, **({"left_out": cut} if cut else {})}


def _in_turns(lists: Mapping[str, list[str]], room: int) -> dict[str, list[str]]:
    """A whole line from each list in turn, so that a long list cannot crowd out the others."""
    kept: dict[str, list[str]] = {title: [] for title in lists}
    for lines in zip_longest(*lists.values()):
        for title, line in zip(lists, lines, strict=True):
            if line is not None and (size := tokens_in(as_json(line))) <= room:
                kept[title].append(line)
                room -= size
    return kept
