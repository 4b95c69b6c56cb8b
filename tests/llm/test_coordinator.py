"""An LLM that leads the specialists well, badly or not at all. The answer's substance is the same."""

import json

import pytest

from becausal.ingest.forgetting import forget
from becausal.reasoning.advice.service import ask, get_answer
from becausal.reasoning.worldmodel.building import start_build
from becausal.reasoning.worldmodel.review import decide
from becausal.schema.advice import AskRequest
from becausal.schema.review import Verdict
from becausal.schema.worldmodel import Scope
from becausal.workspace.runs import list_spans
from tests.llm.fake_service import Reply, Status, calls
from tests.support import ADMIN, READER, Corpus, carry_out, cypher

QUESTION = "What happens to customer churn if we raise prices by 8%?"
DOCUMENTS = {
    "spring.md": "Higher prices increased customer churn in the spring.",
    "board.md": "The board heard that rising prices drove up customer churn among small firms.",
    "canteen.md": "The canteen serves soup on Fridays.",
}
SPECIALISTS = calls(analyse_causes={}, gather_evidence={}, check_conflicts={})
DRAFT = calls(draft_answer={})
SOUND = {"text": "Higher prices have increased churn before.", "citations": [1]}
PROSE = {"narrative", "engine", "notices", "id", "run_id", "audit_id", "asked_at"}


def finish(*sentences, direction="up"):
    return calls(finish={"direction": direction, "sentences": list(sentences or [SOUND])})


@pytest.fixture
def ws(ws):
    Corpus(ws).add(DOCUMENTS)
    built = carry_out(ws, start_build(ws, ADMIN, Scope(domain="pricing", outcomes=("customer churn",))))
    decide(ws, ADMIN, built.result_or_raise()["version"], Verdict.APPROVE)
    return ws


def asked(ws, text=QUESTION, **flags):
    return ask(ws, READER, AskRequest(text=text, **flags))


def spans(ws, answer, name):
    found = sorted(list_spans(ws, READER, answer.run_id), key=lambda span: span.started_at)
    return [span.attributes for span in found if span.name == name]


def substance(answer):
    return answer.model_dump(exclude=PROSE)


def test_the_llm_runs_the_specialists_and_adds_only_prose(ws, service, provider):
    service.script(SPECIALISTS, DRAFT, finish())
    answer = asked(service.attach(ws, provider))
    assert substance(answer) == substance(asked(ws))
    assert (answer.direction, answer.engine, answer.notices) == ("up", f"{provider}/small", ())
    assert answer.narrative == f"{SOUND['text']} [1]"
    assert [tool["called_by"] for tool in spans(ws, answer, "tool")] == ["llm"] * 4
    assert [call["input_tokens"] for call in spans(ws, answer, "llm")] == [100] * 3
    assert answer.evidence[0].quote in service.requests[-1].texts[-1]
    assert answer.evidence[0].quote not in str(service.requests[1].texts)


@pytest.mark.parametrize("hasty", [finish({"text": "Nothing will change."}), "Churn will surely fall."])
def test_steps_that_the_llm_skips_are_run_by_code(ws, service, hasty):
    service.script(hasty, finish())
    answer = asked(service.attach(ws))
    by_code = [tool["tool"] for tool in spans(ws, answer, "tool") if tool["called_by"] == "code"]
    assert by_code == ["analyse_causes", "gather_evidence", "check_conflicts", "draft_answer"]
    assert answer.narrative == f"{SOUND['text']} [1]"


def test_made_up_citations_figures_and_directions_are_dropped_and_said_to_be(ws, service):
    wrong = [{"text": "Churn will rise by 14%."}, {"text": "Rivals agree.", "citations": [40]}]
    service.script(DRAFT, finish(SOUND, *wrong), DRAFT, finish(direction="down"))
    ws = service.attach(ws)
    pruned, opposed = asked(ws), asked(ws)
    assert (pruned.narrative, len(pruned.notices)) == (f"{SOUND['text']} [1]", 2)
    assert (opposed.direction, opposed.narrative) == ("up", None)
    assert "disagreed" in opposed.notices[0]


