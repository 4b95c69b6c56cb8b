"""Stores what was read in a version, inside the transaction that stores or rereads it."""

from collections.abc import Sequence

from becausal.graph import claims, incidents, variables
from becausal.graph.documents import ReadPassage
from becausal.graph.ledger import Change
from becausal.ingest.incidents.reports import every_remedy, read_incidents
from becausal.ingest.variables import variable_id
from becausal.ingest.variables.acronyms import defined_acronyms
from becausal.schema.ingest import Version, passage_id


def store_findings(tx: Change, version: Version, passages: Sequence[ReadPassage]) -> int:
    """Return the number of claims."""
    reported = read_incidents(version.content)
    placed = [
        claims.Placed(claim, passage_id(version.id, read.passage.start))
        for read in passages
        for claim in read.claims_in_document
    ]
    placed += [claims.Placed(incident.trigger) for incident in reported if incident.trigger]
    claims.add(tx, version, placed, variable_id)
    incidents.add_remedies(tx, version, every_remedy(version.content.text, reported), variable_id)
    incidents.add(tx, version, reported)
    variables.add_acronyms(tx, version.id, defined_acronyms(version.content.text))
    return len(placed)
