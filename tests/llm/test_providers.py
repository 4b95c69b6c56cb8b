"""The real SDKs, against a local server that speaks each protocol."""

import pytest
from pydantic import BaseModel, ValidationError

from becausal.language.prompts import Prompt
from becausal.schema.llm import Fault, LlmFailure, LlmSettings, Message, Tool
from becausal.workspace.llm import list_prompts
from tests.llm.examples import GREEN, NAME_COLOUR, Colour, colour_of, span_of
from tests.llm.fake_service import BLOCKED, HANG, HANG_UP, SIGNATURE, FakeService, Raw, Reply, Status, calls
from tests.support import READER, cypher


def test_a_typed_ask_is_constrained_by_its_schema(ws, service, provider):
    service.script(GREEN)
    assert colour_of(service.attach(ws, provider)) == "green"
    [request] = service.requests
    if request.is_gemini:
        assert request.body["generationConfig"]["responseJsonSchema"] == NAME_COLOUR.schema
        assert request.headers["x-goog-api-key"] == "dummy-key"
        assert "safetySettings" not in request.body
    else:
        assert request.body["response_format"]["json_schema"]["schema"] == NAME_COLOUR.schema
        assert request.headers["authorization"] == "Bearer dummy-key"
    assert request.data == {"thing": "grass"}
    assert "grass" not in request.instructions


def test_plain_text_comes_without_the_thinking(ws, service, provider):
    service.script("<think>hmm</think>\nGreen.")
    assert (
        service.attach(ws, provider).llm.complete("chat", [Message(role="user", text="Grass?")]) == "Green."
    )


class Lookup(BaseModel):
    thing: str


def test_tool_results_go_back_with_their_calls(ws, service, provider):
    llm = service.attach(ws, provider).llm
    tools = [Tool("look", "Looks.", Lookup), Tool("touch", "Touches.", Lookup)]
    service.script(calls(look={"thing": "grass"}, touch={"thing": "moss"}), "Green and soft.")
    talk = [Message(role="user", text="Describe them.")]
    talk.append(reply := llm.turn(NAME_COLOUR, talk, tools))
    assert [(c.name, c.arguments["thing"]) for c in reply.calls] == [("look", "grass"), ("touch", "moss")]
    talk += [Message(role="tool", text=f"did {call.name}", answers=call) for call in reply.calls]
    assert llm.turn(NAME_COLOUR, talk, tools).text == "Green and soft."
    last = service.requests[-1]
    assert last.tools == ["look", "touch"]
    assert last.texts[1:] == ["did look", "did touch"]
    if last.is_gemini:
        _, asked, answered = last.body["contents"]
        assert asked["parts"][0]["thoughtSignature"] == SIGNATURE
        assert len(answered["parts"]) == 2
    else:
        assert [m["tool_call_id"] for m in last.body["messages"][3:]] == ["call_0", "call_1"]


@pytest.mark.parametrize(
    ("reply", "fault", "requests"),
    [
        (BLOCKED, Fault.BLOCKED, 1),
        (Reply('{"colour": "gre', finish="length"), Fault.TRUNCATED, 1),
        ("I would rather not.", Fault.MALFORMED, 2),
        (Status(401), Fault.DENIED, 1),
        (Status(404), Fault.NO_SUCH_MODEL, 1),
        (Status(400), Fault.REFUSED, 1),
        (Status(429), Fault.RATE_LIMITED, 5),
        (Status(503), Fault.UNREACHABLE, 3),
        (HANG_UP, Fault.UNREACHABLE, 3),
        (Raw("<html>Sign in</html>", "text/html"), Fault.UNREACHABLE, 3),
        (Raw("{}"), Fault.UNREACHABLE, 3),
    ],
)
def test_each_fault_is_named_and_tried_again_only_if_it_may_pass(
    ws, service, provider, reply, fault, requests
):
    service.otherwise = reply
    assert colour_of(service.attach(ws, provider)) == fault
    assert len(service.requests) == requests


def test_a_silent_server_times_out(ws, service, provider):
    service.otherwise = HANG
    assert colour_of(service.attach(ws, provider, timeout_seconds=0.2)) == Fault.TIMEOUT


def test_geminis_own_ways_to_block_and_to_refuse_a_key_are_understood(ws, service):
    service.script(
        Raw('{"promptFeedback": {"blockReason": "SAFETY"}}'),
        Status(400, details=({"reason": "API_KEY_INVALID"},)),
    )
    ws = service.attach(ws, "gemini")
    assert [colour_of(ws), colour_of(ws)] == [Fault.BLOCKED, Fault.DENIED]


