"""The real Agent Lightning, against a scripted LLM. This shows that the parts work together, and no gain."""

import json
import subprocess

import pytest

from becausal.reasoning.advice.service import ask
from becausal.reasoning.tuning import adoption
from becausal.reasoning.tuning.exporting import list_rollouts
from becausal.reasoning.tuning.lightning.environment import interpreter
from becausal.reasoning.tuning.tuning import start_tuning
from becausal.schema.advice import AskRequest
from becausal.schema.errors import Conflict
from becausal.schema.tuning import TuneRequest
from tests.llm.fake_service import Status
from tests.support import CONTRIBUTOR, READER, REVIEWER, carry_out
from tests.tuning.railway import CITE, DOCUMENTS, ask_enough, coordinating, open_railway, question_in

OVERFITTED = "Cite the evidence for the questions that you have seen."
COPYING = f"{CITE} For example: {DOCUMENTS['spring.md']}"
READ_BACK = """
import json, sys
import agentlightning as agl
line = json.load(sys.stdin)
spans = [agl.Span.model_validate(each) for each in line["spans"]]
[chat], [triplet] = agl.TraceToMessages().adapt(spans), agl.TracerTraceToTriplet().adapt(spans)
task = agl.Rollout.model_validate(line["rollout"]).input
written = chat["messages"][-1]["content"]
print(json.dumps([task["text"], written, agl.find_final_reward(spans), triplet.reward]))
"""


def tune(ws, **request):
    return carry_out(
        ws, start_tuning(ws, CONTRIBUTOR, TuneRequest(target="coordinator", rounds=1, **request))
    )


def candidate_of(ws, run):
    return adoption.get_candidate(ws, READER, run.result_or_raise()["candidate"])


def test_a_prompt_is_adopted_only_if_it_also_wins_on_questions_that_the_optimiser_never_saw(ws, service):
    open_railway(ws)
    seen, unseen = ask_enough(ws, held_out=False), ask_enough(ws, held_out=True)
    ws, edits = service.attach(ws), []

    def reply(request):
        if request.tools:
            memorised = OVERFITTED in request.instructions and question_in(request) in seen
            return coordinating(request, well=CITE in request.instructions or memorised)
        return "It cites nothing." if "The grader took marks off" in str(request.body) else edits.pop(0)

    service.otherwise = reply
    edits += [COPYING, OVERFITTED, OVERFITTED]
    refused = candidate_of(ws, tune(ws))
    assert (refused.instructions, refused.state, refused.held_out.difference) == (OVERFITTED, "refused", 0)
    with pytest.raises(Conflict, match="was refused"):
        adoption.adopt_candidate(ws, REVIEWER, refused.id)

    edits += [CITE] * 3
    passed = candidate_of(ws, tune(ws))
    assert (passed.instructions, passed.state, passed.learned_from) == (CITE, "passed", 10)
    critiques = " ".join(str(request.body) for request in service.requests if not request.tools)
    assert any(text in critiques for text in seen) and not any(text in critiques for text in unseen)

    def summary():
        return ask(ws, READER, AskRequest(text=unseen[0])).narrative

    assert summary() is None
    adoption.adopt_candidate(ws, REVIEWER, passed.id)
    written = summary()
    [exported] = list_rollouts(ws, READER, limit=1)
    adoption.roll_back(ws, REVIEWER, "coordinator")
    assert written and summary() is None

    read = subprocess.run(
        [interpreter(ws.settings.tuning), "-I", "-c", READ_BACK],
        input=json.dumps(exported._asdict()),
        env={"LITELLM_LOCAL_MODEL_COST_MAP": "True"},
        capture_output=True,
        text=True,
    )
    reward = exported.rollout["metadata"]["reward"]
    assert read.stdout and json.loads(read.stdout) == [unseen[0], written, reward, reward], read.stderr

    # An outage while the old prompt is being scored must not pass for the new one's gain.
    service.otherwise = lambda request: reply(request) if CITE in request.instructions else Status(401)
    assert "refused the key" in tune(ws, instructions=CITE).error


class TestCommands:
    @pytest.fixture
    def ws(self, ws, service):
        open_railway(ws)
        ask_enough(ws, held_out=True)
        service.otherwise = lambda request: coordinating(request, well=CITE in request.instructions)
        return service.attach(ws)

    def test_a_persons_wording_goes_through_the_gate_and_can_be_evaluated(self, becausal, tmp_path):
        wording, questions = tmp_path / "wording.txt", tmp_path / "questions.csv"
        wording.write_text(CITE)
        shown = becausal("tune", "run", "coordinator", "--instructions", wording)
        assert f"+ {CITE}" in shown.out and "becausal tune adopt" in shown.out, shown.err
        [candidate] = becausal.json("tune", "list")

        questions.write_text("text\nDo higher fares raise complaints?\nDo longer delays raise complaints?\n")
        [compared] = becausal.json("eval", questions, "--candidate", candidate["id"])
        assert compared["answers"]["reward"] > compared["baseline"]["reward"]
        assert "Baseline" in becausal("eval", questions, "--candidate", candidate["id"]).out
        assert becausal("eval", questions, "--candidate", "candidate_none").code == 2
