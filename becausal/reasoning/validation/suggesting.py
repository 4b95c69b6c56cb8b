"""Asks the LLM what a model lacks, as a run."""

from functools import partial

from becausal.graph import worldmodels_reviews
from becausal.language.llm.client import Llm
from becausal.reasoning.validation.adviser import Adviser
from becausal.reasoning.validation.proposing import MOST_FACTORS, Proposer, factors_of, with_suggestions
from becausal.reasoning.validation.readiness import chosen_model, engine_of, require_extra
from becausal.reasoning.worldmodel.carrying import guidance_from
from becausal.reasoning.worldmodel.drafting import Guidance
from becausal.reasoning.worldmodel.review import revise
from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput
from becausal.schema.runs import Json, Run
from becausal.schema.validation import MOST_CALLS, SuggestedEdge, SuggestionRequest, Suggestions
from becausal.schema.worldmodel import WorldModel
from becausal.workspace import Workspace, runs
from becausal.workspace.job import Job, JobKind

_TIMEOUT_SECONDS = 30 * 60


def start_suggesting(ws: Workspace, caller: Caller, request: SuggestionRequest) -> Run:
    caller.require(Role.CONTRIBUTOR)
    require_extra("pywhyllm")
    _llm(ws)
    if not 1 <= request.max_calls <= MOST_CALLS:
        raise InvalidInput(f"--max-calls is from 1 to {MOST_CALLS}, not {request.max_calls}.")
    model = chosen_model(ws, request.model)
    if len(model.variables) < 2:
        raise InvalidInput(
            f"{model.version} has too few variables to link; add some with `model variable add`."
        )
    return runs.submit(ws, caller, SUGGEST, request.model_copy(update={"model": model.version}))


def _llm(ws: Workspace) -> Llm:
    if ws.llm is None:
        raise InvalidInput("Suggestions come from an LLM; set BECAUSAL_LLM_PROVIDER, then `becausal down`.")
    return ws.llm


def _suggest(job: Job, request: SuggestionRequest) -> Json:
    """The paid step is saved, so a run that is resumed after it asks nothing again."""
    found = Suggestions.model_validate(job.step("asking the LLM", partial(_proposed, job, request)))
    if not found.edges:
        return found.model_dump(mode="json")
    return job.step("adding the suggestions", partial(_added, job, found))


def _proposed(job: Job, request: SuggestionRequest) -> Json:
    model, llm = chosen_model(job.ws, request.model), _llm(job.ws)
    adviser = Adviser(llm, model.domain, factors_of(model), request.max_calls)
    proposer = Proposer(model, _ruled(job.ws, model), adviser)
    proposer.run(partial(job.progress, "asking the LLM"))
    crowded = [f"The LLM was shown the first {MOST_FACTORS} variables."] * (
        len(model.variables) > MOST_FACTORS
    )
    return Suggestions(
        version=model.version,
        engine=f"{engine_of('pywhyllm')} on {llm.name}",
        calls=adviser.calls,
        edges=_new_edges(model, proposer.model),
        confounders=_new_variables(model, proposer.model),
        notes=(*crowded, *proposer.notes),
    ).model_dump(mode="json")


def _added(job: Job, found: Suggestions) -> Json:
    added: dict[str, object] = {}

    def change(model: WorldModel) -> WorldModel:
        """Reviewers may have ruled meanwhile, so each suggestion is judged again."""
        known = {*found.confounders, *(variable.name for variable in model.variables)}
        edges = [(edge.cause, edge.effect) for edge in found.edges if edge.cause in known]
        grown = with_suggestions(model, _ruled(job.ws, model), edges)
        added.update(edges=_new_edges(model, grown), confounders=_new_variables(model, grown))
        job.stop_if_superseded()
        return grown

    draft = revise(job.ws, job.caller, found.version, "model.suggest", change)
    return found.model_copy(update=added | {"version": draft.version}).model_dump(mode="json")


def _ruled(ws: Workspace, model: WorldModel) -> Guidance:
    return guidance_from(worldmodels_reviews.standing_rulings(ws.db, model.domain))


def _new_edges(before: WorldModel, after: WorldModel) -> tuple[SuggestedEdge, ...]:
    return tuple(
        SuggestedEdge(cause=edge.cause, effect=edge.effect) for edge in after.edges[len(before.edges) :]
    )


def _new_variables(before: WorldModel, after: WorldModel) -> tuple[str, ...]:
    return tuple(variable.name for variable in after.variables[len(before.variables) :])


SUGGEST = JobKind("model.suggest", SuggestionRequest, _suggest, _TIMEOUT_SECONDS)
