"""People's ratings: of work, which feed its reward, and of search results, which tune the ranking."""

from collections.abc import Sequence

from becausal.graph import documents, ratings
from becausal.reasoning.decisions.reading import get_decision
from becausal.reasoning.retrieval.search import LONGEST_QUERY
from becausal.reasoning.worldmodel.rulings import checked_text
from becausal.schema.access import Caller, Role
from becausal.schema.base import stable_id
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.rewards import MOST_RATINGS, Rating, RatingDraft, RatingKind
from becausal.workspace import Workspace


def rate(ws: Workspace, caller: Caller, drafts: Sequence[RatingDraft]) -> list[Rating]:
    """All are stored or none. To rate a thing again replaces one's earlier rating."""
    caller.require(Role.READER)
    if not 0 < len(drafts) <= MOST_RATINGS:
        raise InvalidInput(f"Give 1 to {MOST_RATINGS:,} ratings at a time.")
    given = [_rating(ws, caller, draft) for draft in drafts]
    ws.change(caller, "rating.record", lambda tx: ratings.save(tx, given))
    return given


def _rating(ws: Workspace, caller: Caller, draft: RatingDraft) -> Rating:
    kind, query = _asked(draft)
    subject = _subject(ws, caller, kind, draft.subject)
    return Rating(
        id=stable_id("rating", caller.name, subject, (query or "").casefold()),
        kind=kind,
        subject=subject,
        good=draft.good,
        query=query,
        note=checked_text(draft.note),
        rated_by=caller.name,
        rated_at=ws.clock.now(),
    )


def _asked(draft: RatingDraft) -> tuple[RatingKind, str | None]:
    if draft.search is None and draft.precedents is None:
        return RatingKind.WORK, None
    if draft.search is not None and draft.precedents is not None:
        raise InvalidInput("A rating is of a search or of a precedent; give only one of the two.")
    query = " ".join((draft.search or draft.precedents or "").split())
    if not any(map(str.isalnum, query)) or len(query) > LONGEST_QUERY:
        raise InvalidInput(f"Give the words that were searched for, in at most {LONGEST_QUERY:,} characters.")
    return RatingKind.SEARCH if draft.search else RatingKind.PRECEDENT, query


def _subject(ws: Workspace, caller: Caller, kind: RatingKind, name: str) -> str:
    if kind is RatingKind.SEARCH:
        return documents.named(ws.db, name).id
    if kind is RatingKind.PRECEDENT:
        return get_decision(ws, caller, name).id
    if work := ratings.work_named(ws.db, name):
        return work
    raise NotFound(
        f"No answer, model version or dossier is named {name[:80]!r}; give its id, or rate a document with "
        "--search or a decision with --precedents."
    )
