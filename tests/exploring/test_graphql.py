"""The API, as a client that is not ours sees it."""

import asyncio
import json
import re
from pathlib import Path

import graphql
import pytest
from gql import Client, GraphQLRequest
from gql.transport.exceptions import TransportQueryError
from gql.transport.websockets import WebsocketsTransport

from becausal import cypher as queries
from becausal.gql.schema import build_schema
from becausal.graph.catalogue import labels
from becausal.ingest.forgetting import forget
from becausal.ingest.sources.service import add_source
from becausal.schema.sources import Connection
from tests.exploring.graphs import write
from tests.support import ADMIN, cypher, token_for

DOCS = Path(__file__).parents[2] / "docs"


def examples(language, page="graphql.md"):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def holds_something(value):
    if isinstance(value, dict):
        return all(holds_something(item) for key, item in value.items() if key not in ("unexplored", "prov"))
    return any(map(holds_something, value)) if isinstance(value, list) else True


async def streamed(api, token, operation, variables):
    headers = {"Authorization": f"Bearer {token}"}
    transport = WebsocketsTransport(
        f"ws{api.removeprefix('http')}/graphql", headers=headers, connect_args={"proxy": None}
    )
    async with Client(transport=transport) as session:
        return [
            each async for each in session.subscribe(GraphQLRequest(operation, variable_values=variables))
        ]


def test_every_example_in_the_docs_gives_results(ws, api, gql_as, story, worker):
    ask, token, variables = gql_as("contributor"), token_for(ws, "reader"), vars(story)
    for example in examples("graphql"):
        if example.startswith("subscription"):
            states = asyncio.run(streamed(api, token, example, variables))
            assert states[-1]["runProgress"]["result"]["version"] == "retention-v1"
        else:
            reply = ask(example, **variables)
            assert holds_something(reply), example
            variables |= {"run": reply["buildModel"]["id"]} if "buildModel" in reply else {}
    names = {"url": api, "token": token}
    exec(*examples("python"), names)
    assert len(names["result"]["documents"]["nodes"]) == 5
    exec(*examples("python", "access.md"), names := {"url": api, "token": token_for(ws, "reviewer")})
    assert names["reply"]["ask"]["recommendation"]


def one_step_from(label):
    """Every field of a type that needs no argument, and the ids at the end of each relationship."""
    parts = []
    for name, field in build_schema()._schema.type_map[label].fields.items():
        if not any(graphql.is_required_argument(argument) for argument in field.args.values()):
            inner = getattr(graphql.get_named_type(field.type), "fields", None)
            ids = "totalCount nodes { __typename }" if "totalCount" in (inner or ()) else "__typename"
            parts.append(f"{name} {{ {ids} }}" if inner else name)
    return " ".join(parts)


def test_every_node_is_fetched_by_id_and_every_relationship_is_walked_both_ways(ws, gql_as, story):
    ask = gql_as("admin")
    stored = cypher(ws, "MATCH (n) RETURN n.id AS id, labels(n) AS labels")
    label_of = {
        row["id"]: name
        for row in stored
        for name in row["labels"]
        if name in labels() and labels()[name].read_by
    }
    found = ask("query ($ids: [ID!]!) { nodes(ids: $ids) { __typename id } }", ids=[*label_of, "nothing"])[
        "nodes"
    ]
    assert found == [*({"__typename": label, "id": each} for each, label in label_of.items()), None]

    replies = {}
    for label in set(label_of.values()):
        query = (
            f"query ($ids: [ID!]!) {{ nodes(ids: $ids) {{ ... on {label} {{ {one_step_from(label)} }} }} }}"
        )
        replies |= {
            node["id"]: node
            for node in ask(query, ids=[each for each in label_of if label_of[each] == label])["nodes"]
        }
    for link in cypher(ws, "MATCH (a)-[r]->(b) RETURN a.id AS start, type(r) AS type, b.id AS end"):
        if {link["start"], link["end"]} <= label_of.keys():
            for near, far, arrow in (("start", "end", "-[:{}]->(:{})"), ("end", "start", "<-[:{}]-(:{})")):
                declared = labels()[label_of[link["start"]]].relationships
                if not any((each.type, each.other) == (link["type"], None) for each in declared):
                    pattern = f"`{arrow.format(link['type'], label_of[link[far]])}`"
                    fields = build_schema()._schema.type_map[label_of[link[near]]].fields
                    walked = [
                        replies[link[near]][key] for key in fields if pattern in fields[key].description
                    ]
                    assert label_of[link[far]] in json.dumps(walked), (label_of[link[near]], pattern)


