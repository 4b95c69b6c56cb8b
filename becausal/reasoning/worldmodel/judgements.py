"""What a ruling on an edge says of the claims behind it. The reader's confidence is tuned on these."""

from becausal.schema.review import Ruling, RulingAction
from becausal.schema.worldmodel import WorldModel

_READ_BY_A_REVIEWER = 3
"""The best quotes, which are shown first. A ruling says little of the thirtieth."""
_UNDOING = (RulingAction.REJECT, RulingAction.REVERSE, RulingAction.REPOINT)


def judged_claims(seen: WorldModel, ruling: Ruling) -> dict[str, bool]:
    """Whether each claim was read rightly. A plain flip overrules the documents, not their reader."""
    edge = seen.edge(ruling.cause or "", ruling.effect or "")
    right = ruling.action is RulingAction.ACCEPT
    if edge is None or not (right or ruling.misread or ruling.action in _UNDOING):
        return {}
    return {claim.id: right for claim in edge.supporting[:_READ_BY_A_REVIEWER]}
