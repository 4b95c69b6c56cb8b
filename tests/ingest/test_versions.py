import dataclasses
import json

import pytest

from becausal.graph import documents, evidence
from becausal.ingest import service
from becausal.schema.claims import Claim, Mention, Reading
from becausal.schema.errors import Forbidden, InvalidInput, NotFound
from becausal.workspace import audit, runs
from tests.support import ADMIN, READER, Corpus, carry_out, cypher

PRICING = "## Pricing\n\nHigher prices caused an increase in customer churn.\n\n"
SUPPORT = "## Support\n\nLong response times led to lower customer satisfaction.\n\n"
OFFICE = "## Office\n\nThe third floor will be painted in March.\n\n"


class Counting:
    """A real model that also remembers what it was given."""

    def __init__(self, model):
        self._model, self.seen = model, []

    def __getattr__(self, name):
        return getattr(self._model, name)

    def embed_passages(self, texts):
        self.seen += texts
        return self._model.embed_passages(texts)

    def read(self, texts):
        self.seen += texts
        return self._model.read(texts)


@pytest.fixture
def ws(ws):
    return dataclasses.replace(ws, embedder=Counting(ws.embedder), reader=Counting(ws.reader))


def current_quotes(ws):
    return {
        row["quote"] for row in cypher(ws, "MATCH (:CurrentClaim)-[:STATED_IN]->(e) RETURN e.quote AS quote")
    }


def padded(section, topic):
    return (
        section
        + " ".join(f"Note {number} about {topic} was filed by the team." for number in range(25))
        + "\n\n"
    )


def test_every_quote_is_a_slice_of_its_version(ws, corpus):
    corpus.add({"memo.md": "# Plan 📈\n\n" + PRICING + SUPPORT})
    ids = [row["id"] for row in cypher(ws, "MATCH (e:Evidence) RETURN e.id AS id")]
    quotes = evidence.by_ids(ws.db, ids).values()
    assert {quote.section for quote in quotes} == {"Pricing", "Support"}
    for quote in quotes:
        assert documents.version(ws.db, quote.version_id).content.text[quote.start : quote.end] == quote.quote


def test_an_unchanged_file_is_not_read_or_audited_again(ws, corpus):
    corpus.add({"memo.md": PRICING})
    entries = audit.verify(ws, ADMIN).entries
    ws.embedder.seen.clear()
    assert corpus.add({"memo.md": PRICING})["memo.md"].status == "unchanged"
    assert (
        corpus.add({"memo.md": PRICING.replace("\n", "\r\n").encode("utf-16")})["memo.md"].status
        == "unchanged"
    )
    assert not ws.embedder.seen and audit.verify(ws, ADMIN).entries == entries


def test_a_changed_file_reprocesses_only_its_changed_passages(ws, corpus):
    head, pricing, support = "# Plan\n\n", padded(PRICING, "prices"), padded(SUPPORT, "tickets")
    corpus.add({"memo.md": head + pricing + support})
    ws.embedder.seen.clear()
    ws.reader.seen.clear()
    result = corpus.add({"memo.md": head + padded(OFFICE, "paint") + pricing + support})["memo.md"]
    assert result.status == "updated" and result.reused_passages >= 1
    assert not any("response times" in text for text in ws.embedder.seen + ws.reader.seen)
    assert current_quotes(ws) == {PRICING.split("\n")[2], SUPPORT.split("\n")[2]}


def test_an_old_citation_resolves_but_its_claim_no_longer_counts(ws, corpus):
    corpus.add({"memo.md": PRICING})
    [old] = cypher(ws, "MATCH (:Claim)-[:STATED_IN]->(e:Evidence) RETURN e.id AS id")
    corpus.add({"memo.md": OFFICE})
    assert "Higher prices" in service.get_evidence(ws, READER, old["id"]).quote
    assert not current_quotes(ws)
    assert not cypher(ws, "MATCH (p:CurrentPassage) WHERE p.text CONTAINS 'prices' RETURN p")


def test_two_sources_may_hold_one_name_and_a_bare_name_is_then_refused(ws, corpus):
    corpus.add({"README.md": PRICING}, source="/sales")
    corpus.add({"README.md": OFFICE}, source="/office")
    with pytest.raises(InvalidInput, match=r"/office/README\.md, /sales/README\.md"):
        documents.named(ws.db, "README.md")
    assert documents.named(ws.db, "/sales/README.md").source == "/sales"
    with pytest.raises(NotFound):
        documents.named(ws.db, "sales/README.md' OR 1=1")


def test_one_record_id_in_two_files_fails_the_second(ws, corpus):
    line = json.dumps({"id": "T-1", "text": "The printer is out of paper."})
    run = carry_out(ws, corpus.submit({"a.jsonl": line, "b.jsonl": line.replace("paper", "ink")}))
    added, failed = runs.list_items(ws, ADMIN, run.id)
    assert added["status"] == "added" and "a.jsonl" in failed["error"]
    assert documents.named(ws.db, "T-1").versions == 1


def test_claims_skipped_at_first_are_read_later_without_a_new_version(ws, corpus):
    assert corpus.add({"memo.md": PRICING}, claims=False)["memo.md"].claims == 0
    assert not current_quotes(ws)
    assert corpus.add({"memo.md": PRICING})["memo.md"].claims == 1
    assert documents.named(ws.db, "memo.md").versions == 1
    assert corpus.add({"memo.md": PRICING}, claims=False)["memo.md"].status == "unchanged"


class Inventing:
    name = "inventing-1"

    def read(self, texts):
        side = Mention(start=0, end=5, text="Rates", variable="rates")
        made_up = Claim(
            start=0,
            end=9,
            quote="Made up.",
            cause=side,
            effect=side,
            sign=None,
            reader=self.name,
            confidence=1,
        )
        return [Reading(reader=self.name, claims=(made_up,)) for _ in texts]


def test_a_quote_that_a_reader_made_up_is_dropped_and_counted(ws):
    result = Corpus(dataclasses.replace(ws, reader=Inventing())).add({"memo.md": PRICING})["memo.md"]
    assert result.claims == 0 and "dropped" in result.notices[-1]


def test_reread_upgrades_only_what_another_reader_read(ws, corpus):
    Corpus(dataclasses.replace(ws, reader=Inventing())).add({"old.md": PRICING})
    corpus.add({"new.md": SUPPORT})
    corpus.add({"unread.md": PRICING + OFFICE}, claims=False)
    run = carry_out(ws, service.start_reread(ws, ADMIN))
    assert {name: result.claims for name, result in corpus.results(run).items()} == {"old.md": 1}
    assert not corpus.results(carry_out(ws, service.start_reread(ws, ADMIN)))
    assert audit.verify(ws, ADMIN).intact


def test_a_reader_may_not_ingest(ws):
    with pytest.raises(Forbidden, match="contributor"):
        service.store_files(ws, READER, [b"text"])
