"""The runs of an inquiry: one for each side and revision, and one for its report."""

from becausal.graph import research_records
from becausal.reasoning.debate.closing import close
from becausal.reasoning.debate.reporting import write_report
from becausal.reasoning.debate.researching import Researcher
from becausal.reasoning.tuning.rewards.service import reward_run
from becausal.schema.base import Value
from becausal.schema.errors import Conflict
from becausal.schema.research import Side
from becausal.schema.runs import Json
from becausal.workspace.job import Job, JobKind


class ResearchRequest(Value):
    inquiry: str
    side: Side
    revision: int = 1


class SynthesisRequest(Value):
    inquiry: str


def _research(job: Job, request: ResearchRequest) -> Json:
    dossier = research_records.get(job.ws.db, request.inquiry).dossier(request.side)
    if dossier.revision != request.revision:
        raise Conflict(f"{dossier.id} has been sent back since, so this run has nothing left to do.")
    Researcher(job, request.inquiry, request.side).run()
    close(job, request.inquiry, request.side)
    return {"inquiry": request.inquiry, "dossier": dossier.id}


def _synthesise(job: Job, request: SynthesisRequest) -> Json:
    return {"inquiry": request.inquiry, "report": write_report(job, request.inquiry)}


RESEARCH = JobKind("research", ResearchRequest, _research, afterwards=reward_run)
SYNTHESIS = JobKind("research.report", SynthesisRequest, _synthesise)