def test_a_malformed_reply_is_asked_for_again_and_both_are_paid_for(ws, service, provider):
    service.script("green, I think", GREEN)
    ws = service.attach(ws, provider, input_price=2, output_price=10)
    span = span_of(lambda: colour_of(ws))
    assert (span["requests"], span["input_tokens"], span["output_tokens"]) == (2, 200, 40)
    assert span["cost"] == pytest.approx((200 * 2 + 40 * 10) / 1e6)
    assert "not the JSON" in service.requests[1].texts[-1]


def test_an_unknown_cost_is_not_zero_and_uncounted_tokens_are_marked(ws, service, provider):
    service.script(Reply('{"colour": "green"}', counted=False))
    ws = service.attach(ws, provider)
    span = span_of(lambda: colour_of(ws))
    assert span["cost"] is None
    assert span["tokens_estimated"] and span["input_tokens"] > 0


def test_options_that_a_server_refuses_are_left_out_from_then_on(ws, service):
    def fussy(request):
        if request.body.get("response_format", {}).get("type") == "json_schema":
            return Status(400, "response_format of type json_schema is not supported")
        if "max_tokens" in request.body:
            return Status(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return Status(400, "'temperature' does not support 0") if "temperature" in request.body else GREEN

    service.otherwise = fussy
    ws = service.attach(ws)
    assert [colour_of(ws), colour_of(ws, "moss")] == ["green", "green"]
    assert len(service.requests) == 5
    assert service.requests[-1].body["response_format"] == {"type": "json_object"}


def test_a_servers_complaint_is_never_repeated_since_it_may_hold_the_text(ws, service, provider):
    service.script(Status(400, "cannot read 'the secret merger' with key dummy-key"))
    with pytest.raises(LlmFailure) as caught:
        service.attach(ws, provider).llm.ask(NAME_COLOUR, thing="the secret merger")
    assert "merger" not in str(caught.value) and "dummy" not in str(caught.value)


def test_a_redirect_is_not_followed(ws, service, provider):
    with FakeService() as elsewhere:
        service.otherwise = Status(307, headers={"location": elsewhere.url})
        assert colour_of(service.attach(ws, provider)) == Fault.UNREACHABLE
        assert elsewhere.requests == []


def test_a_stray_key_turns_nothing_on(ws, monkeypatch):
    for name in ("GEMINI_API_KEY", "OPENAI_API_KEY", "BECAUSAL_LLM_API_KEY"):
        monkeypatch.setenv(name, "stray")
    assert LlmSettings().provider is None
    assert ws.llm is None


def test_keys_meant_for_others_do_not_go_to_the_configured_server(ws, service, monkeypatch):
    for name in ("GEMINI_API_KEY", "OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID"):
        monkeypatch.setenv(name, "stray")
    service.script(GREEN)
    assert colour_of(service.attach(ws, api_key=None)) == "green"
    assert "stray" not in str(service.requests[0].headers)
    with pytest.raises(ValidationError, match="BECAUSAL_LLM_API_KEY must be set"):
        service.settings("gemini", api_key=None)


@pytest.mark.parametrize(
    ("settings", "missing"),
    [
        ({"provider": "openai", "model": "m"}, "BASE_URL"),
        ({"provider": "gemini"}, "API_KEY"),
        ({"provider": "gemini", "api_key": "k", "daily_cost": 5}, "INPUT_PRICE"),
    ],
)
def test_incomplete_settings_name_what_is_missing(settings, missing):
    with pytest.raises(ValidationError, match=f"BECAUSAL_LLM_{missing}"):
        LlmSettings(**settings)


def test_each_wording_of_a_prompt_is_kept_in_the_graph_once(ws, service):
    service.otherwise = GREEN
    ws = service.attach(ws)
    reworded = Prompt("colour", 1, "Say its colour.", Colour)
    assert span_of(lambda: colour_of(ws))["prompt"] == NAME_COLOUR.label
    colour_of(ws, "moss")
    ws.llm.ask(reworded, thing="grass")
    assert [(p.id, p.instructions) for p in list_prompts(ws, READER)] == [
        (reworded.label, reworded.text),
        (NAME_COLOUR.label, NAME_COLOUR.text),
    ]
    assert cypher(ws, "MATCH (:PromptVersion)-[:REPLACES]->(old) RETURN old.id AS id") == [
        {"id": NAME_COLOUR.label}
    ]
