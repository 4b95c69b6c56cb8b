"""Reads what the documents have said lately about the edges and the confounders of an answer."""

import datetime as dt
from collections.abc import Collection, Iterator

from becausal.graph import answers_sources
from becausal.graph.database import Database
from becausal.reasoning.advice.findings import Analysis, Sighting
from becausal.reasoning.advice.grounding import content_words
from becausal.reasoning.advice.sightings import sightings_in, telling_words
from becausal.reasoning.worldmodel.adjustment import EARLIER
from becausal.reasoning.worldmodel.bearing import member_ids
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.wording import is_vague
from becausal.schema.advice import QuestionKind
from becausal.schema.worldmodel import EdgeClaim, Ends, ModelVariable, WorldModel

RECENT = dt.timedelta(days=30)
_MOST_PASSAGES = 100
_MOST_OTHER_CAUSES = 12
_CONTESTED_BY_RIVALS = frozenset({"price", "pricing", "discount", "fee", "fare", "wage"})


def fresh_versions(db: Database, analysis: Analysis) -> list[str]:
    """Those dated in the last 30 days, and those ingested since the model was drafted."""
    if analysis.model is None or not analysis.edges:
        return []
    drafted = analysis.model.created_at or analysis.now
    return answers_sources.fresh_versions(db, (analysis.now - RECENT).date(), drafted)


def fresh_claims(
    db: Database, corpus: Corpus, analysis: Analysis, versions: Collection[str]
) -> dict[Ends, list[EdgeClaim]]:
    linked, fresh = answers_sources.linked_in(db, versions), set(versions)
    named = {name for edge in analysis.edges for name in edge.ends} if linked else set()
    variables = analysis.model.variables if analysis.model else ()
    now = {variable.name: _as_now(variable, corpus) for variable in variables if variable.name in named}
    found = {}
    for edge in analysis.edges if linked else ():
        causes, effects = (set(member_ids(now[name])) for name in edge.ends)
        if any(cause in causes and effect in effects for cause, effect in linked):
            claims = corpus.claims_between(now[edge.cause], now[edge.effect])
            found[edge.ends] = [claim for claim in claims if claim.evidence.version_id in fresh]
    return found


def _as_now(variable: ModelVariable, corpus: Corpus) -> ModelVariable:
    """With the wordings of it that have come into the corpus since."""
    held = {member.id for member in variable.members}
    current = corpus.named(variable.name).members
    new = (member for member in current if member.id not in held and not (member.broader or member.narrower))
    return variable.model_copy(update={"members": (*variable.members, *new)})


def sightings(db: Database, analysis: Analysis, versions: Collection[str]) -> list[Sighting]:
    """The newest for each variable that could change the answer."""
    watched = dict(_watched(analysis, analysis.model)) if analysis.model else {}
    wordings = [words for name in watched if (words := telling_words(name))]
    passages = answers_sources.passages_with(db, versions, wordings, _MOST_PASSAGES) if wordings else []
    newest: dict[str, Sighting] = {}
    # An old report that was only lately ingested tells of no present move.
    since = min(newest_evidence(analysis) or dt.date.min, (analysis.now - RECENT).date())
    for passage in (each for each in passages if each.date is None or each.date >= since):
        text = passage.quote.lower()
        for name, variable in watched.items():
            if variable not in newest and all(word in text for word in telling_words(name)):
                # A heading only announces it; the fullest sentence has the figures.
                seen = sightings_in(passage, variable, name)
                if best := max(seen, key=lambda each: len(each.evidence.quote), default=None):
                    newest[variable] = best
    return list(newest.values())


def newest_evidence(analysis: Analysis) -> dt.date | None:
    return max(filter(None, (edge.last_evidence for edge in analysis.deciding)), default=None)


def confounders_of(analysis: Analysis) -> set[str]:
    adjustments = (each for finding in analysis.findings for each in finding.adjustments)
    return {name for each in adjustments for name in each.confounders if not name.endswith(EARLIER)}


def rival_levers(analysis: Analysis) -> list[str]:
    """A competitor's price bears on ours, whether or not the model knows it."""
    if analysis.question.kind is not QuestionKind.SHOULD_WE:
        return []
    heads = (content_words(lever.move.phrase) & _CONTESTED_BY_RIVALS for lever in analysis.levers)
    return [f"competitor {word.replace('pricing', 'price')}s" for words in heads for word in sorted(words)]


def _watched(analysis: Analysis, model: WorldModel) -> Iterator[tuple[str, str]]:
    """Each name, with the variable that goes by it."""
    passed = {name for edge in analysis.deciding for name in edge.ends}
    acted_on = {edge.effect for edge in analysis.deciding}
    others = [e.cause for e in model.edges if e.effect in acted_on and e.cause not in passed and e.sign]
    causes = [route.path.variables[0] for route in analysis.drivers] or others
    watched = [*sorted(confounders_of(analysis)), *causes[:_MOST_OTHER_CAUSES]]
    known = {content_words(variable.name): variable.name for variable in model.variables}
    for name in rival_levers(analysis):
        yield name, known.get(content_words(name), name)
    for variable in filter(None, map(model.variable, watched)):
        for name in sorted({variable.name, *variable.synonyms}):
            if not is_vague(name):
                yield name, variable.name
