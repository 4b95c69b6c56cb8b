from concurrent.futures import ThreadPoolExecutor

import pytest

from becausal.schema.access import Role
from becausal.workspace import access, audit
from tests.support import ADMIN, cypher


@pytest.fixture
def head(ws, corpus):
    """Four entries: a token, a document, and two more tokens."""
    access.create_token(ws, ADMIN, "first", Role.READER)
    corpus.add({"memo.md": "Higher prices caused an increase in customer churn."})
    for name in ("second", "third"):
        access.create_token(ws, ADMIN, name, Role.READER)
    report = audit.verify(ws, ADMIN)
    assert report.intact and report.entries == 4
    return report.head


@pytest.mark.parametrize(
    ("tampering", "found"),
    [
        ("MATCH (e:AuditEntry {sequence: 2}) SET e.actor = 'eve'", "Entry 2 was edited"),
        ("MATCH (e:AuditEntry {sequence: 2}) REMOVE e.action", "Entry 2 was edited"),
        ("MATCH (e:AuditEntry {sequence: 3}) DETACH DELETE e", "missing between 2 and 4"),
        ("MATCH (e:AuditEntry {sequence: 4}) DETACH DELETE e", "ends at entry 3"),
        (
            "MATCH (a:AuditEntry {sequence: 3}), (b:AuditEntry {sequence: 4}) "
            "SET a.sequence = 9 SET b.sequence = 3 SET a.sequence = 4",
            "does not follow",
        ),
        ("MATCH (h:AuditHead) DELETE h", "outside the chain"),
        ("MATCH (t:Token {name: 'first'}) SET t.role = 'admin'", "sealed by entry 1, was edited"),
        ("MATCH (v:DocumentVersion) SET v.text = 'Prices are harmless.'", "sealed by entry 2, was edited"),
        ("MATCH (e:Evidence) SET e.quote = 'Prices are harmless.'", "sealed by entry 2, was edited"),
        ("MATCH (e:Evidence) SET e.erased = true REMOVE e.quote, e.salt", "sealed by entry 2, was edited"),
        ("MATCH (:Evidence)-[link:QUOTES]->() DELETE link", "sealed by entry 2, was edited"),
        ("MATCH (e:Evidence) DETACH DELETE e", "was removed"),
        ("CREATE (:Token:Sealed {id: 'token_forged', role: 'admin'})", "token_forged is in no entry"),
    ],
)
def test_tampering_is_found(ws, head, tampering, found):
    cypher(ws, tampering)
    assert found in " ".join(audit.verify(ws, ADMIN).problems)


def test_a_neatly_cut_chain_is_found_only_by_a_saved_head(ws, head):
    cypher(
        ws,
        """MATCH (before:AuditEntry {sequence: 3}), (h:AuditHead),
                 (last:AuditEntry {sequence: 4})-[:SEALS]->(token)
           DETACH DELETE last, token SET h.sequence = 3, h.hash = before.hash""",
    )
    access.create_token(ws, ADMIN, "rewritten", Role.ADMIN)
    assert audit.verify(ws, ADMIN).intact
    assert "rewritten or cut" in audit.verify(ws, ADMIN, head).problems[0]


def test_a_saved_head_holds_as_the_chain_grows(ws, head):
    access.create_token(ws, ADMIN, "later", Role.READER)
    assert audit.verify(ws, ADMIN, head.upper()).intact


def test_writers_at_once_make_one_chain(ws):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: access.create_token(ws, ADMIN, f"agent {n}", Role.READER), range(40)))
    report = audit.verify(ws, ADMIN)
    assert (report.problems, report.entries) == ([], 40)


def test_a_change_that_fails_leaves_neither_data_nor_entry(ws):
    def half_done(tx):
        tx.run("tokens/create", token={"id": "token_half"})
        raise RuntimeError

    with pytest.raises(RuntimeError):
        ws.change(ADMIN, "token.create", half_done)
    assert not cypher(ws, "MATCH (n:Token|AuditEntry) RETURN n")


def test_the_command_exits_1_on_a_broken_ledger(becausal, ws):
    cypher(ws, "MATCH (e:AuditEntry) SET e.actor = 'eve'")
    ran = becausal("audit", "verify", "--json")
    assert ran.code == 1 and ran.lines[0]["intact"] is False
