"""Records the decision that followed a report."""

from becausal.reasoning.debate.service import get_inquiry, report_of
from becausal.reasoning.decisions import recording
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import Alternative, DecisionDraft
from becausal.schema.errors import Conflict, InvalidInput
from becausal.schema.research import Side
from becausal.workspace import Workspace

_LONGEST_TITLE = 300


def record_decision(ws: Workspace, caller: Caller, inquiry_id: str, follows: Side, rationale: str) -> str:
    """Returns its id. An inquiry has one decision, so repeating this is harmless."""
    caller.require(Role.CONTRIBUTOR)
    inquiry = get_inquiry(ws, caller, inquiry_id)
    report = report_of(inquiry)
    if not rationale.strip():
        raise InvalidInput("Say why this side was followed; a decision needs a rationale.")
    chosen, other = inquiry.dossier(follows), inquiry.dossier(follows.other)
    draft = DecisionDraft(
        id=f"{inquiry.id}/choice",
        type="synthesis",
        title=chosen.position.rstrip(".")[:_LONGEST_TITLE],
        rationale=rationale,
        outcome={"follows": follows.value},
        alternatives=(Alternative(option=other.position),),
        context={"question": inquiry.question, "leaning": report.leaning.value},
        based_on=(report.id,),
    )
    try:
        return recording.record_decision(ws, caller, draft).id
    except Conflict:
        raise Conflict(
            f"A decision already follows this report; `becausal decision amend {draft.id}` amends it."
        ) from None
