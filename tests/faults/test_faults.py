"""BECAUSAL_TEST_KILLS=100 is the long form, and BECAUSAL_TEST_SEED changes the order and the moments."""

import json
import os
import random
import time

import pytest
from websockets.sync.client import connect

from tests.faults.installation import APIS, STORES, WORKERS, Installation
from tests.faults.load import BUILD, Load
from tests.support import eventually

KILLS = int(os.environ.get("BECAUSAL_TEST_KILLS", "4"))
SEED = int(os.environ.get("BECAUSAL_TEST_SEED", "1"))

pytestmark = pytest.mark.timeout(900 + 90 * KILLS)

NEVER = {
    "a run that has not succeeded": "MATCH (n:Run) WHERE n.state <> 'succeeded' RETURN n.id, n.error",
    "a document without exactly one version": """
        MATCH (n:Document) WHERE COUNT { (n)-[:HAS_VERSION]->(:CurrentVersion) } <> 1
          OR COUNT { (n)-[:HAS_VERSION]->() } <> 1 RETURN n.name""",
    "a version without its passage and its claim": """
        MATCH (n:DocumentVersion)
        WHERE NOT EXISTS { (n)-[:CONTAINS]->(p:CurrentPassage) WHERE p.embedding IS NOT NULL }
          OR COUNT { (:Claim)-[:STATED_IN]->()-[:QUOTES]->(n) } <> 1 RETURN n.id""",
    "a record sealed twice": """
        MATCH (n:DocumentVersion|Decision|Answer) WHERE COUNT { (n)<-[:SEALS]-() } <> 1 RETURN n.id""",
    "a piece reported twice": """
        MATCH (n:Run)-[:REPORTED]->(item) WITH n, item.key AS key, count(*) AS times
        WHERE times > 1 RETURN key""",
    "a build that made no model, or two": """
        WITH COUNT { (:Run {kind: 'model.build'}) } AS builds, COUNT { (:WorldModel) } AS models
        WHERE builds <> models RETURN builds, models""",
    "a question with no answer, or two": """
        MATCH (n:Run {kind: 'ask'}) WHERE COUNT { (n)-[:PRODUCED]->(:Answer) } <> 1 RETURN n.id""",
    "a model with no edge": "MATCH (n:WorldModel) WHERE NOT (n)-[:INCLUDES]->(:CausalEdge) RETURN n.id",
    "no active model, or two": "WITH COUNT { (:WorldModel {status: 'active'}) } AS n WHERE n <> 1 RETURN n",
    "a schedule that fired twice in a minute": """
        MATCH (n:Run)-[:SYNCED]->() WITH datetime.truncate('minute', n.created_at) AS minute, count(*) AS n
        WHERE n > 1 RETURN minute""",
}
STORED = {
    "documents": "MATCH (:Source {name: 'notes'})-[:CONTAINS]->(n:Document) RETURN n.name AS key",
    "decisions": "MATCH (n:Decision) WHERE NOT n.automatic RETURN n.key AS key",
    "approvals": "MATCH (n:WorldModel) WHERE n.approved_at IS NOT NULL RETURN n.id AS key",
    "signals": "MATCH (n:Signal) RETURN toString(date(n.at)) AS key",
}


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    made = Installation(tmp_path_factory.mktemp("installation"))
    try:
        made.start(*APIS, *WORKERS)
        yield made
    finally:
        made.stop()


@pytest.fixture(scope="module")
def load(installation, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    (folder / "memo.md").write_text("Outages increased churn.")
    callers = Load(installation, SEED)
    source = {"name": "shelf", "kind": "folder", "location": str(folder), "schedule": "* * * * *"}
    callers.call("mutation ($source: NewSource!) { addSource(source: $source) { id } }", source=source)
    callers.ingest(0)
    return callers


def victims(chance):
    """Every kind in each round of four, in a changing order."""
    while True:
        yield from chance.sample([chance.choice(APIS), chance.choice(WORKERS), *STORES], 4)


def test_a_run_begun_on_one_api_is_followed_to_its_end_on_the_other(installation, load):
    from becausal.client import Client

    first, second = installation.urls
    headers = {"Authorization": f"Bearer {installation.token}"}
    with connect(
        f"ws{second[4:]}/graphql",
        subprotocols=["graphql-transport-ws"],
        additional_headers=headers,
        proxy=None,
    ) as socket:
        socket.send(json.dumps({"type": "connection_init"}))
        socket.recv()
        run_id = Client(first, installation.token).graphql(BUILD)["buildModel"]["id"]
        query = f'subscription {{ runProgress(id: "{run_id}") {{ state }} }}'
        socket.send(json.dumps({"id": "1", "type": "subscribe", "payload": {"query": query}}))
        messages = [*iter(lambda: json.loads(socket.recv(300)).get("payload"), None)]

    assert messages[-1] == {"data": {"runProgress": {"state": "succeeded"}}}


def test_killing_any_service_at_any_moment_loses_and_doubles_nothing(installation, load):
    chance = random.Random(SEED)
    with load.running():
        for _, victim in zip(range(KILLS), victims(chance), strict=False):
            time.sleep(chance.uniform(0.5, 5))
            installation.kill(victim)
            time.sleep(chance.uniform(0, 2))
            installation.start(victim)
    eventually(lambda: time.sleep(1) or installation.cypher("MATCH (:Run)-[:SYNCED]->() RETURN 1"), 600)
    # Or another sync could begin at any moment.
    installation.cypher("MATCH (n:Source) WHERE n.schedule IS NOT NULL SET n.next_sync_at = null")
    settled = "RETURN NOT EXISTS { (n:Run) WHERE n.finished_at IS NULL } AS is"
    eventually(lambda: time.sleep(1) or installation.cypher(settled)[0]["is"], 600)

    assert load.unexpected == [], installation.logs(*APIS)[-4000:]
    assert {fault: rows for fault, query in NEVER.items() if (rows := installation.cypher(query))} == {}
    for kind, query in STORED.items():
        stored = sorted(row["key"] for row in installation.cypher(query))
        assert stored == sorted(map(str, load.acknowledged[kind])) != [], kind
    ids = [*load.acknowledged["runs"], *load.acknowledged["answers"]]
    assert len(installation.cypher("MATCH (n:Run|Answer) WHERE n.id IN $ids RETURN n.id", ids=ids)) == len(
        ids
    )
    assert load.call("{ verifyAudit { problems } }") == {"problems": []}
    assert "Higher prices" not in installation.logs(*APIS, *WORKERS)
    print({kind: len(all) for kind, all in load.acknowledged.items()}, "retries:", dict(load.retried))