def test_the_number_of_queries_does_not_grow_with_the_results(ws, gql_as, story, monkeypatch):
    ask, named, read = gql_as("reader"), [], queries.query
    operation = """query ($first: Int!) {
    allEvidence(first: $first, where: {quote: {contains: "churn"}}, orderBy: quote_asc) { nodes {
      caption lineage(depth: 3) { truncated } versionNode { text document { name sourceNode { name } } }
      causalEdgesViaSupportedBy(first: 5) { nodes {
        supporting { evidence { quote } } fromVariable { name }
        answersViaUsed(first: 5) { nodes { recommendation } }
      } }
    } } }"""
    ask(operation, first=50)
    monkeypatch.setattr(queries, "query", lambda name: named.append(name) or read(name))
    counts = []
    for first in (1, 50):
        named.clear()
        counts.append((len(ask(operation, first=first)["allEvidence"]["nodes"]), len(named)))
    assert counts[0][0] == 1 and counts[1][0] >= 4
    assert 0 < counts[1][1] == counts[0][1]


def test_pages_filters_and_orders(ws, gql_as):
    sections = {f"s{n}": ("Section", {"title": f"Part {n}", "start": n, "level": n % 2}) for n in range(7)}
    write(ws, {"v": ("DocumentVersion", {}), **sections}, [("v", "CONTAINS", each) for each in sections])
    ask = gql_as("reader")

    def page(arguments):
        listed = f"({arguments}) {{ totalCount nodes {{ start }} pageInfo {{ hasNextPage endCursor }} }}"
        reply = ask(
            f'{{ allSections{listed} node(id: "v") {{ ... on DocumentVersion {{ sections{listed} }} }} }}'
        )
        assert reply["allSections"] == reply["node"]["sections"]
        return [node["start"] for node in reply["allSections"]["nodes"]], reply["allSections"]

    starts, first = page("first: 4")
    assert (starts, first["totalCount"], first["pageInfo"]["hasNextPage"]) == ([0, 1, 2, 3], 7, True)
    starts, last = page(f'first: 3, after: "{first["pageInfo"]["endCursor"]}"')
    assert (starts, last["pageInfo"]["hasNextPage"]) == ([4, 5, 6], False)
    assert page("where: {level: {eq: 1}, start: {gte: 2}}, orderBy: title_desc")[0] == [5, 3]
    assert page('where: {title: {contains: "PART", in: ["Part 6"], isNull: false}}')[0] == [6]
    assert page('where: {title: {eq: "\') RETURN 1 //"}}')[1]["totalCount"] == 0
    for mistake in ("first: 0", 'after: "é"', 'after: "LTE="'):
        with pytest.raises(TransportQueryError, match="INVALID_INPUT"):
            page(mistake)


def test_what_only_an_admin_may_read_stays_so_and_erased_words_stay_erased(ws, gql_as, corpus, tmp_path):
    reader, admin = gql_as("reader"), gql_as("admin")
    token = admin("{ tokens { id } }")["tokens"][0]["id"]
    fetch = "query ($id: ID!) { node(id: $id) { id } }"
    assert admin(fetch, id=token)["node"] and not reader(fetch, id=token)["node"]
    assert not admin(fetch, id="store")["node"]
    around = (
        "{ auditEntries { nodes { neighbours { nodes { node { id } } } sealedRecords { nodes { id } } } } }"
    )
    assert token in json.dumps(admin(around)) and token not in json.dumps(reader(around))
    for operation, code in (
        ("{ allTokens { totalCount } }", "FORBIDDEN"),
        (f'{{ lineage(id: "{token}") {{ truncated }} }}', "NOT_FOUND"),
    ):
        with pytest.raises(TransportQueryError, match=code):
            reader(operation)

    add_source(ws, ADMIN, Connection(kind="folder", location=str(tmp_path)), "archive")
    assert str(tmp_path) not in json.dumps(
        reader("{ allSources { nodes { caption connection { location } } } }")
    )
    with pytest.raises(TransportQueryError, match="INVALID_INPUT"):
        reader('{ allSources(where: {location: {contains: "/"}}) { totalCount } }')

    corpus.add({"memo.md": "# Zanzibar\n\nThe Zanzibar office closes."}, claims=False)
    words = (
        "{ allDocumentVersions { nodes { caption title text neighbours { nodes { node { caption } } } } } }"
    )
    assert "Zanzibar office" in json.dumps(reader(words))
    forget(ws, ADMIN, "memo.md", erase=True)
    assert "Zanzibar" not in json.dumps(reader(words))


def test_an_operation_that_reads_too_much_is_stopped(ws, gql_as, monkeypatch):
    write(ws, {f"q{n}": ("Question", {}) for n in range(60)})
    monkeypatch.setattr("becausal.gql.context.MOST_FETCHED", 70)
    with pytest.raises(TransportQueryError, match="ask for less") as refused:
        gql_as("reader")("{ allQuestions(first: 60) { nodes { answers { totalCount } } } }")
    assert len(refused.value.errors) <= 20
