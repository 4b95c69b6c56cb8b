"""Writes nodes straight into the store, for the shapes that would take a long story to reach."""

from datetime import UTC, date, datetime

from becausal.graph.catalogue import labels
from becausal.schema.catalogue import ValueKind
from tests.support import cypher

_ANY = {
    ValueKind.TEXT: "some",
    ValueKind.WHOLE: 1,
    ValueKind.NUMBER: 0.5,
    ValueKind.FLAG: False,
    ValueKind.MOMENT: datetime(2026, 6, 1, tzinfo=UTC),
    ValueKind.DAY: date(2026, 6, 1),
    ValueKind.JSON: "{}",
}


def write(ws, nodes, links=()):
    """`nodes` maps an id to its label and properties. Both they and the links must be declared."""
    rows, arrows = [], []
    for node_id, (label, given) in nodes.items():
        declared = labels()[label].properties
        assert given.keys() <= {each.name for each in declared}, (label, given)
        required = {each.name: _ANY[each.kind] for each in declared if each.required and not each.is_list}
        rows.append({"label": label, "properties": required | given | {"id": node_id}})
    for start, kind, end, *properties in links:
        if start in nodes:
            ends = {each.other for each in labels()[nodes[start][0]].relationships if each.type == kind}
            assert ends and (end not in nodes or ends & {None, nodes[end][0]}), (start, kind, end)
        arrows.append({"start": start, "type": kind, "end": end, "properties": dict(*properties)})
    cypher(ws, "UNWIND $rows AS row CREATE (n:$(row.label)) SET n = row.properties", rows=rows)
    query = """UNWIND $rows AS row MATCH (a {id: row.start}), (b {id: row.end})
               CREATE (a)-[link:$(row.type)]->(b) SET link = row.properties RETURN count(*) AS made"""
    assert cypher(ws, query, rows=arrows) == [{"made": len(arrows)}]


def chain(ws, length):
    """Each of d1, d2… followed the one before it."""
    nodes = {f"d{number}": ("Decision", {"heading": f"Step {number}"}) for number in range(length + 1)}
    write(ws, nodes, [(f"d{number + 1}", "FOLLOWED", f"d{number}") for number in range(length)])


def add_later_events(ws, story):
    """What became of the story: an exception, a failed prediction, a belief, a nudge and a new answer."""
    [edge] = cypher(
        ws, "MATCH (e:CausalEdge {effect: 'churn', sign: '+'}) RETURN e.id AS id, e.cause AS cause"
    )
    [quote] = cypher(ws, "MATCH (e:Evidence) WHERE e.quote STARTS WITH 'Longer' RETURN e.id AS id")
    [asked] = cypher(ws, "MATCH (q:Question) RETURN q.id AS id")
    exception = {
        "heading": "Discount for Leeds",
        "policy": "discounts",
        "is_exception": True,
        "verdict": "bad",
    }
    nodes = {
        "exception": ("Decision", exception),
        "prediction": ("Prediction", {"outcome": "churn"}),
        "record": ("AccuracyRecord", {"verdict": "wrong", "note": "Churn did not move."}),
        "belief": ("Belief", {"statement": "Price rises move churn less than expected"}),
        "nudge": ("Nudge", {"title": "Look at prices again"}),
        "later": ("Answer", {"direction": "up", "asked_at": datetime(2026, 9, 1, tzinfo=UTC)}),
    }
    links = [
        ("exception", "FOLLOWED", story.decision),
        ("prediction", "USED", edge["id"]),
        ("record", "RATES", "prediction"),
        ("record", "CHALLENGES", edge["id"]),
        ("belief", "SUPPORTED_BY", "record", {"weight": 1.0}),
        ("nudge", "INFORMED_BY", "belief"),
        ("later", "ANSWERS", asked["id"]),
        (edge["id"], "CONTRADICTED_BY", quote["id"], {"independent_source": "service", "position": 0}),
    ]
    write(ws, nodes, links)
    return edge["cause"]
