"""Reads and writes a policy's file, which is YAML (and so may be JSON)."""

from typing import Any

import yaml
from pydantic import ValidationError

from becausal.ingest.decoding.faults import Unreadable
from becausal.ingest.decoding.strict_yaml import load_strictly
from becausal.ingest.decoding.text import decode_text
from becausal.reasoning.policies.expressions import is_field_name
from becausal.reasoning.policies.rules import Rulebook
from becausal.schema.errors import InvalidInput
from becausal.schema.policies import PolicyDefinition, Rule, policy_name

LONGEST_POLICY = 100_000
_MOST_PARTS = 100
_LONGEST_NAME = 100


def read_definition(text: str | bytes) -> PolicyDefinition:
    try:
        given = PolicyDefinition.model_validate(_document(text))
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        raise InvalidInput(f"In the policy, {place}: {first['msg']}.") from None
    definition = given.model_copy(update={"name": policy_name(given.name)})
    check_definition(definition)
    return definition


def check_definition(definition: PolicyDefinition) -> None:
    names = [rule.name for rule in definition.rules]
    if not all(0 < len(name) <= _LONGEST_NAME and name.isprintable() for name in [definition.name, *names]):
        raise InvalidInput(f"The name of a policy or a rule is one line of 1 to {_LONGEST_NAME} characters.")
    exemptions = sum(len(rule.unless) for rule in definition.rules)
    if not names or max(len(names), len(definition.fields), exemptions) > _MOST_PARTS:
        raise InvalidInput(
            f"A policy has 1 to {_MOST_PARTS} rules, and at most as many fields and exemptions."
        )
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InvalidInput(f"Two rules are named {repeated[0]}; rename one.")
    if unusable := [name for name in definition.fields if not is_field_name(name)]:
        raise InvalidInput(
            f"{unusable[0][:100]!r} cannot be a field: use letters, digits, _ and dots, and no CEL keyword."
        )
    Rulebook(definition)


def as_yaml(part: PolicyDefinition | Rule) -> str:
    plain = part.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, width=LONGEST_POLICY)


def _document(given: str | bytes) -> dict[str, Any]:
    try:
        text = given if isinstance(given, str) else decode_text(given)
    except Unreadable as error:
        raise InvalidInput(f"The policy cannot be read: {error}.") from None
    if len(text) > LONGEST_POLICY:
        raise InvalidInput(f"A policy is at most {LONGEST_POLICY:,} characters; split it.")
    document = load_strictly(text, "the policy")
    if not isinstance(document, dict):
        raise InvalidInput(
            "A policy is YAML with `name`, `fields` and `rules`; see `becausal policy add --help`."
        )
    return document
