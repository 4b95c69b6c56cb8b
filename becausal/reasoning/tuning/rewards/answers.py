"""An answer, as work to be scored."""

import re
from collections.abc import Iterable, Iterator

from becausal.reasoning.tuning.rewards import bearing, steps
from becausal.reasoning.tuning.rewards.builds import names_in
from becausal.reasoning.tuning.rewards.steps import Spans
from becausal.reasoning.tuning.rewards.work import Assertion, Names, Prose, Sentence, Work
from becausal.schema.advice_answer import Answer, AnswerPath, Confidence, Direction, Step
from becausal.schema.evidence import Evidence
from becausal.schema.worldmodel import Strength, WorldModel

_REQUIRED_STEPS = ("read the question", "trace paths", "gather evidence", "check the model")
_LONGEST_RECOMMENDATION = 120
"""In words."""
_SENTENCES_WANTED = range(2, 7)
_BETWEEN_SENTENCES = re.compile(r"(?<=\d\])\s+(?!\[)|(?<=[.!?])\s+(?=[A-Z])")
_CITATION = re.compile(r"\[(\d+)\]")
_HEDGE = re.compile(r"\b(?:may|might|could|but|though|however|only|risk|uncertain|unclear|unless|no)\b", re.I)


def answer_work(answer: Answer, model: WorldModel | None, spans: Spans) -> Work:
    """`answer` has its words, and `model` is the outline of the one that it used."""
    reading = _Reading(answer, model)
    coordinated, tools = steps.noted(spans, "coordinate"), steps.noted(spans, "tool")
    dropped = sum(check.get("dropped", 0) for check in steps.noted(spans, "check summary"))
    prose = Prose(list(reading.sentences()), dropped) if coordinated else None
    doubts = list(reading.doubts())
    return Work(
        assertions=list(reading.assertions()),
        subjects=reading.subjects(),
        cautions=list(reading.cautions()),
        doubts=doubts,
        overconfident=bool(doubts) and answer.confidence is Confidence.HIGH,
        clarity=reading.clarity() | (reading.clarity_of(prose) if prose else {}),
        prose=prose,
        required_steps=_REQUIRED_STEPS,
        steps=steps.done(spans),
        lapses={
            "the LLM left required steps to code": sum(tool.get("called_by") == "code" for tool in tools),
            "the LLM made calls that were refused": sum(bool(tool.get("refused")) for tool in tools),
            "the LLM gave no summary": sum(bool(each.get("fell_back")) for each in coordinated),
        },
    )


class _Reading:
    def __init__(self, answer: Answer, model: WorldModel | None) -> None:
        self._answer, self._model = answer, model
        self._names = names_in(model) if model else {}
        self._commits = answer.direction is not Direction.UNKNOWN or bool(answer.causes)
        question = answer.question
        self._asked: list[Names] = [(m.phrase, *m.also) for m in (*question.levers, *question.outcomes)]

    def assertions(self) -> Iterator[Assertion]:
        for step in self._steps(self._answer.paths if self._commits else ()):
            quotes = self._quotes((*step.citations, *step.against))
            yield Assertion(self._ends(step), list(filter(None, quotes)), self._is_vouched_for(step))
        for cause in self._answer.causes:
            names = (*self._named(cause.kind), *cause.examples)
            yield Assertion([names], list(filter(None, self._quotes(cause.citations))), cause.reviewed)

    def subjects(self) -> list[Names]:
        used = [name for step in self._answer.slice for name in (step.cause, step.effect)]
        used += [cause.kind for cause in self._answer.causes]
        things = [self._named(name) for name in dict.fromkeys(used)]
        return things + [a for a in self._asked if not any(bearing.names_all(min(a), [t]) for t in things)]

    def cautions(self) -> Iterator[Sentence]:
        answer = self._answer
        yield from (Sentence(each.text, self._quotes(each.citations)) for each in answer.risks)
        yield from (Sentence(each.text, self._quotes(each.citations)) for each in answer.conflicts)
        yield from map(Sentence, answer.data_to_collect)

    def doubts(self) -> Iterator[list[Names]]:
        """What the first path leans on too hard; or, of a question declined, what it would take."""
        if not self._commits:
            yield self._asked
        for step in self._steps(self._answer.paths[: self._commits]):
            if step.strength is Strength.CONTESTED or (step.sources < 2 and not self._is_vouched_for(step)):
                yield self._ends(step)

    def sentences(self) -> Iterator[Sentence]:
        for text in filter(None, _BETWEEN_SENTENCES.split(self._answer.narrative or "")):
            yield Sentence(_CITATION.sub("", text), self._quotes(map(int, _CITATION.findall(text))))

    def clarity(self) -> dict[str, float]:
        answer = self._answer
        return {
            "it gives no direction": self._commits,
            "it shows no reasoning": self._commits and bool(answer.paths or answer.causes),
            "the recommendation names nothing that was asked about": self._names_any(answer.recommendation),
            "the recommendation runs long": len(answer.recommendation.split()) <= _LONGEST_RECOMMENDATION,
            "it gives no next step": bool(answer.actions or answer.data_to_collect or answer.escalation),
        }

    def clarity_of(self, prose: Prose) -> dict[str, float]:
        texts = [sentence.text for sentence in prose.sentences]
        cautious = any(_HEDGE.search(text) and self._names_any(text) for text in texts)
        return {
            "the summary is not of two to six sentences": len(texts) in _SENTENCES_WANTED,
            "the summary does not name all that was asked about": bool(texts)
            and bearing.names_all(" ".join(texts), self._asked),
            "the summary passes on none of the risks": cautious or bool(texts and not self._answer.risks),
        }

    def _names_any(self, text: str) -> bool:
        return any(bearing.names_all(text, [thing]) for thing in self._asked)

    def _steps(self, paths: Iterable[AnswerPath]) -> list[Step]:
        """Each edge once, as it is first shown."""
        shown = [step for path in paths for step in path.steps]
        return list({(step.cause, step.effect): step for step in reversed(shown)}.values())

    def _quotes(self, numbers: Iterable[int]) -> list[Evidence | None]:
        evidence = self._answer.evidence
        return [evidence[number - 1] if 0 < number <= len(evidence) else None for number in numbers]

    def _named(self, variable: str) -> Names:
        return self._names.get(variable, (variable,))

    def _ends(self, step: Step) -> list[Names]:
        return [self._named(step.cause), self._named(step.effect)]

    def _is_vouched_for(self, step: Step) -> bool:
        edge = self._model.edge(step.cause, step.effect) if self._model else None
        return edge is not None and edge.is_vouched_for
