"""The names that the corpus holds, kept between questions until the ledger shows a change."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial

from becausal.graph import answers_sources, incidents, worldmodels_corpus
from becausal.graph.database import Database
from becausal.ingest.variables.matching import NameIndex
from becausal.ingest.variables.stored import Stored
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.definitions import Glossary
from becausal.schema.incidents import Incident, Remedy, RemedyStatus


class Holdings:
    """It keeps no quote, so there is nothing here for erasure to reach."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @cached_property
    def corpus(self) -> Corpus:
        claims_about = partial(worldmodels_corpus.claims_about, self._db)
        return Corpus(Stored.read(self._db).vocabulary, claims_about, Glossary([]), (), NameIndex)

    def remedies(self, names: Iterable[str], most: int) -> list[Remedy]:
        """Those said to work first."""
        wanted = _same_as(self._targets, names)
        found = [outline for outline in self._remedies if wanted.intersection(outline.targets)]
        found.sort(key=lambda outline: -list(RemedyStatus).index(outline.status))
        return incidents.remedies(self._db, [outline.id for outline in found[:most]]) if found else []

    def incidents_of(self, names: Iterable[str]) -> list[Incident]:
        """Cases of these variables, or set off by them; the newest first."""
        wanted = _same_as(self._incident_names, names)
        return (
            [each for each in incidents.current(self._db) if wanted & each.variable_names] if wanted else []
        )

    @cached_property
    def _remedies(self) -> list[incidents.RemedyOutline]:
        return incidents.remedy_outlines(self._db)

    @cached_property
    def _targets(self) -> NameIndex:
        return NameIndex(name for outline in self._remedies for name in outline.targets)

    @cached_property
    def _incident_names(self) -> NameIndex:
        return NameIndex(name for incident in incidents.current(self._db) for name in incident.variable_names)


def holdings_of(db: Database) -> Holdings:
    return _kept(db, answers_sources.last_change(db))


@lru_cache(maxsize=1)
def _kept(db: Database, _change: str | None) -> Holdings:
    return Holdings(db)


def _same_as(index: NameIndex, names: Iterable[str]) -> set[str]:
    return {match.name for name in set(names) for match in index.match(name) if match.speaks_for_phrase}
