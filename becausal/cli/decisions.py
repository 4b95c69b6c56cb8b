"""How the commands take decisions in, and show them."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

from becausal.cli.output import plain, show, show_table
from becausal.cli.server import Json
from becausal.schema.errors import InvalidInput

REF = "{ id key title decidedAt }"
DECISION_FIELDS = f"""
  id key title type status actor actorType decidedAt rationale reasoning outcome_as_is: outcome
  inputs {{ system entity query result relevance retrievedAt }} alternatives {{ option whyNot }}
  policy {{ name version rule }} isException exceptionReason
  approvers {{ name role approvedAt note approval }}
  precedents {{ id key title decidedAt relevance }} supersedes {REF} supersededBy {REF}
  possiblySupersededBy {REF} cites {REF} entities {{ name kind }} context_as_is: context basedOn document
  incidents {{ id summary }} turnedOut turnedOutNote automatic erased recordedBy recordedAt auditId
"""
_LINKS = ("precedents", "supersedes", "superseded_by", "possibly_superseded_by", "cites")


def with_own_ids(record: Json) -> Json:
    """The command's `id` is the author's own, as it was imported. The graph's is `node_id`."""
    rest = {name: value for name, value in record.items() if name not in ("id", "key")}
    # An answer's precedents name their successors by id alone.
    linked = {
        name: [each if isinstance(each, str) else with_own_ids(each) for each in rest[name]]
        for name in _LINKS
        if name in rest
    }
    return {"id": record["key"], "node_id": record["id"], **rest, **linked}


def with_own_precedents(reply: Json) -> Json:
    return reply | {"precedents": [with_own_ids(each) for each in reply["precedents"]]}


def value_of(text: str) -> Any:
    """A number, true, false, null, a list or an object where the text is one, and else the text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return text if isinstance(value, float) and not math.isfinite(value) else value


def pairs(flag: str, given: Iterable[str]) -> Iterator[tuple[str, str]]:
    for each in given:
        name, equals, value = each.partition("=")
        if not (equals and name.strip()):
            raise InvalidInput(f"{flag} takes NAME=VALUE, not {each[:60]!r}.")
        yield name.strip(), value.strip()


def fields_of(flag: str, given: Iterable[str]) -> Json:
    return {name: value_of(value) for name, value in pairs(flag, given)}


def outcome_of(flag: str, given: tuple[str, ...]) -> Any:
    """One value, or any number of NAME=VALUE."""
    if len(given) == 1 and ("=" not in given[0] or given[0].lstrip().startswith(("{", "["))):
        return value_of(given[0])
    return fields_of(flag, given) or None


def worded(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {worded(item)}" for name, item in value.items())
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def names(decisions: Iterable[Json]) -> str:
    return ", ".join(each["id"] for each in decisions)


def standing(decision: Json) -> str:
    if later := decision["superseded_by"]:
        return f"superseded by {names(later)}"
    doubt = decision["possibly_superseded_by"]
    return str(decision["status"]) + (f", possibly superseded by {names(doubt)}" if doubt else "")


def turned_out(decision: Json) -> str:
    return ": ".join(filter(None, (decision["turned_out"], decision["turned_out_note"])))


def policy_of(decision: Json) -> str:
    policy = decision["policy"] or {}
    version = policy.get("version") and f"version {policy['version']}"
    return ", ".join(filter(None, (policy.get("name"), version, policy.get("rule"))))


def show_decision(decision: Json) -> None:
    show(plain(decision["title"]), style="bold")
    show_table(["", plain(decision["id"])], [row for row in _rows(decision) if row[1]])
    show("")
    for line in (decision["rationale"] or "Its words were erased with its document.").split("\n"):
        show(plain(line))
    for number, step in enumerate(decision["reasoning"], 1):
        show(f"  {number}. {plain(step)}")
    recorded = f"recorded by {decision['recorded_by']} on {decision['recorded_at'][:10]}"
    show(f"\n{plain(' · '.join((decision['node_id'], recorded, decision['audit_id'])))}", style="dim")


def _rows(decision: Json) -> Iterator[tuple[str, object]]:
    yield "Decided", f"{decision['decided_at'][:10]} by {decision['actor']}"
    yield "Type", decision["type"].replace("_", " ")
    yield "Status", standing(decision)
    yield "Outcome", worded(decision["outcome"])
    yield "Turned out", turned_out(decision)
    yield "Policy", policy_of(decision)
    yield "Exception", decision["is_exception"] and (decision["exception_reason"] or "yes")
    for each in decision["approvers"]:
        yield (
            "Approved by",
            ", ".join(filter(None, (each["name"], each["role"], each["approval"], each["note"]))),
        )
    yield "About", ", ".join(entity["name"] for entity in decision["entities"])
    yield "Context", worded(decision["context"])
    for each in decision["inputs"]:
        found = (each["system"], each["query"], worded(each["result"])[:300], each["relevance"])
        yield "Looked up", " · ".join(filter(None, found))
    for each in decision["alternatives"]:
        yield "Passed over", ": ".join(filter(None, (each["option"], each["why_not"])))
    yield "Followed", names(decision["precedents"])
    yield "Supersedes", names(decision["supersedes"])
    yield "Cites", names(decision["cites"])
    yield from (("Incident", each["summary"]) for each in decision["incidents"])
    yield "Based on", ", ".join(decision["based_on"])
    yield "Document", decision["document"]
