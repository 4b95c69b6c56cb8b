import json
from pathlib import Path

import pytest

from becausal.ingest import service
from becausal.ingest.forgetting import forget
from becausal.schema.errors import Forbidden, InvalidInput
from becausal.workspace import audit
from tests.support import ADMIN, REVIEWER, cypher

SECRET = (
    "# Zanzibar plan\n\n## Zanzibar costs\n\nHigher zanzibar fees caused an increase in customer churn.\n"
)


def graph_text(ws):
    nodes = cypher(
        ws, "MATCH (n) RETURN properties(n) AS p UNION ALL MATCH ()-[r]->() RETURN properties(r) AS p"
    )
    return json.dumps(nodes, default=str).lower()


def stored_bytes(tmp_path):
    return b"".join(file.read_bytes() for file in Path(tmp_path, "stored-files").rglob("*") if file.is_file())


def test_a_withdrawn_document_leaves_search_and_claims_but_its_citations_resolve(ws, corpus):
    corpus.add({"plan.md": SECRET})
    [quote] = cypher(ws, "MATCH (:Claim)-[:STATED_IN]->(e:Evidence) RETURN e.id AS id")
    assert forget(ws, REVIEWER, "plan.md").document.state == "withdrawn"
    assert not cypher(ws, "MATCH (n:CurrentPassage|CurrentClaim|CurrentVersion) RETURN n")
    assert "zanzibar fees" in service.get_evidence(ws, ADMIN, quote["id"]).quote


def test_a_sync_does_not_bring_a_withdrawn_document_back_but_a_person_can(ws, corpus):
    corpus.add({"plan.md": SECRET})
    forget(ws, REVIEWER, "plan.md")
    assert "withdrawn" in corpus.add({"plan.md": SECRET + "More.\n"})["plan.md"].notices[0]
    assert corpus.add({"plan.md": SECRET}, revives={"withdrawn"})["plan.md"].status == "added"
    assert cypher(ws, "MATCH (n:CurrentClaim) RETURN n")


def test_erasing_leaves_no_word_of_any_version_and_the_ledger_still_verifies(ws, corpus, tmp_path):
    corpus.add({"plan.md": SECRET, "other.md": "Long queues led to lower customer satisfaction."})
    corpus.add({"plan.md": SECRET + "\nZanzibar opens in May.\n"})
    corpus.add({"plan.md": (SECRET + "\nZanzibar opens in May.\n").replace("\n", "\r\n")})
    head = audit.verify(ws, ADMIN).head
    forget(ws, ADMIN, "plan.md", erase=True)
    assert "zanzibar" not in graph_text(ws) and b"anzibar" not in stored_bytes(tmp_path)
    assert "long queues" in graph_text(ws)
    assert audit.verify(ws, ADMIN, head).problems == []


def test_an_erased_document_stays_erased_and_its_file_is_not_kept(ws, corpus, tmp_path):
    corpus.add({"plan.md": SECRET})
    forget(ws, ADMIN, "plan.md", erase=True)
    assert corpus.add({"plan.md": SECRET}, revives={"withdrawn"})["plan.md"].status == "unchanged"
    assert "zanzibar" not in graph_text(ws) and not stored_bytes(tmp_path)
    assert corpus.add({"plan.md": SECRET}, revives={"erased"})["plan.md"].status == "added"
    assert audit.verify(ws, ADMIN).problems == []


def test_only_an_admin_erases(ws, corpus):
    corpus.add({"plan.md": SECRET}, claims=False)
    with pytest.raises(Forbidden):
        forget(ws, REVIEWER, "plan.md", erase=True)


def test_the_command_names_the_copies_that_remain(becausal, corpus):
    corpus.add({"plan.md": SECRET, "copy.md": SECRET}, claims=False)
    [line] = becausal.json("forget", "plan.md", "--erase")
    assert (line["document"], line["copies"]) == ("plan.md", ["shelf/copy.md"])
    assert becausal("forget", "nothing.md").code == 2


def test_a_shared_name_is_refused_even_if_only_one_of_its_documents_is_current(ws, corpus):
    corpus.add({"plan.md": SECRET}, source="/old", claims=False)
    forget(ws, ADMIN, "plan.md")
    corpus.add({"plan.md": "Another plan."}, source="/new", claims=False)
    with pytest.raises(InvalidInput, match=r"/new/plan\.md"):
        forget(ws, ADMIN, "plan.md", erase=True)
