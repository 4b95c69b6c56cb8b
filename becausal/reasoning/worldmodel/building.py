"""Builds a draft from the corpus, as a run."""

from collections.abc import Collection
from functools import partial

from becausal.graph import worldmodels, worldmodels_corpus, worldmodels_reviews
from becausal.ingest.variables.matching import NameIndex
from becausal.ingest.variables.service import resolve_variables
from becausal.language.nli import load_nli
from becausal.reasoning.tuning.rewards.service import reward_run
from becausal.reasoning.worldmodel import carrying, definitions
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.reasoning.worldmodel.drafting import draft
from becausal.reasoning.worldmodel.scope import checked_scope
from becausal.runtime.telemetry import span
from becausal.schema.access import Caller, Role
from becausal.schema.runs import Json, Run
from becausal.schema.worldmodel import ModelStatus, Scope, WorldModel
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Job, JobKind

_TIMEOUT_SECONDS = 30 * 60


def start_build(ws: Workspace, caller: Caller, scope: Scope) -> Run:
    """A scope with no outcomes takes those of the domain's last model."""
    caller.require(Role.CONTRIBUTOR)
    if not scope.outcomes and (earlier := worldmodels.headers(ws.db, scope.domain.casefold())):
        last = next((header for header in earlier if header.status is ModelStatus.ACTIVE), earlier[0]).scope
        given = {
            "horizon": scope.horizon or last.horizon,
            "constraints": scope.constraints or last.constraints,
        }
        scope = last.model_copy(update=given)
    return runs.submit(ws, caller, BUILD, checked_scope(scope))


def open_corpus(ws: Workspace, settled_names: Collection[str]) -> Corpus:
    glossary = definitions.Glossary(worldmodels_corpus.passages_matching(ws.db, definitions.CUE))
    index_of = partial(NameIndex, embedder=ws.embedder, nli=load_nli(ws.settings.retrieval.nli))
    claims_about = partial(worldmodels_corpus.claims_about, ws.db)
    return Corpus(resolve_variables(ws), claims_about, glossary, settled_names, index_of)


def _build(job: Job, scope: Scope) -> Json:
    """Drafting only reads, so a resumed run drafts again; the draft is stored once."""
    model = _drafted(job, scope)
    job.progress("storing the draft")
    with span("store"):
        version = job.change("model.build", lambda tx: worldmodels.create(tx, model), once="version")
    return {"version": version}


def _drafted(job: Job, scope: Scope) -> WorldModel:
    ws = job.ws
    rulings = worldmodels_reviews.standing_rulings(ws.db, scope.domain)
    headers = worldmodels.headers(ws.db, scope.domain, ModelStatus.ACTIVE)
    active = worldmodels.outline(ws.db, headers[0]) if headers else None
    job.progress("discovering variables")
    with span("discover variables") as step:
        corpus = open_corpus(ws, carrying.settled_names(active, rulings))
        step.note(variables=len(corpus.vocabulary.groups))
    with span("gather and weigh evidence") as step:
        model = draft(
            scope, corpus, carrying.guidance_from(rulings), partial(job.progress, "weighing evidence")
        )
        step.note(edges=len(model.edges), left_out=sum(omission.count for omission in model.left_out))
    job.progress("applying earlier rulings")
    with span("carry rulings", rulings=len(rulings)):
        model = carrying.replay(carrying.inherit(model, active) if active else model, rulings, corpus)
    readers = worldmodels_corpus.readers_of(
        ws.db, {claim.id for edge in model.edges for claim in edge.claims}
    )
    engine = ", ".join(readers) or ws.reader.name
    return model.model_copy(update={"engine": engine, "based_on": active and active.version})


BUILD = JobKind("model.build", Scope, _build, _TIMEOUT_SECONDS, afterwards=reward_run)
