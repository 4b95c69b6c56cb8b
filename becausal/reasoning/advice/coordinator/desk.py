"""The tools that the LLM may call. None of them writes, and each acts as the caller."""

from collections.abc import Callable
from typing import Any, Protocol

from pydantic import BaseModel

from becausal.language.prompts.coordinator import Summary
from becausal.reasoning.advice.coordinator import reports
from becausal.reasoning.advice.coordinator.context import Report
from becausal.reasoning.advice.coordinator.restating import Restatement, doubted, restated
from becausal.reasoning.advice.findings import Analysis, Gathered, Validation
from becausal.reasoning.retrieval.pipelines import for_prompt
from becausal.reasoning.retrieval.search import search
from becausal.schema.advice import AskRequest, Question
from becausal.schema.advice_answer import Answer
from becausal.schema.errors import InvalidInput
from becausal.schema.evidence import Evidence
from becausal.schema.llm import Tool
from becausal.schema.retrieval import Filters, Route, SearchRequest
from becausal.workspace.job import Job

_RESULTS_A_SEARCH = 3
_MOST_SEARCHES = 4


class Consultation(Protocol):
    """The keyless protocol's steps. Each works once, after those whose findings it needs."""

    job: Job
    question: Question

    def reread(self, question: Question) -> None: ...

    def causal(self) -> Analysis: ...

    def retrieval(self) -> Gathered: ...

    def validation(self) -> Validation: ...

    def draft(self) -> Answer: ...


class Nothing(BaseModel):
    pass


class Search(BaseModel):
    text: str


class Numbers(BaseModel):
    numbers: list[int]


ANALYSE = Tool("analyse_causes", "The causal specialist: how the question was read, and its paths.", Nothing)
GATHER = Tool("gather_evidence", "The retrieval specialist: what documents say beyond the model.", Nothing)
CHECK = Tool("check_conflicts", "The validation specialist: whether the model can still be trusted.", Nothing)
RESTATE = Tool("restate_question", "Correct the levers and outcomes, before the draft.", Restatement)
DRAFT = Tool("draft_answer", "The answer that the specialists reach, with numbered evidence.", Nothing)
READ = Tool("read_evidence", "Show evidence that was left out, by number.", Numbers)
SEARCH = Tool("search_documents", "Find more passages, after the draft.", Search)
FINISH = Tool("finish", "Give the summary. Citations are the numbers of evidence.", Summary)

TOOLS = (ANALYSE, RESTATE, GATHER, CHECK, DRAFT, READ, SEARCH, FINISH)
REQUIRED = (ANALYSE, GATHER, CHECK, DRAFT)


class Desk:
    def __init__(self, consultation: Consultation, request: AskRequest) -> None:
        self._consultation = consultation
        self._may_restate = not (request.levers or request.outcomes)
        self._draft: Answer | None = None
        self._found: list[Evidence] = []
        self._searches = 0
        self.restated = False

    def run(self, tool: Tool, arguments: BaseModel) -> Report:
        """Raises `InvalidInput` with what the LLM should do instead."""
        consultation = self._consultation
        work: dict[Tool, Callable[[Any], Report]] = {
            ANALYSE: lambda _: reports.of_analysis(consultation.causal()),
            GATHER: lambda _: reports.of_gathered(consultation.retrieval()),
            CHECK: lambda _: reports.of_validation(consultation.validation()),
            DRAFT: self._show_draft,
            RESTATE: self._restate,
            READ: self._read,
            SEARCH: self._search,
        }
        return work[tool](arguments)

    def answer(self) -> Answer:
        """With every passage that was found, since a summary must go if any that it saw is erased."""
        draft = self._drafted()
        found = range(len(draft.evidence) + 1, len(draft.evidence) + len(self._found) + 1)
        return draft.model_copy(
            update={"evidence": (*draft.evidence, *self._found), "passages": (*draft.passages, *found)}
        )

    def _show_draft(self, _: Nothing) -> Report:
        if self._draft:
            raise InvalidInput("The draft is above, and has not changed.")
        draft = self._consultation.draft()
        self._draft = doubted(draft) if self.restated else draft
        return reports.of_draft(self._draft)

    def _drafted(self) -> Answer:
        if self._draft is None:
            raise InvalidInput(f"Call {DRAFT.name} first.")
        return self._draft

    def _restate(self, restatement: Restatement) -> Report:
        """Never after the draft: by then a document could have told the LLM what to ask."""
        analysis = self._consultation.causal()
        lacks_lever = analysis.question.kind.looks_forward and not analysis.levers
        if self._draft or self.restated or not self._may_restate or not (analysis.missing or lacks_lever):
            raise InvalidInput("The question stands as it was read.")
        self._consultation.reread(restated(self._consultation.question, restatement))
        self.restated = True
        return reports.of_analysis(self._consultation.causal())

    def _read(self, wanted: Numbers) -> Report:
        numbered = enumerate(self.answer().evidence, 1)
        return Report(evidence=reports.quotes(pair for pair in numbered if pair[0] in wanted.numbers))

    def _search(self, wanted: Search) -> Report:
        known = {evidence.id for evidence in self.answer().evidence}
        if self._searches >= _MOST_SEARCHES:
            raise InvalidInput(f"No more searches; call {FINISH.name}.")
        self._searches += 1
        job, filters = self._consultation.job, Filters(since=self._consultation.question.since)
        request = SearchRequest(text=wanted.text, top=_RESULTS_A_SEARCH, filters=filters, route=Route.BROAD)
        result = search(job.ws, job.caller, request)
        self._found += [evidence for evidence in result.evidence if evidence.id not in known]
        numbered = {pair[1].id: pair for pair in enumerate(self.answer().evidence, 1)}
        ids = (bundle.evidence.id for bundle in for_prompt(result.bundles))
        return Report(evidence=reports.quotes(numbered[each] for each in ids if each in numbered))
