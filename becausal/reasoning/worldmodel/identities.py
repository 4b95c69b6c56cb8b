"""Identities, such as revenue = price × volume, and the edges that follow from them."""

import re
from collections.abc import Mapping

from becausal.reasoning.worldmodel.scope import checked_name
from becausal.reasoning.worldmodel.strength import weigh
from becausal.schema.claims import Sign
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import Edge, Ends, Identity, Operator, Origin

# A hyphen, a slash or a plus is an operator only between spaces: "add-on revenue" and "C++" are names.
_OPERATOR = re.compile(r"\s*([*×÷−])\s*|\s+([-+/x])\s+")
_PRODUCT, _INVERSE = set("*×x/÷"), set("/÷-−")


def identity_from(formula: str) -> Identity:
    result, _, expression = formula.partition("=")
    pieces = [piece for piece in _OPERATOR.split(expression.strip()) if piece is not None]
    names, operators = pieces[::2], pieces[1::2]
    kinds = {operator in _PRODUCT for operator in operators}
    if len(kinds) != 1 or "=" in expression or not all(names) or any(map(_is_no_name, names)):
        raise InvalidInput(
            f"{formula[:80]!r} is no product or sum of variables; write it like "
            "'revenue = price * volume' or 'profit = revenue - cost', with one identity for each step."
        )
    result, *names = (checked_name(name, "variable") for name in (result, *names))
    if len({result, *names}) <= len(names):
        raise InvalidInput(f"{formula[:80]!r} names a variable twice; name each once.")
    inverse = [name for name, operator in zip(names[1:], operators, strict=True) if operator in _INVERSE]
    return Identity(
        result=result,
        operator=Operator.PRODUCT if kinds.pop() else Operator.SUM,
        terms=tuple(name for name in names if name not in inverse),
        inverse=tuple(inverse),
    )


def edges_of(identity: Identity, present: Mapping[Ends, Edge]) -> dict[Ends, Edge]:
    """One from each term, keeping the claims of an edge that was there. Terms are taken to be positive."""
    edges = {}
    for term in (*identity.terms, *identity.inverse):
        edge = present.get((term, identity.result)) or Edge(cause=term, effect=identity.result)
        sign = Sign.NEGATIVE if term in identity.inverse else Sign.POSITIVE
        ruled = {"sign": sign, "origin": Origin.IDENTITY, "accepted": True, "size": None}
        edges[edge.ends] = weigh(edge.model_copy(update=ruled), edge.claims)
    return edges


def _is_no_name(term: str) -> bool:
    return term.count("(") != term.count(")") or re.fullmatch(r"[\d.,%]+", term) is not None
