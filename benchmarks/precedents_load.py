"""Makes up many decisions for precedents.py, and loads them."""

import click
import numpy as np

from becausal import cypher
from becausal.reasoning.decisions.facts import facts
from becausal.reasoning.precedents.keywords import pairs

SEGMENTS = 100
INDEXES = ("decision_meaning", "decision_words")
_NOISE = 0.01
_BATCH = 2000
_SEGMENTS = "UNWIND $facts AS given MERGE (fact:Fact {id: given.id}) SET fact += given"
# A passage is also the peer's trace, so both search one index of the same vectors.
_LOAD = """UNWIND $rows AS row
MATCH (fact:Fact {name: 'segment', text: toString(row.n % $segments)})
CREATE (fact)<-[:HAS_FACT]-(:Decision:CurrentDecision {
  id: 'decision_' + row.n, key: toString(row.n), heading: left(row.text, 100), type: 'approval',
  status: 'accepted', automatic: false, is_exception: false, words: row.text, lead: row.text,
  pairs: row.pairs, decided_at: datetime('2020-01-01') + duration({minutes: row.n})
})-[:CONTAINS]->(passage:DecisionPassage {
  id: randomUUID(), position: 0, text: row.text,
  session_id: toString(row.n), task: left(row.text, 100), success: true, started_at: datetime()
})
WITH passage, row CALL db.create.setNodeVectorProperty(passage, 'embedding', row.vector)"""
_CITE = """UNWIND range($start + 3, $end - 1, 4) AS n
MATCH (later:Decision {id: 'decision_' + n}), (earlier:Decision {id: 'decision_' + (1000003 * n + 7) / 5 % n})
CREATE (later)-[:FOLLOWED]->(earlier)"""


def run(ws, statement, **parameters):
    with ws.db.driver.session() as session:
        return session.run(statement, parameters).data()


def derived(seeds, vectors, size):
    """Each has words of two real passages, and a vector between theirs, with noise."""
    chance, seeds = np.random.default_rng(0), [seed.split()[:35] for seed in seeds]
    one, other = chance.integers(len(seeds), size=(2, size))
    mixed = 0.7 * vectors[one] + 0.3 * vectors[other]
    mixed += _NOISE * chance.standard_normal(mixed.shape, dtype=np.float32)
    texts = [" ".join([*seeds[a], *seeds[b][:15]]) for a, b in zip(one, other, strict=True)]
    return texts, mixed / np.linalg.norm(mixed, axis=1, keepdims=True)


def load(ws, texts, vectors):
    """What search reads is written in bulk, with no ledger, and indexed afterwards."""
    [held] = run(ws, "MATCH (d:Decision) RETURN count(d) AS n")
    if held["n"] < len(texts):
        for name in INDEXES:
            run(ws, f"DROP INDEX {name} IF EXISTS")
        run(ws, _SEGMENTS, facts=[f._asdict() | {"id": f.id} for f in facts({"segment": [*range(SEGMENTS)]})])
    for start in range(held["n"], len(texts), _BATCH):
        rows = [
            {"n": n, "text": text, "pairs": " ".join(pairs(text)), "vector": vectors[n].tolist()}
            for n, text in enumerate(texts[start : start + _BATCH], start)
        ]
        run(ws, _LOAD, rows=rows, segments=SEGMENTS)
        run(ws, _CITE, start=start, end=start + len(rows))
        click.echo(f"\r{start + len(rows):,} loaded ", err=True, nl=False)
    for statement in (each for migration in cypher.migrations() for each in migration.statements):
        if any(f"INDEX {name} " in statement for name in INDEXES):
            run(ws, statement, dimensions=vectors.shape[1])
    run(ws, "CALL db.awaitIndexes(7200)")
