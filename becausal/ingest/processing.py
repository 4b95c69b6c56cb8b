"""Runs the models over passages, skipping each whose text they have seen in the version before."""

from collections.abc import Callable, Iterator, Sequence

from becausal.graph.documents import ReadPassage
from becausal.ingest.passages import split_passages
from becausal.runtime.telemetry import span
from becausal.schema.claims import Reading
from becausal.schema.documents import ParsedDocument
from becausal.schema.protocols import ClaimReader, Embedder

PASSAGES_AT_ONCE = 128
"""Enough for the models to batch like lengths together; few enough that a cancelled run stops soon."""
_READ_AT_ONCE = 32
"""Fewer, since an LLM takes seconds over each, and a cancelled run should stop paying for them."""


def carry_over(
    document: ParsedDocument, earlier: Sequence[ReadPassage], reader: str | None
) -> list[ReadPassage]:
    """The document's passages, with the vectors and readings that still hold."""
    vectors = {read.passage.indexed_text: read.embedding for read in earlier}
    readings = {
        read.passage.text: read.reading for read in earlier if read.reading and read.reading.reader == reader
    }
    return [
        ReadPassage(passage, vectors.get(passage.indexed_text), readings.get(passage.text))
        for passage in split_passages(document)
    ]


def embed(embedder: Embedder, passages: Sequence[ReadPassage], still_wanted: Callable[[], None]) -> None:
    for batch in _batches([read for read in passages if read.embedding is None], still_wanted):
        with span("embed", passages=len(batch), engine=embedder.name):
            vectors = embedder.embed_passages([read.passage.indexed_text for read in batch])
        for read, vector in zip(batch, vectors, strict=True):
            read.embedding = vector


def read_claims(
    reader: ClaimReader, passages: Sequence[ReadPassage], still_wanted: Callable[[], None]
) -> None:
    for batch in _batches([read for read in passages if read.reading is None], still_wanted, _READ_AT_ONCE):
        with span("read claims", passages=len(batch), engine=reader.name) as step:
            readings = reader.read([read.passage.text for read in batch])
            for read, reading in zip(batch, readings, strict=True):
                read.reading = _verbatim(reading, read.passage.text)
            step.note(dropped=sum(read.reading.dropped for read in batch if read.reading))


def notices(passages: Sequence[ReadPassage]) -> list[str]:
    readings = [read.reading for read in passages if read.reading]
    said = [reading.notice for reading in readings if reading.notice]
    lines = [f"{said.count(notice)} of {len(passages)} passages: {notice}" for notice in dict.fromkeys(said)]
    if dropped := sum(reading.dropped for reading in readings):
        lines.append(f"{dropped} claims were dropped, as their words are not in the text.")
    return lines


def _verbatim(reading: Reading, text: str) -> Reading:
    """No reader is trusted: a claim stays only if its quote and both sides are slices of the text."""
    kept = tuple(
        claim
        for claim in reading.claims
        if text[claim.start : claim.end] == claim.quote
        and all(text[side.start : side.end] == side.text for side in (claim.cause, claim.effect))
    )
    return reading.model_copy(
        update={"claims": kept, "dropped": reading.dropped + len(reading.claims) - len(kept)}
    )


def _batches(
    passages: list[ReadPassage], before_each: Callable[[], None], size: int = PASSAGES_AT_ONCE
) -> Iterator[list[ReadPassage]]:
    for start in range(0, len(passages), size):
        before_each()
        yield passages[start : start + size]
