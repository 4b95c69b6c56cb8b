"""Any node by its id, and its lineage."""

import json
from typing import Any

import strawberry

from becausal.gql.context import Info, call
from becausal.gql.lineage import AsOf, Depth, Lineage, lineage_of
from becausal.gql.nodes import Node, typed
from becausal.reasoning.exploring import bloom, embedding, service
from becausal.schema import exploring as domain
from becausal.schema.base import LARGEST_PAGE
from becausal.schema.errors import InvalidInput
from becausal.schema.exploring import USUAL_DEPTH, LineageDirection


async def _nodes(info: Info, ids: list[strawberry.ID]) -> list[Any]:
    if len(ids) > LARGEST_PAGE:
        raise InvalidInput(f"Ask for at most {LARGEST_PAGE} ids at a time, not {len(ids)}.")
    found = await call(info, service.get_nodes, ids)
    values = dict(zip(found, await typed(info, list(found.values())), strict=True))
    return [values.get(each) for each in ids]


@strawberry.type
class Query:
    @strawberry.field(graphql_type=Node | None, description="Any object by its id; null if there is none.")
    async def node(self, info: Info, id: strawberry.ID) -> Any:
        return (await _nodes(info, [id]))[0]

    @strawberry.field(graphql_type=list[Node | None], description="The same, for each of several ids.")
    async def nodes(self, info: Info, ids: list[strawberry.ID]) -> list[Any]:
        return await _nodes(info, ids)

    @strawberry.field(
        graphql_type=Lineage,
        description="What a node was made from, or what has been made from it, along provenance links only.",
    )
    async def lineage(
        self,
        info: Info,
        id: strawberry.ID,
        direction: LineageDirection = LineageDirection.UPSTREAM,
        depth: Depth = USUAL_DEPTH,
        as_of: AsOf = None,
    ) -> domain.Lineage:
        return await lineage_of(info, id, direction, depth, as_of)

    @strawberry.field(description="A vector for each text, to search the graph's vector indexes from Cypher.")
    async def embeddings(self, info: Info, texts: list[str]) -> list[list[float]]:
        return await call(info, embedding.embed, texts)

    @strawberry.field(description="A perspective for Neo4j Bloom, as the JSON text of the file to import.")
    async def bloom_perspective(self, info: Info) -> str:
        return json.dumps(await call(info, bloom.perspective), indent=1)
