"""OpenTelemetry traces, from a request through the worker to Cypher and the models.

The provider and the context are our own, not the global ones. Libraries that trace themselves put
prompts and documents in their spans, and this way none of theirs is ever exported.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import Span, SpanKind, StatusCode, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

Attribute = str | int | float | bool | list[str] | None

_ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
_W3C = TraceContextTextMapPropagator()
_current: ContextVar[Span | None] = ContextVar("current_trace_span", default=None)


class _Tracing:
    def __init__(self, service: str, *, exports: bool) -> None:
        resource = Resource.create({"service.name": os.environ.get("OTEL_SERVICE_NAME") or service})
        self.provider = TracerProvider(resource=resource, shutdown_on_exit=exports)
        self.tracer = self.provider.get_tracer("becausal")
        self.exports = exports
        if exports:
            from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

            self.provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))


_tracing = _Tracing("becausal", exports=False)


def configure(service: str) -> None:
    """Export from now on, if the environment names a collector. Spans made so far are sent first."""
    global _tracing
    before, _tracing = _tracing, _Tracing(service, exports=any(map(os.environ.get, _ENDPOINTS)))
    before.provider.shutdown()


@contextmanager
def traced(name: str, *, parent: str | None = None, kind: SpanKind = SpanKind.INTERNAL) -> Iterator[Span]:
    """`parent` is a W3C traceparent from another process. An error leaves its type, and never its text."""
    context = _W3C.extract({"traceparent": parent}, Context()) if parent else _context()
    span = _tracing.tracer.start_span(name, context, kind)
    token = _current.set(span)
    try:
        yield span
    except BaseException as error:
        span.set_attribute("error.type", type(error).__name__)
        span.set_status(StatusCode.ERROR)
        raise
    finally:
        _current.reset(token)
        span.end()


def detail(name: str, attributes: Mapping[str, Attribute]) -> AbstractContextManager[object]:
    """A span for what happens too often to store, such as a query. It costs nothing unless it is exported."""
    return _detail(name, attributes) if _tracing.exports and _current.get() else nullcontext()


@contextmanager
def _detail(name: str, attributes: Mapping[str, Attribute]) -> Iterator[None]:
    with traced(name, kind=SpanKind.CLIENT) as span:
        annotate(span, attributes)
        yield


def annotate(span: Span, attributes: Mapping[str, Attribute]) -> None:
    if _tracing.exports:
        span.set_attributes({name: value for name, value in attributes.items() if value is not None})


def traceparent() -> str | None:
    """What another process needs to go on with this trace."""
    carrier: dict[str, str] = {}
    _W3C.inject(carrier, _context())
    return carrier.get("traceparent")


def trace_id() -> str | None:
    span = _current.get()
    return f"{span.get_span_context().trace_id:032x}" if span else None


def _context() -> Context:
    span = _current.get()
    return set_span_in_context(span, Context()) if span else Context()
