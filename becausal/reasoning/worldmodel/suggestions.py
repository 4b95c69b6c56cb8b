"""A suggested edge stands in a draft, and goes no further until a reviewer accepts it."""

from becausal.reasoning.worldmodel.loops import with_loops_cut
from becausal.schema.worldmodel import Edge, Omission, Origin, WorldModel

_NOT_ACCEPTED = "they are suggestions that no reviewer accepted"


def is_pending(edge: Edge) -> bool:
    return edge.origin is Origin.SUGGESTION and not edge.accepted


def without_pending(model: WorldModel) -> WorldModel:
    """A latent variable that only those edges touch goes with them."""
    pending = [edge for edge in model.edges if is_pending(edge)]
    if not pending:
        return model
    edges = tuple(edge for edge in model.edges if not is_pending(edge))
    used = {name for edge in edges for name in (*edge.ends, *edge.moderators)}
    loose = {edge.cause for edge in pending} - used
    omission = Omission(reason=_NOT_ACCEPTED, count=len(pending), examples=tuple(map(str, pending[:20])))
    parts = {
        "variables": tuple(v for v in model.variables if v.measurable or v.is_outcome or v.name not in loose),
        "edges": edges,
        "left_out": (*model.left_out, omission),
    }
    return with_loops_cut(model.model_copy(update=parts))
