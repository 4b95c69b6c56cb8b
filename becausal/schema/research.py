"""An inquiry: the case for and the case against, their review, and the report that weighs them."""

import datetime as dt
from enum import StrEnum

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from becausal.schema.base import Value
from becausal.schema.evidence import Evidence
from becausal.schema.runs import Json

OWN_SERVER = "becausal"
SPOT_CHECKS = 3
ENOUGH_SOURCES = 3
"""A dossier with fewer independent sources is thin."""
LONGEST_COMMENT = 2000
KEYLESS = "keyless"
NO_EFFECT = "does not move"


class ResearchSettings(BaseSettings):
    """Each side has the same budget, and has it again for each revision."""

    model_config = SettingsConfigDict(env_prefix="BECAUSAL_RESEARCH_", env_ignore_empty=True, frozen=True)

    steps: int = Field(14, ge=1, le=100)
    sentences: int = Field(45, ge=1)
    """How many sentences NLI may weigh, which is where the time goes."""
    findings: int = Field(12, ge=1, le=100)
    tool_timeout_seconds: float = Field(30, gt=0)
    """How long a registered server may take over one call."""


class Side(StrEnum):
    THESIS = "thesis"
    ANTITHESIS = "antithesis"

    @property
    def other(self) -> "Side":
        return Side.ANTITHESIS if self is Side.THESIS else Side.THESIS


class ToolServer(Value):
    """An MCP server that research may call. It never holds a credential."""

    id: str = ""
    name: str
    url: str
    allowed: tuple[str, ...] = ()
    secret_env: str | None = None


class StepState(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"
    REPLACED = "replaced"
    SKIPPED = "skipped"


class StepOrigin(StrEnum):
    PLAN = "plan"
    FOLLOW_UP = "follow_up"
    REPLAN = "replan"
    FEEDBACK = "feedback"


class PlanStep(Value):
    description: str
    server: str = OWN_SERVER
    tool: str
    arguments: Json = Field(default_factory=dict)
    why_tool: str
    why_query: str
    origin: StepOrigin = StepOrigin.PLAN
    engine: str = KEYLESS
    depends_on: tuple[int, ...] = ()
    """Numbers of earlier steps of the same dossier."""
    id: str = ""
    number: int = 0
    revision: int = 1
    state: StepState = StepState.PENDING
    result: str | None = None
    """What came back, or why nothing did."""
    weighed: int = 0
    """How many sentences of the budget it used."""
    document_id: str | None = None
    """Where the tool's reply is stored, unless it only quoted stored documents."""
    finding_ids: tuple[str, ...] = ()


class Finding(Value):
    """A quote that takes a side."""

    id: str
    side: Side
    evidence: Evidence
    reason: str
    """How its side was judged."""
    strength: float
    """From 0 to 1. It ranks findings, and is no calibrated probability."""
    topic: str | None = None
    """The variable that it says is moved, or not moved."""
    effect: str | None = None
    """What the question's change does to the topic: "raises", "lowers" or "does not move"."""
    number: int | None = None
    """None unless it has been in a dossier."""
    independent_source: str | None = None
    current: bool = True
    """False once its document was forgotten or replaced."""

    @property
    def is_denial(self) -> bool:
        return self.effect == NO_EFFECT

    @property
    def label(self) -> str:
        """Such as T3 or A1."""
        return f"{self.side[0].upper()}{self.number}" if self.number else ""


class ReportSection(StrEnum):
    THESIS = "thesis"
    ANTITHESIS = "antithesis"
    CONFLICTS = "conflicts"
    ASSESSMENT = "assessment"
    WOULD_CHANGE = "would_change"


class Statement(Value):
    """A sentence of a summary or a report, with the findings that it rests on."""

    section: ReportSection
    text: str
    findings: tuple[Finding, ...] = ()
    quoted: int = 0
    """The quotes of this many of its findings, the first ones, are to be read after the text."""
    engine: str = KEYLESS


class ReviewAction(StrEnum):
    SUMMARY = "summary"
    REASONING = "reasoning"
    COMPLETENESS = "completeness"
    SPOT_CHECK = "spot_check"
    MARK_WRONG = "mark_wrong"
    SEND_BACK = "send_back"
    APPROVE = "approve"


class DossierReview(Value):
    """One thing that a reviewer did."""

    id: str
    action: ReviewAction
    revision: int
    reviewer: str
    at: dt.datetime
    reason: str | None = None
    findings: tuple[Finding, ...] = ()
    """The one that was checked; or all that the dossier held when it was sent back or approved."""


class Checks(Value):
    """What a reviewer confirms. Findings go by label or id."""

    summary: bool = False
    reasoning: bool = False
    completeness: bool = False
    findings: tuple[str, ...] = ()


class Checklist(Value):
    summary: bool
    reasoning: bool
    completeness: bool
    spot_checked: tuple[str, ...]
    """Labels of findings."""
    spot_checks_needed: int

    @property
    def missing(self) -> list[str]:
        more = self.spot_checks_needed - len(self.spot_checked)
        wanted = (
            (not self.summary, "confirm the summary"),
            (more > 0, f"spot-check {more} more finding{'' if more == 1 else 's'}"),
            (not self.reasoning, "audit the reasoning"),
            (not self.completeness, "assess completeness"),
        )
        return [task for is_open, task in wanted if is_open]


class DossierState(StrEnum):
    RESEARCHING = "researching"
    FAILED = "failed"
    AWAITING_REVIEW = "awaiting_review"
    APPROVED = "approved"


class Dossier(Value):
    id: str
    inquiry_id: str
    side: Side
    position: str
    state: DossierState
    revision: int
    run_id: str
    findings: tuple[Finding, ...]
    steps: tuple[PlanStep, ...]
    history: tuple[DossierReview, ...]
    summary: tuple[Statement, ...]
    checklist: Checklist
    gaps: tuple[str, ...]
    sources: int
    """Independent ones, among its findings."""
    left_out: int
    """Findings for this side that it had no room for."""

    @property
    def thin(self) -> bool:
        return self.sources < ENOUGH_SOURCES

    @property
    def evidence(self) -> list[Evidence]:
        return [finding.evidence for finding in self.findings]


class Contradiction(Value):
    thesis: Finding
    antithesis: Finding
    reason: str


class Leaning(StrEnum):
    THESIS = "thesis"
    ANTITHESIS = "antithesis"
    DIVIDED = "divided"
    UNDECIDED = "undecided"


class Report(Value):
    id: str
    leaning: Leaning
    statements: tuple[Statement, ...]
    engine: str
    notices: tuple[str, ...] = ()
    created_at: dt.datetime
    decision_ids: tuple[str, ...] = ()


class InquiryState(StrEnum):
    RESEARCHING = "researching"
    FAILED = "failed"
    AWAITING_REVIEW = "awaiting_review"
    SYNTHESISING = "synthesising"
    REPORTED = "reported"


class Inquiry(Value):
    id: str
    question: str
    asked_by: str
    asked_at: dt.datetime
    state: InquiryState
    dossiers: tuple[Dossier, Dossier]
    """The thesis, then the antithesis."""
    contradictions: tuple[Contradiction, ...]
    report: Report | None
    synthesis_run_id: str | None

    def dossier(self, side: Side) -> Dossier:
        return self.dossiers[side is Side.ANTITHESIS]


class FindingInContext(Value):
    """A finding's quote as it is cut from the stored document now, with the text around it."""

    before: str
    quote: str
    after: str
