"""The retrieval specialist: what the documents hold that the approved model does not."""

from dataclasses import replace
from itertools import product

from becausal.reasoning.advice import freshness
from becausal.reasoning.advice.findings import Analysis, Finding, Gathered
from becausal.reasoning.advice.holdings import Holdings, holdings_of
from becausal.reasoning.advice.narrowing import Focus, narrowed
from becausal.reasoning.advice.passages import bearing_sentences
from becausal.reasoning.advice.tallying import causes_on_record
from becausal.reasoning.retrieval.search import search
from becausal.reasoning.worldmodel.bearing import member_ids
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.strength import weigh
from becausal.schema.access import Caller
from becausal.schema.advice import Move, Question
from becausal.schema.advice_answer import Direction
from becausal.schema.evidence import Evidence
from becausal.schema.retrieval import Filters, Route, SearchRequest
from becausal.schema.variables import LONGEST_VARIABLE_NAME
from becausal.schema.worldmodel import Edge, ModelVariable
from becausal.workspace import Workspace

_PASSAGES = 6
_REMEDIES = 12
_MEDIATORS = 2


def gather(ws: Workspace, caller: Caller, analysis: Analysis) -> Gathered:
    holdings, question = holdings_of(ws.db), analysis.question
    names = _names(analysis)
    gathered = replace(
        _fresh(ws, holdings, analysis),
        remedies=tuple(holdings.remedies(names, _REMEDIES)),
        incidents=tuple(holdings.incidents_of(names)),
    )
    if question.kind.looks_forward:
        open_ = [each for each in analysis.findings if each.verdict.direction is Direction.UNKNOWN]
        unanswered = len(open_) == len(analysis.findings) or bool(open_ and question.outcomes)
        gathered = replace(
            gathered, unreviewed=_unreviewed(holdings.corpus, analysis, open_) if unanswered else ()
        )
    else:
        outcome = _in_corpus(holdings.corpus, question.outcomes[0]) if question.outcomes else None
        cases = holdings.incidents_of([outcome.name]) if outcome else []
        causes = causes_on_record(holdings.corpus, outcome, cases, _focus(question)) if outcome else []
        gathered, unanswered = replace(gathered, causes=tuple(causes)), not (causes or analysis.drivers)
    return replace(gathered, passages=_passages(ws, caller, question)) if unanswered else gathered


def _fresh(ws: Workspace, holdings: Holdings, analysis: Analysis) -> Gathered:
    versions = freshness.fresh_versions(ws.db, analysis)
    if not versions:
        return Gathered()
    claims = freshness.fresh_claims(ws.db, holdings.corpus, analysis, versions)
    return Gathered(
        claims, tuple(freshness.sightings(ws.db, analysis, versions)), fresh_documents=len(versions)
    )


def _names(analysis: Analysis) -> list[str]:
    """What a remedy or an incident must be about to bear on the answer."""
    reached = (edge.effect for edge in analysis.deciding)
    named = (move.phrase for move in analysis.question.outcomes)
    return [*named, *reached, *(move.phrase for move in analysis.question.levers)]


def _focus(question: Question) -> Focus:
    return Focus(question.about, question.since)


def _in_corpus(corpus: Corpus, move: Move) -> ModelVariable:
    variables = [corpus.named(wording[:LONGEST_VARIABLE_NAME]) for wording in (move.phrase, *move.also)]
    return next((variable for variable in variables if member_ids(variable)), variables[0])


def _unreviewed(corpus: Corpus, analysis: Analysis, findings: list[Finding]) -> tuple[Edge, ...]:
    question = analysis.question
    levers = [_in_corpus(corpus, move) for move in question.levers]
    outcomes = [_in_corpus(corpus, finding.outcome.move) for finding in findings] if levers else []
    approved = {claim.evidence.id for edge in analysis.edges for claim in edge.claims}
    edges = (
        weigh(Edge(cause=cause.name, effect=effect.name), new)
        for lever, outcome in product(levers, outcomes)
        for cause, effect in _steps(corpus, lever, outcome)
        if (new := [c for c in corpus.claims_between(cause, effect) if c.evidence.id not in approved])
    )
    fitting = filter(None, (narrowed(edge, _focus(question), None, None) for edge in edges))
    model = analysis.model
    held = {edge.ends for edge in model.edges} - {edge.ends for edge in analysis.edges} if model else set()
    return tuple({edge.ends: edge for edge in fitting if edge.ends not in held}.values())


def _steps(
    corpus: Corpus, lever: ModelVariable, outcome: ModelVariable
) -> list[tuple[ModelVariable, ModelVariable]]:
    """The direct link; or else, in a corpus too small for chance chains, those through one variable."""
    if not (member_ids(lever) and member_ids(outcome)):
        return []
    if not corpus.is_small or corpus.claims_between(lever, outcome):
        return [(lever, outcome)]
    reached = (c.effect_id for c in corpus.claims_about(lever) if c.cause_id in member_ids(lever))
    groups = {group.id: group for group, _ in map(corpus.vocabulary.place, reached)}
    between = [
        each for each in map(corpus.variable_of, groups.values()) if corpus.claims_between(each, outcome)
    ]
    return [step for each in between[:_MEDIATORS] for step in ((lever, each), (each, outcome))]


def _passages(ws: Workspace, caller: Caller, question: Question) -> tuple[Evidence, ...]:
    phrases = [move.phrase for move in (*question.levers, *question.outcomes)]
    text = " ".join([*phrases, question.about or ""]).strip() or question.text
    request = SearchRequest(
        text=text, top=_PASSAGES, filters=Filters(since=question.since), route=Route.BROAD
    )
    return tuple(bearing_sentences(search(ws, caller, request).evidence, question))
