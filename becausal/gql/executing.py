"""Copies a lineage's nodes and links straight into the reply.

The usual way resolves, checks and serialises each field of each item, which takes longer than the query did.
"""

from operator import attrgetter
from typing import Any

from graphql import get_named_type
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from becausal.schema.exploring import LineageLink, LineageNode

_PLAIN_FIELDS = {"LineageNode": set(LineageNode._fields), "LineageLink": set(LineageLink._fields)}
"""Each is a text or a whole number, and never null."""


class Executor(StrawberryGraphQLCoreExecutionContext):
    def build_resolve_info(self, field: Any, nodes: Any, parent: Any, path: Any) -> Any:
        if parent is self.schema.subscription_type:
            self.context_value.fetched = 0  # Each event may read as much as one query.
        return super().build_resolve_info(field, nodes, parent, path)

    def complete_list_value(
        self, list_type: Any, details: Any, info: Any, path: Any, items: Any, *rest: Any
    ) -> Any:
        item_type = get_named_type(list_type)
        if plain := _PLAIN_FIELDS.get(item_type.name):
            selected = self.collect_subfields(item_type, details)[0]
            names = {key: fields[0].node.name.value for key, fields in selected.items()}
            if len(names) > 1 and plain.issuperset(names.values()):
                return [
                    dict(zip(names, values, strict=False))
                    for values in map(attrgetter(*names.values()), items)
                ]
        return super().complete_list_value(list_type, details, info, path, items, *rest)
