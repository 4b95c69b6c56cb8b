"""One peer of precedents.py, in its own environment. It answers a line of JSON with a line of JSON."""

import asyncio
import io
import json
import os
import sys
import time
import uuid

_ADD = """UNWIND $rows AS row
CREATE (:ReasoningTrace {id: row.uuid, session_id: row.id, task: row.task, task_embedding: row.vector,
                         outcome: 'approved', success: true, started_at: datetime()})"""
_INDEX = """CREATE VECTOR INDEX task_embedding_idx IF NOT EXISTS FOR (n:ReasoningTrace) ON (n.task_embedding)
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}}"""


class AgentMemory:
    """Traces are loaded in bulk, in its own shape; the search is its own code, on the same Neo4j as ours."""

    async def open(self):
        from neo4j_agent_memory import Neo4jConfig
        from neo4j_agent_memory.graph.client import Neo4jClient
        from neo4j_agent_memory.memory.reasoning import ReasoningMemory

        self.client = Neo4jClient(
            Neo4jConfig(uri=os.environ["NEO4J_URI"], password=os.environ["NEO4J_PASSWORD"])
        )
        await self.client.connect()
        self.memory, self.vector, self.indexed = ReasoningMemory(self.client, self), None, False

    async def embed(self, text):
        return self.vector

    async def share(self, index):
        """Points its own query at an index that is already built."""
        from neo4j_agent_memory.graph import queries

        own = queries.SEARCH_TRACES_BY_EMBEDDING
        queries.SEARCH_TRACES_BY_EMBEDDING = own.replace("task_embedding_idx", index)

    async def add(self, rows):
        if not self.indexed:
            await self.client.execute_write(_INDEX, {"dimensions": len(rows[0]["vector"])})
            await self.client.execute_read("CALL db.awaitIndexes()")
            self.indexed = True
        rows = [{name: row[name] for name in ("id", "task", "vector")} for row in rows]
        await self.client.execute_write(_ADD, {"rows": [row | {"uuid": str(uuid.uuid4())} for row in rows]})

    async def find(self, text, vector, top):
        self.vector = vector
        traces = await self.memory.get_similar_traces(text, limit=top, threshold=0)
        return {"get_similar_traces": [trace.session_id for trace in traces]}


class Semantica:
    """Its context graph's search, by words, and its vector store's, given our vectors."""

    async def open(self):
        from semantica.context import ContextGraph

        self.graph, self.keys, self.store = ContextGraph(advanced_analytics=False), {}, None

    async def add(self, rows):
        import numpy as np
        from semantica.vector_store import VectorStore

        for row in rows:
            made = self.graph.record_decision(
                "proposal", row["task"], row["rationale"][:9000], "accepted", 1.0
            )
            self.keys[made] = row["id"]
        if self.store is None:
            self.store = VectorStore(backend="inmemory", dimension=len(rows[0]["vector"]))
        stored = self.store.store_vectors([np.array(row["vector"]) for row in rows], [{} for _ in rows])
        self.keys |= {made: row["id"] for made, row in zip(stored, rows, strict=True)}

    async def find(self, text, vector, top):
        import numpy as np

        worded = self.graph.find_precedents_by_scenario(text, limit=top, similarity_threshold=0)
        return {
            "find_precedents_by_scenario": [self.keys[each["decision"]["id"]] for each in worded],
            "search_vectors": [
                self.keys[each["id"]] for each in self.store.search_vectors(np.array(vector), k=top)
            ],
        }


async def serve(peer):
    # Peers print their progress, which must not pass for a reply.
    replies, sys.stdout = sys.stdout, io.StringIO()
    await peer.open()
    for request in map(json.loads, sys.stdin):
        began = time.perf_counter()
        if "text" in request:
            found = await peer.find(**request)
        else:
            [(verb, given)] = request.items()
            found = await getattr(peer, verb)(given)
        print(json.dumps({"found": found, "seconds": time.perf_counter() - began}), file=replies, flush=True)


if __name__ == "__main__":
    asyncio.run(serve(Semantica() if sys.argv[1] == "semantica" else AgentMemory()))
