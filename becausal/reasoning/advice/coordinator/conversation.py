"""The LLM's turns. Whatever it does or omits, the required steps run, and a failure costs only its prose."""

from datetime import timedelta

from becausal.language.llm import Llm
from becausal.language.llm.provider import Request
from becausal.language.llm.repair import fitted, parse
from becausal.language.nli import load_nli
from becausal.language.prompts import as_json
from becausal.language.prompts.coordinator import COORDINATE, Summary
from becausal.reasoning.advice.coordinator import prose, reports
from becausal.reasoning.advice.coordinator.context import Context, Report
from becausal.reasoning.advice.coordinator.desk import DRAFT, FINISH, REQUIRED, TOOLS, Consultation, Desk
from becausal.runtime.telemetry import span
from becausal.schema.advice import AskRequest
from becausal.schema.advice_answer import Answer
from becausal.schema.errors import InvalidInput
from becausal.schema.llm import LlmFailure, Message, Tool, ToolCall

MOST_TURNS = 10
_MOST_CALLS_A_TURN = 6
_TIME_ALLOWED = timedelta(minutes=3)
"""Of an answer's five, so that there is time to fall back."""
_KEYLESS = "The keyless engine answered alone."
_NUDGE = as_json({"next": f"The draft is above. Call {FINISH.name} with your summary."})
_BY_NAME = {tool.name: tool for tool in TOOLS}


class _NoSummary(Exception):
    """The LLM answered, but never with a summary."""


def coordinate(llm: Llm, consultation: Consultation, request: AskRequest) -> Answer:
    """Returns a draft, as `Consultation.draft` does, for the caller to store."""
    asked = consultation.question
    conversation = _Conversation(llm, consultation, request)
    with span("coordinate", engine=llm.name) as step:
        try:
            return conversation.answer()
        except (LlmFailure, _NoSummary) as failure:
            step.note(fell_back=True)
            if conversation.desk.restated:
                consultation.reread(asked)
            answer = consultation.draft()
            return answer.model_copy(update={"notices": (*answer.notices, f"{failure} {_KEYLESS}")})
        finally:
            step.note(turns=conversation.turns, left_out=conversation.context.left_out)


class _Conversation:
    def __init__(self, llm: Llm, consultation: Consultation, request: AskRequest) -> None:
        self._llm, self._job = llm, consultation.job
        prompt = llm.in_force(COORDINATE)
        fixed = Request(prompt.text, [], 0, tools=TOOLS).input_tokens + prompt.most_tokens
        self.context = Context(llm.settings.context_tokens - fixed)
        self.desk = Desk(consultation, request)
        self.turns = 0
        self._done: set[Tool] = set()
        self._say({"question": consultation.question.text})

    def answer(self) -> Answer:
        deadline = self._job.ws.clock.now() + _TIME_ALLOWED
        while self.turns < MOST_TURNS:
            self._job.stop_if_superseded()
            self.turns += 1
            if self.turns == MOST_TURNS:
                self._run_skipped()
                self._say({"next": f"This is your last turn: call {FINISH.name}."})
            if not self.context.make_room():
                raise _NoSummary(
                    "The answer does not fit the LLM's context; see BECAUSAL_LLM_CONTEXT_TOKENS."
                )
            reply = self._llm.turn(COORDINATE, self.context.messages, TOOLS, deadline)
            if summary := self._take(reply):
                return self._with_summary(summary)
        raise _NoSummary(f"The LLM gave no summary in {MOST_TURNS} turns.")

    def _take(self, reply: Message) -> Summary | None:
        """A summary counts only if it was written with the draft in sight."""
        saw_draft, summary = DRAFT in self._done, _summary_in(reply)
        if summary and saw_draft:
            return summary
        if not reply.calls and saw_draft and self.context.messages[-1].text == _NUDGE:
            raise _NoSummary("The LLM did not use its tools; choose a model that can call them.")
        if reply.calls or reply.text:
            self.context.messages.append(reply)
        for place, call in enumerate(reply.calls):
            self._answer(call, allowed=place < _MOST_CALLS_A_TURN)
        if not reply.calls or any(call.name == FINISH.name for call in reply.calls):
            self._run_skipped()
            self.context.messages.append(Message(role="user", text=_NUDGE))
        return None

    def _answer(self, call: ToolCall, *, allowed: bool) -> None:
        tool = _BY_NAME.get(call.name)
        # A name that the LLM made up is its own text, and no span may hold that.
        name = tool.name if tool else "unknown"
        with span("tool", tool=name, called_by="llm") as step:
            try:
                report = self._run(tool if allowed else None, call)
            except (InvalidInput, LlmFailure) as refusal:
                step.note(refused=True)
                why = "Its arguments do not fit." if isinstance(refusal, LlmFailure) else str(refusal)
                report = Report({"error": why})
        self.context.add_result(Message(role="tool", answers=call), name, report)

    def _run(self, tool: Tool | None, call: ToolCall) -> Report:
        if tool is None:
            raise InvalidInput(f"Call only the tools offered, at most {_MOST_CALLS_A_TURN} in a turn.")
        if tool is FINISH:
            raise InvalidInput("Read the draft, then give a direction and sentences.")
        if tool is DRAFT:
            for skipped in REQUIRED[:-1]:
                self._run_by_code(skipped)
        arguments = fitted(call.arguments, tool.arguments)
        report = self.desk.run(tool, arguments)
        self._done.add(tool)
        return report

    def _run_skipped(self) -> None:
        for tool in REQUIRED:
            if report := self._run_by_code(tool):
                self.context.add_result(Message(role="user"), tool.name, report)

    def _run_by_code(self, tool: Tool) -> Report | None:
        if tool in self._done:
            return None
        self._done.add(tool)
        with span("tool", tool=tool.name, called_by="code"):
            return self.desk.run(tool, tool.arguments())

    def _with_summary(self, summary: Summary) -> Answer:
        answer = self.desk.answer()
        if summary.direction != answer.direction:
            narrative, notices = None, ["The LLM's summary was dropped, as it disagreed with the answer."]
        else:
            checked = self._checked(summary, answer)
            narrative, notices = checked.text, checked.notices
        changes = {"narrative": narrative, "engine": self._llm.name, "notices": (*answer.notices, *notices)}
        return answer.model_copy(update=changes)

    def _checked(self, summary: Summary, answer: Answer) -> prose.Checked:
        grounds = prose.Grounds(
            quotes={number: answer.evidence[number - 1].quote for number in self.context.shown},
            computed=reports.computed_text(answer),
            conclusion=reports.conclusion(answer),
        )
        with span("check summary", sentences=len(summary.sentences)) as step:
            checked = prose.check(
                summary.sentences, grounds, load_nli(self._job.ws.settings.retrieval.nli).infer
            )
            step.note(dropped=checked.dropped.total())
        return checked

    def _say(self, data: dict[str, str]) -> None:
        self.context.messages.append(Message(role="user", text=as_json(data)))


def _summary_in(reply: Message) -> Summary | None:
    """Some servers hand a tool call back as text."""
    finishing = [call for call in reply.calls if call.name == FINISH.name]
    try:
        return fitted(finishing[0].arguments, Summary) if finishing else parse(reply.text, Summary)
    except LlmFailure:
        return None
