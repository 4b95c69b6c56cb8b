"""Is a five-level lineage on a million nodes within twice the time of the best hand-written Cypher?

python benchmarks/lineage.py [--nodes N] [--home FOLDER]

It generates the graph inside a throwaway Neo4j, or in the one kept in FOLDER. Each contender gets the same
starts, in turn, and must give the same nodes, labels, captions and links. Times are medians, in milliseconds.
Exits 1 if the service misses; GraphQL is shown beside it, with the cost of HTTP and of signing in.
"""

import argparse
import dataclasses
import os
import random
import socket
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import uvicorn

from becausal import stack
from becausal.client import Client
from becausal.reasoning.exploring.lineage import trace
from becausal.schema.access import SYSTEM, Role
from becausal.schema.exploring import LineageDirection
from becausal.schema.settings import Settings
from becausal.server.api import create_app
from becausal.server.wiring import open_workspace, prepare_store
from becausal.stack.home import Home
from becausal.workspace import Workspace, access

MOST_SLOWDOWN = 2
GROUP = 500
"""The nodes that GENERATE makes for one model: with its documents, quotes, answers and decisions."""
HUBS = 20
GENERATE = (Path(__file__).parent / "lineage_graph.cypher").read_text()
GRAPHQL = """query ($id: ID!, $direction: LineageDirection!) {
  lineage(id: $id, direction: $direction, depth: 5) {
    nodes { id label caption depth } links { dependent type basis }
  }
}"""

# These know the start's label, and the few types that the generated graph has. Neither works out depths.
UP, DOWN = (
    "BASED_ON|FOLLOWED|USED|CITES|SUPPORTED_BY|QUOTES",
    "QUOTES|STATED_IN|SUPPORTED_BY|CITES|USED|BASED_ON|FOLLOWED",
)
NAMED = """[far.id, [label IN labels(far) WHERE NOT label IN ['Sealed', 'CurrentClaim']][0],
  coalesce(far.quote, far.summary, far.title, far.name, far.direction, far.heading, far.id)]"""
RESULT = f"""WITH collect(DISTINCT far) AS found, collect(DISTINCT link) AS links
RETURN [far IN found | {NAMED}] AS nodes,
       [link IN links | [startNode(link).id, type(link), endNode(link).id]] AS links"""
UP_STEP = f"""CALL (near) {{ MATCH (near)-[link:{UP}]->(far) WHERE NOT near:WorldModel RETURN link, far
  UNION ALL MATCH (near)<-[link:HAS_VERSION]-(far) RETURN link, far }}"""
DOWN_STEP = f"MATCH (near)<-[link:{DOWN}|INCLUDES]-(far) WHERE NOT near:WorldModel"
FIRST_DOWN = "MATCH (:Document {id: $id})-[link:HAS_VERSION]->(far)"


def level_by_level(first: str, step: str) -> str:
    level = f"""CALL (frontier) {{ UNWIND frontier AS near {step}
      RETURN collect(DISTINCT far) AS next, collect(link) AS more }}
    WITH [each IN next WHERE NOT each IN found] AS frontier, found, links + more AS links
    WITH frontier, found + frontier AS found, links"""
    start = (
        f"{first} WITH collect(DISTINCT far) AS frontier, collect(link) AS links WITH *, frontier AS found"
    )
    return "\n".join([start, *[level] * 4, RESULT.partition("\n")[2]])


BY_HAND = {
    "upstream": [
        f"MATCH (:Decision {{id: $id}})-[:{UP}*0..4]->(near) WITH DISTINCT near {UP_STEP} {RESULT}",
        level_by_level(f"MATCH (:Decision {{id: $id}})-[link:{UP}]->(far)", UP_STEP),
    ],
    "downstream": [
        f"""CALL () {{ {FIRST_DOWN} RETURN link, far UNION ALL
          MATCH (:Document {{id: $id}})-[:HAS_VERSION]->()<-[:{DOWN}*0..3]-(near) WITH DISTINCT near
          {DOWN_STEP} RETURN link, far }} {RESULT}""",
        level_by_level(FIRST_DOWN, DOWN_STEP),
    ],
}


