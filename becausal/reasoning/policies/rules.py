"""What a policy says of a case."""

from collections.abc import Mapping

from becausal.reasoning.policies.expressions import Condition, facts_of, literal
from becausal.schema.access import Role
from becausal.schema.errors import InvalidInput
from becausal.schema.policies import (
    Case,
    Exceptions,
    FieldType,
    PolicyCheck,
    PolicyDefinition,
    PolicyVerdict,
    PolicyVersion,
    Rule,
    RuleResult,
    RuleState,
    flattened,
)

_EXAMPLES = {
    FieldType.NUMBER: "a number, such as 0.15",
    FieldType.INTEGER: "a whole number",
    FieldType.TEXT: "text",
    FieldType.BOOLEAN: "true or false",
    FieldType.TIME: "a date or time, such as 2026-01-31",
    FieldType.LIST: "a list",
}


class CompiledRule:
    def __init__(self, rule: Rule, fields: Mapping[str, FieldType]) -> None:
        self.rule = rule
        try:
            self.require = Condition(rule.require, fields)
            self.exemptions = [Condition(text, fields) for text in rule.unless]
        except InvalidInput as error:
            raise InvalidInput(f"The rule {rule.name} is not valid: {error}.") from None

    def state(self, facts: Case) -> RuleState:
        """An exemption has to be shown: one that turns on a missing fact does not apply."""
        met = self.require.holds(facts)
        if met:
            return RuleState.MET
        if any(exemption.holds(facts) for exemption in self.exemptions):
            return RuleState.EXEMPT
        return RuleState.UNDETERMINED if met is None else RuleState.BROKEN

    def missing(self, facts: Case) -> list[str]:
        if self.state(facts) in (RuleState.MET, RuleState.EXEMPT):
            return []
        open_ones = [part for part in (self.require, *self.exemptions) if part.holds(facts) is None]
        return [name for part in open_ones for name in part.fields if name not in facts]

    def explain(self, facts: Case, case: Case) -> RuleResult:
        state = self.state(facts)
        deciding = self.require
        if state is RuleState.EXEMPT:
            deciding = next(exemption for exemption in self.exemptions if exemption.holds(facts))
        lacking = ", ".join(name for name in deciding.fields if name not in facts)
        undecided = f"needs {lacking}" if lacking else "cannot be worked out"
        verb = {RuleState.BROKEN: "is false", RuleState.UNDETERMINED: undecided}.get(state, "is true")
        given = ", ".join(
            f"{name} is {literal(case[name])[:80]}" for name in deciding.fields if name in facts
        )
        explanation = f"`{deciding.text}` {verb}" + (f": {given}." if given else ".")
        return RuleResult(rule=self.rule.name, state=state, explanation=explanation)


class Rulebook:
    def __init__(self, definition: PolicyDefinition) -> None:
        self.fields = definition.fields
        self.rules = [CompiledRule(rule, definition.fields) for rule in definition.rules]

    def broken_by(self, case: Case) -> list[CompiledRule]:
        facts = facts_of(case, self.fields)
        return [rule for rule in self.rules if rule.state(facts) is RuleState.BROKEN]


def check(policy: PolicyVersion, case: Case) -> PolicyCheck:
    book, case = Rulebook(policy.definition), flattened(case)
    facts = facts_of(case, book.fields)
    for name, kind in book.fields.items():
        if name in case and name not in facts:
            raise InvalidInput(f"{name} must be {_EXAMPLES[kind]}, not {literal(case[name])[:80]}.")
    results = [rule.explain(facts, case) for rule in book.rules]
    needed = {rule.rule.exceptions for rule in book.broken_by(case)}
    verdict = _verdict(needed, any(result.state is RuleState.UNDETERMINED for result in results))
    approver = Role.ADMIN if Exceptions.ADMIN in needed else Role.REVIEWER
    return PolicyCheck(
        policy=policy.name,
        version=policy.version,
        verdict=verdict,
        rules=results,
        approver=approver if verdict is PolicyVerdict.NEEDS_APPROVAL else None,
        missing=list(dict.fromkeys(name for rule in book.rules for name in rule.missing(facts))),
    )


def _verdict(needed: set[Exceptions], undetermined: bool) -> PolicyVerdict:
    """A rule that cannot be judged might forbid the case, so it outranks one that only needs approval."""
    if Exceptions.NEVER in needed:
        return PolicyVerdict.FORBIDDEN
    if undetermined:
        return PolicyVerdict.UNDETERMINED
    return PolicyVerdict.NEEDS_APPROVAL if needed else PolicyVerdict.ALLOWED
