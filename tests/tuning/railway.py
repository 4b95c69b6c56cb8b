"""A small company with an approved model, and an LLM whose summaries are as good as its instructions."""

import json
from itertools import count, islice

from becausal.reasoning.advice.service import ask
from becausal.reasoning.tuning.gate import FEWEST_TASKS, is_held_out
from becausal.reasoning.tuning.learners.base import key_of
from becausal.reasoning.worldmodel.building import start_build
from becausal.reasoning.worldmodel.review import decide
from becausal.schema.advice import AskRequest
from becausal.schema.review import Verdict
from becausal.schema.worldmodel import Scope
from tests.llm.fake_service import calls
from tests.support import ADMIN, READER, Corpus, carry_out

DOCUMENTS = {
    "spring.md": "🚆 Higher fares increased complaints in the spring, on every line along the coast.",
    "board.md": "The board heard that rising fares drove up complaints among commuters.",
    "delays.md": "Longer delays increased complaints.",
    "canteen.md": "The canteen serves soup on Fridays.",
}
CITE = "Always cite the evidence."


def build(ws):
    return carry_out(ws, start_build(ws, ADMIN, Scope(domain="rail", outcomes=("complaints",))))


def open_railway(ws):
    Corpus(ws).add(DOCUMENTS)
    run = build(ws)
    decide(ws, ADMIN, run.result_or_raise()["version"], Verdict.APPROVE)
    return run


def on_side(wording, *, held_out, start=1):
    """Just enough texts for one side of the split."""
    texts = (wording.format(number) for number in count(start))
    return list(islice((text for text in texts if is_held_out(key_of(text)) is held_out), FEWEST_TASKS))


def ask_enough(ws, *, held_out, start=1):
    questions = on_side(
        "What happens to complaints if we raise fares by {}%?", held_out=held_out, start=start
    )
    for text in questions:
        ask(ws, READER, AskRequest(text=text))
    return questions


def question_in(request):
    return json.loads(request.texts[0])["question"]


def coordinating(request, *, well):
    """Badly, it skips the specialists and cites nothing."""
    if len(request.texts) == 1:
        steps = ("analyse_causes", "gather_evidence", "check_conflicts") * well
        return calls(**{step: {} for step in (*steps, "draft_answer")})
    sound = [{"text": "Higher fares have increased complaints before.", "citations": [1, 2]}]
    return calls(finish={"direction": "up", "sentences": sound if well else []})
