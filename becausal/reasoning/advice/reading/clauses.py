"""Reads what moves in a clause: "the bank cuts rates by a point", "workers get harder to find"."""

import re

from becausal.ingest.variables.keys import variable_key
from becausal.reasoning.advice.reading.naming import move_of
from becausal.reasoning.advice.reading.parsing import parse
from becausal.reasoning.advice.reading.tokens import Known, Name, tokens
from becausal.reasoning.advice.reading.verbs import is_naming
from becausal.schema.advice import Move

_JOINT = re.compile(r"(,? \b(?:and|plus|while|but|as well as|along with|together with)\b |, )", re.I)


def moves_in(text: str, known: Known = ()) -> list[Move]:
    """One for each thing that is named. In "wages and rents rise" the two share their verb."""
    clauses = [
        clause for part in _parts(text, known) if (clause := parse(part, known)).things or clause.activity
    ]
    for at, clause in enumerate(clauses):
        nearest = (*reversed(clauses[:at]), *clauses[at + 1 :])
        if not clause.moves and (other := next((each for each in nearest if each.moves), None)):
            clause.verbs, clause.adjectives, clause.amount = other.verbs, other.adjectives, other.amount
    return list({move.phrase.casefold(): move for move in map(move_of, clauses)}.values())


def is_counterfactual(text: str) -> bool:
    return parse(text, ()).negated


def _parts(text: str, known: Known) -> list[str]:
    """ "Steel and aluminum tariffs" is one thing, and "wages and fuel costs" two."""
    first, *rest = _JOINT.split(text)
    parts = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        before, after = tokens(parts[-1])[-1:], tokens(part)
        whole = tokens(" ".join([*before, joint, *after[:2]]), known)
        if (
            joint == " and "
            and before
            and (isinstance(whole[0], Name) or _shares_noun(parts[-1], after, known))
        ):
            parts[-1] += joint + part
        else:
            parts.append(part)
    return parts


def _shares_noun(before: str, after: list[str], known: Known) -> bool:
    run = parse(before, known).runs[-1]
    alone = not run or run[-1].endswith(("s", "ing")) or variable_key(" ".join(run)) in known
    return not alone and len(after) > 1 and all(map(is_naming, after[:2])) and after[1].endswith("s")
