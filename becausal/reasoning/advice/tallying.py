"""Groups the causes that documents give for something by kind, and counts each kind's cases."""

from collections import defaultdict
from collections.abc import Sequence

from becausal.ingest.incidents.kinds import kind_of
from becausal.reasoning.advice.findings import CauseOnRecord
from becausal.reasoning.advice.narrowing import Focus, narrowed
from becausal.reasoning.worldmodel.candidates import Causes
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.strength import count_sources, weigh
from becausal.reasoning.worldmodel.wording import is_vague
from becausal.schema.incidents import Incident
from becausal.schema.worldmodel import Edge, EdgeClaim, ModelVariable


def causes_on_record(
    corpus: Corpus, outcome: ModelVariable, incidents: Sequence[Incident], focus: Focus
) -> list[CauseOnRecord]:
    """The commonest first. One log may tell of many incidents, so where there are any they are counted."""
    kinds: dict[str, list[EdgeClaim]] = defaultdict(list)
    for candidate in Causes(corpus, [outcome]).of(outcome):
        name = candidate.edge.cause
        if not is_vague(name):
            kinds[(kind_of(name) if incidents else None) or name] += candidate.edge.claims
    edges = (weigh(Edge(cause=kind, effect=outcome.name), claims) for kind, claims in kinds.items())
    fitting = filter(None, (narrowed(edge, focus, None, None) for edge in edges))
    counted = [_counted(edge, incidents) for edge in fitting]
    return sorted(counted, key=lambda cause: (-cause.count, -cause.edge.confidence, cause.kind))


def _counted(edge: Edge, incidents: Sequence[Incident]) -> CauseOnRecord:
    cases = {case for claim in edge.supporting if (case := _case_of(claim, incidents))}
    if cases:
        return CauseOnRecord(edge.cause, edge, len(cases), "incident")
    return CauseOnRecord(edge.cause, edge, count_sources(edge.supporting), "document")


def _case_of(claim: EdgeClaim, incidents: Sequence[Incident]) -> tuple[str, int] | None:
    """The incident under whose heading it stands. Copies of a report tell of the same one."""
    where = claim.evidence
    headings = [each.evidence.start for each in incidents if each.evidence.version_id == where.version_id]
    if not headings or claim.source_key is None:
        return None
    return claim.source_key, max(1, sum(start <= where.start for start in headings))
