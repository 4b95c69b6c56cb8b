"""Finds every way into the server, and knocks on each with made-up arguments."""

import re
from functools import cache

import graphql

from becausal.gql.schema import build_schema

SCALARS = {"Int": 1, "Float": 1.0, "Boolean": False, "Date": "2026-01-01", "Base64": "eA==", "JSON": {}}
SCALARS["DateTime"] = "2026-01-01T00:00:00Z"


@cache
def root_fields():
    schema = graphql.build_schema(str(build_schema()))
    roots = {
        "query": schema.query_type,
        "mutation": schema.mutation_type,
        "subscription": schema.subscription_type,
    }
    return {f"{kind} {name}": field for kind, root in roots.items() for name, field in root.fields.items()}


def made_up(kind):
    kind = graphql.get_nullable_type(kind)
    if graphql.is_list_type(kind):
        return [made_up(kind.of_type)]
    if graphql.is_enum_type(kind):
        return next(iter(kind.values))
    if graphql.is_input_object_type(kind):
        return {
            name: made_up(one.type)
            for name, one in kind.fields.items()
            if graphql.is_required_input_field(one)
        }
    return SCALARS.get(kind.name, "x")


def operation(entry, given):
    field, (kind, name) = root_fields()[entry], entry.split()
    needed = {
        key: one.type for key, one in field.args.items() if graphql.is_required_argument(one) or key in given
    }
    declared = ", ".join(f"${key}: {kind}" for key, kind in needed.items())
    passed = ", ".join(f"{key}: ${key}" for key in needed)
    selection = "" if graphql.is_leaf_type(graphql.get_named_type(field.type)) else "{ __typename }"
    query = f"{kind} ({declared}) {{ {name}({passed}) {selection} }}".replace("()", "")
    return {"query": query, "variables": {key: made_up(kind) for key, kind in needed.items()} | given}


def routes(ws):
    """Each as `METHOD path`, from the application itself and from the pages behind it."""
    from fastapi.routing import iter_route_contexts

    from becausal.server.api import create_app
    from becausal.web.app import routes as page_routes

    found = [*iter_route_contexts(create_app(ws).routes), *page_routes(ws)]
    return {
        re.sub(r":path|(?<=/static)/.*", "", f"{method} {route.path}")
        for route in found
        for method in getattr(route, "methods", None) or ["ANY"]
        if method != "HEAD"
    }
