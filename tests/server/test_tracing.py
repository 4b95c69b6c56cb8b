import json
import logging

import httpx
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from becausal.runtime import logs, tracing
from becausal.runtime.telemetry import span
from tests.support import ADMIN, eventually, serving, token_for

TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"
SECRET_TEXT = "The zanzibar merger raised costs."


@pytest.fixture
def collected(monkeypatch):
    """What an OTLP collector has been sent. Calling it sends what is still waiting."""
    bodies = []

    async def receive(request):
        bodies.append(await request.body())
        return Response(media_type="application/x-protobuf")

    def flushed():
        tracing._tracing.provider.force_flush()
        return bodies

    with serving(Starlette(routes=[Route("/v1/traces", receive, methods=["POST"])])) as url:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", url)
        tracing.configure("becausal-test")
        yield flushed
        monkeypatch.delenv("OTEL_EXPORTER_OTLP_ENDPOINT")
        tracing.configure("becausal")


def spans_in(bodies):
    resources = [one for body in bodies for one in ExportTraceServiceRequest.FromString(body).resource_spans]
    return [span for resource in resources for scope in resource.scope_spans for span in scope.spans]


def test_one_trace_runs_from_a_request_through_the_worker_to_cypher_and_the_models(
    ws, api, worker, collected, caplog
):
    from becausal.ingest.service import store_files

    caplog.set_level(logging.INFO, "becausal")
    [file_hash] = store_files(ws, ADMIN, [SECRET_TEXT.encode()])
    token = token_for(ws, "contributor")
    mutation = f'mutation {{ ingest(source: "s", files: [{{name: "a.md", hash: "{file_hash}"}}]) {{ id }} }}'
    reply = httpx.post(
        f"{api}/graphql",
        json={"query": mutation},
        headers={"Authorization": f"Bearer {token}", "traceparent": f"00-{TRACE}-00f067aa0ba902b7-01"},
    )
    assert reply.headers["X-Trace-Id"] == TRACE, reply.text
    eventually(lambda: "(ingest) succeeded" in caplog.text)
    eventually(lambda: any(one.name == "run ingest" for one in spans_in(collected())))

    spans = {one.span_id: one for one in spans_in(collected()) if one.trace_id.hex() == TRACE}

    def chain(one):
        return [*chain(spans[one.parent_span_id]), one.name] if one.parent_span_id in spans else [one.name]

    chains = [chain(one) for one in spans.values()]
    assert ["graphql", "run ingest", "ingest", "embed", "local model"] in chains
    assert any(
        one[:2] == ["graphql", "run ingest"] and one[-1] == "cypher documents/add_version" for one in chains
    )
    assert not any(word.encode() in body for body in collected() for word in ("zanzibar", token))


def test_a_failed_step_exports_the_type_of_its_error_and_not_its_words(collected):
    with pytest.raises(ValueError, match="zanzibar"), span("read"):
        raise ValueError(SECRET_TEXT)

    [failed] = spans_in(collected())
    assert {pair.key: pair.value.string_value for pair in failed.attributes} == {"error.type": "ValueError"}
    assert b"zanzibar" not in b"".join(collected())


def logged(logger, message, *arguments, error=None):
    record = logging.LogRecord(logger, logging.ERROR, __file__, 1, message, arguments, error)
    return logs.JsonLines("api").format(record)


def test_a_log_line_is_json_with_the_trace_id():
    with tracing.traced("request", parent=f"00-{TRACE}-00f067aa0ba902b7-01"):
        line = json.loads(logged("becausal.worker", "Run %s\nfailed", "run_1"))

    assert (line["message"], line["trace_id"], line["service"]) == ("Run run_1\nfailed", TRACE, "api")


def test_a_log_line_holds_no_secret(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "key-of-the-provider")
    secrets = ["key-of-the-provider", "bc_" + "x" * 40, "redis://:hunter2@cache", "Bearer opaque"]

    line = logged("becausal", " and ".join(secrets))

    assert json.loads(line)["message"] == "*** and *** and redis://***@cache and Bearer ***"


def test_a_log_line_holds_no_words_of_an_exception_or_a_library():
    try:
        raise RuntimeError("wrapped") from KeyError(SECRET_TEXT)
    except RuntimeError as error:
        ours = logged("becausal", "It failed", error=(RuntimeError, error, error.__traceback__))
    theirs = logged("pdfium", "Could not read %s", SECRET_TEXT)

    assert "zanzibar" not in ours + theirs
    assert json.loads(ours)["error"]["cause"]["type"] == "KeyError"
    assert "test_tracing.py" in json.loads(ours)["error"]["frames"][0]
