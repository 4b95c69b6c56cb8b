"""What a reviewer's merge or split does to the links that people have ruled. Nothing here reads or writes."""

from collections.abc import Sequence

from becausal.schema.errors import Conflict
from becausal.schema.variables import Link, LinkKind, LinkOrigin, Vocabulary


def merged(rulings: Sequence[Link], link: Link, vocabulary: Vocabulary) -> list[Link]:
    """The newest word stands, so earlier ones on the pair go, as do splits between their groups."""
    groups = {vocabulary.place(end)[0].id for end in (link.subject, link.target)}

    def is_overruled(old: Link) -> bool:
        between_groups = {vocabulary.place(end)[0].id for end in _ends(old)} == groups
        return _is_reviewers(old) and (_ends(old) == _ends(link) or (between_groups and len(groups) == 2))

    return [*(old for old in rulings if not is_overruled(old)), link]


def kept_apart(rulings: Sequence[Link], subject: str, others: Sequence[str]) -> list[Link]:
    apart = [by_reviewer(subject, LinkKind.DISTINCT, other) for other in others]
    pairs = [_ends(link) for link in apart]
    return [*(old for old in rulings if not (_is_reviewers(old) and _ends(old) in pairs)), *apart]


def merges_of(rulings: Sequence[Link], variable_id: str) -> list[Link]:
    """The merges that `split` undoes: those of this variable, or else those into it."""
    merges = [link for link in rulings if _is_reviewers(link) and link.kind is not LinkKind.DISTINCT]
    own = [link for link in merges if link.subject == variable_id]
    return own or [link for link in merges if link.target == variable_id]


def holds(link: Link, vocabulary: Vocabulary) -> bool:
    (subject, sign), (target, target_sign) = vocabulary.place(link.subject), vocabulary.place(link.target)
    if subject.id == target.id:
        return link.kind is (LinkKind.SAME if sign is target_sign else LinkKind.OPPOSITE)
    is_under = any(up.group == target.id for up in subject.broader)
    return link.kind is (LinkKind.NARROWER if is_under else LinkKind.DISTINCT)


def require_held(links: Sequence[Link], vocabulary: Vocabulary) -> None:
    if not all(holds(link, vocabulary) for link in links):
        raise Conflict("The glossary, or an earlier merge, says otherwise; change or split that first.")


def by_reviewer(subject: str, kind: LinkKind, target: str) -> Link:
    return Link(subject=subject, kind=kind, target=target, origin=LinkOrigin.REVIEWER)


def _is_reviewers(link: Link) -> bool:
    return link.origin is LinkOrigin.REVIEWER


def _ends(link: Link) -> set[str]:
    return {link.subject, link.target}