def generate(ws: Workspace, groups: int) -> None:
    with ws.db.driver.session() as session:
        made = session.run("MATCH (model:WorldModel) RETURN count(model)").single()[0]
        for first in range(made, groups, 20):
            session.run(GENERATE, first=first, last=min(first + 20, groups) - 1, hubs=HUBS).consume()
        nodes = session.run("MATCH (node) RETURN count(node)").single()[0]
        links = session.run("MATCH ()-[link]->() RETURN count(link)").single()[0]
    print(f"{nodes:,} nodes, {links:,} relationships")


def contenders(ws: Workspace, client: Client, direction: str) -> dict[str, Callable[[str], tuple]]:
    """Each gives its nodes, as (id, label, caption), and its links, as (one end, type, other end)."""

    def by_hand(query: str) -> Callable[[str], tuple]:
        def run(start: str) -> tuple:
            with ws.db.driver.session() as session:
                return tuple(session.run(query, id=start).single())

        return run

    def service(start: str) -> tuple:
        found = trace(ws, SYSTEM, start, LineageDirection(direction), 5)
        return ((node.id, node.label, node.caption) for node in found.nodes[1:]), found.links

    def over_http(start: str) -> tuple:
        found = client.graphql(GRAPHQL, id=start, direction=direction)["lineage"]
        return ((node["id"], node["label"], node["caption"]) for node in found["nodes"][1:]), map(
            dict.values, found["links"]
        )

    paths, levels = map(by_hand, BY_HAND[direction])
    return {"paths": paths, "levels": levels, "service": service, "graphql": over_http}


def comparable(nodes: Iterable, links: Iterable) -> tuple[set, set]:
    return set(map(tuple, nodes)), set(map(frozenset, links))


def compare(name: str, runners: dict[str, Callable[[str], tuple]], starts: list[str]) -> float:
    times: dict[str, list[float]] = {each: [] for each in runners}
    sizes, order = [], random.Random(0)
    for start in starts:
        results = []
        # Whoever goes first reads the pages from disk, so that turn is drawn.
        for each in order.sample(list(runners), len(runners)):
            began = time.perf_counter()
            nodes, links = runners[each](start)
            times[each].append((time.perf_counter() - began) * 1000)
            results.append(comparable(nodes, links))
        assert all(result == results[0] for result in results), start
        sizes.append(len(results[0][1]))
    # The first half warms up Java's compiler.
    medians = {each: statistics.median(taken[len(taken) // 2 :]) for each, taken in times.items()}
    best = min(medians["paths"], medians["levels"])
    shown = "  ".join(f"{each} {median:.1f} ({median / best:.2f}×)" for each, median in medians.items())
    print(f"{name}, {statistics.median(sizes):,.0f} links:  {shown}", flush=True)
    return medians["service"] / best


@contextmanager
def served(ws: Workspace) -> Iterator[Client]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(create_app(ws), log_config=None, access_log=False))
        threading.Thread(target=server.run, args=([listener],), daemon=True).start()
        _, token = access.create_token(ws, SYSTEM, "benchmark", Role.READER)
        yield Client(f"http://127.0.0.1:{listener.getsockname()[1]}", token)
        server.should_exit = True


def measure(home: Home, groups: int, rounds: int) -> bool:
    os.environ.update(stack.start_stores(home), BECAUSAL_MAX_REQUESTS_PER_MINUTE="1000000")
    # Nothing is embedded, so no model need be loaded.
    ws = dataclasses.replace(open_workspace(Settings()), embedder=SimpleNamespace(name="none", dimensions=2))
    prepare_store(ws)
    generate(ws, groups)
    draw = random.Random(1)
    some = [draw.randrange(HUBS, groups) for _ in range(rounds)]
    cases = [
        ("up from a decision", "upstream", [f"decision_{group}_8" for group in some]),
        ("down from a document", "downstream", [f"document_{group}_3" for group in some]),
        ("down from a much-cited one", "downstream", [f"document_{n % HUBS}_0" for n in range(rounds // 5)]),
    ]
    with served(ws) as client:
        return (
            max(compare(name, contenders(ws, client, way), starts) for name, way, starts in cases)
            <= MOST_SLOWDOWN
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--home", type=Path)
    given = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "REDIS_"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as throwaway:
        home = Home(given.home or Path(throwaway))
        try:
            reached = measure(home, given.nodes // GROUP, given.rounds)
        finally:
            stack.stop(home)
    sys.exit(0 if reached else 1)


if __name__ == "__main__":
    main()