@pytest.mark.parametrize(
    ("reply", "requests", "notice"),
    [
        (
            Reply(calls=(("erase_everything", {}), ("search_documents", "{oops"))),
            10,
            "no summary in 10 turns",
        ),
        ("I am only a chat model.", 2, "did not use its tools"),
        (Status(503), 3, "not answering"),
    ],
)
def test_an_llm_that_never_finishes_leaves_the_keyless_answer(ws, service, reply, requests, notice):
    service.otherwise = reply
    answer = asked(service.attach(ws))
    assert substance(answer) == substance(asked(ws))
    assert (answer.engine, answer.narrative, len(service.requests)) == ("keyless", None, requests)
    assert notice in answer.notices[0]


def test_a_slow_llm_is_given_up_before_the_run_times_out(ws, service, clock):
    service.otherwise = lambda _: (clock.advance(seconds=100), SPECIALISTS)[1]
    answer = asked(service.attach(ws))
    assert (answer.direction, answer.engine, len(service.requests)) == ("up", "keyless", 2)


def test_a_found_passage_can_be_cited_and_erasing_it_takes_the_summary_too(ws, service):
    def cite_the_soup(request):
        [line] = [line for line in json.loads(request.texts[-1])["evidence"] if "soup" in line]
        return finish({"text": "The canteen serves soup.", "citations": [int(line[1 : line.index("]")])]})

    service.script(DRAFT, calls(search_documents={"text": "soup in the canteen"}), cite_the_soup)
    answer = asked(service.attach(ws))
    number = int(answer.narrative.rstrip("]").rpartition("[")[2])
    assert answer.evidence[number - 1].document == "canteen.md"
    forget(ws, ADMIN, "canteen.md", erase=True)
    assert get_answer(ws, READER, answer.id).narrative is None
    assert "soup" not in str(cypher(ws, "MATCH (n) WHERE n:Answer OR n:Span OR n:Run RETURN properties(n)"))


def test_evidence_that_did_not_fit_is_recorded_and_cannot_be_cited(ws, service, monkeypatch):
    from becausal.reasoning.advice.coordinator import context

    monkeypatch.setattr(context, "tokens_in", lambda text: 10**6 if "increased customer" in text else 1)
    number = 1 + [evidence.document for evidence in asked(ws).evidence].index("spring.md")
    service.script(DRAFT, finish(SOUND | {"citations": [number]}))
    answer = asked(service.attach(ws))
    [run] = spans(ws, answer, "coordinate")
    assert any(entry.startswith(f"draft_answer: evidence {number}") for entry in run["left_out"])
    assert answer.narrative is None
    assert "not given" in answer.notices[0]


MUDDLED = "Zorblat wobble, prices skyward, whither customer churn"


def restate(phrase="prices", **lever):
    levers = [{"phrase": phrase, "direction": "up"} | lever]
    return calls(restate_question={"levers": levers, "outcomes": ["customer churn"]})


def test_the_llm_may_rescue_a_misread_question_but_the_answer_stays_doubtful(ws, service):
    assert asked(ws, MUDDLED).direction == "unknown"
    service.script(restate(), DRAFT, finish())
    answer = asked(service.attach(ws), MUDDLED)
    assert (answer.direction, answer.confidence) == ("up", "low")
    assert "LLM" in answer.question.notes[0]


def test_a_restatement_cannot_add_words_follow_a_document_or_overrule_a_good_reading(ws, service):
    attached = service.attach(ws)
    for text, script in [
        (MUDDLED, [restate("discounts"), restate(percent=30), DRAFT]),
        (MUDDLED, [DRAFT, restate()]),
        (QUESTION, [restate(direction="down"), DRAFT]),
    ]:
        service.script(*script, finish())
        assert substance(asked(attached, text)) == substance(asked(ws, text))
