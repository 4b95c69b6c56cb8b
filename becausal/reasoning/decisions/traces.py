"""Becausal's own decisions, which are recorded like any other but kept out of precedent search."""

from becausal.graph.ledger import Change
from becausal.reasoning.decisions.recording import record_in
from becausal.schema.decisions import DecisionDraft
from becausal.schema.review import Verdict
from becausal.schema.worldmodel import WorldModel
from becausal.workspace import Workspace

_DEEDS = {Verdict.APPROVE: "Approved", Verdict.ROLL_BACK: "Went back to", Verdict.REJECT: "Rejected"}


def trace_verdict(ws: Workspace, tx: Change, model: WorldModel, verdict: Verdict, note: str | None) -> None:
    """Asking for changes settles nothing, and leaves no trace."""
    if deed := _DEEDS.get(verdict):
        title = f"{deed} the model {model.version}"
        draft = DecisionDraft(
            type="model_review",
            title=title,
            rationale=(note or "").strip() or f"{title}. The reviewer gave no note.",
            actor_type="person",
            outcome={"verdict": verdict.value},
            context={"domain": model.domain, "version": model.version},
            based_on=(model.version,),
        )
        record_in(ws, tx, draft, automatic=True)
