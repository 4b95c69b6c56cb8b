"""Amends a rule, and replays past decisions under both wordings."""

from collections.abc import Iterator, Sequence

from becausal.reasoning.policies.chance import chance_of_at_least
from becausal.reasoning.policies.expressions import facts_of
from becausal.reasoning.policies.rules import CompiledRule
from becausal.schema.policies import PolicyDefinition, Rule, RuleState
from becausal.schema.policy_learning import Backtest, PastCase, Pattern, Results

_WORTH_A_WARNING = 0.1


def amended(definition: PolicyDefinition, pattern: Pattern) -> PolicyDefinition:
    rules = [
        rule.model_copy(update={"unless": [*rule.unless, pattern.exemption]})
        if rule.name == pattern.rule
        else rule
        for rule in definition.rules
    ]
    return definition.model_copy(update={"rules": rules, "fields": definition.fields | pattern.new_fields})


def rule_named(definition: PolicyDefinition, name: str) -> Rule:
    return next(rule for rule in definition.rules if rule.name == name)


def backtest(
    definition: PolicyDefinition, pattern: Pattern, cases: Sequence[PastCase]
) -> tuple[Backtest, list[str]]:
    """With it, the ids of the decisions that broke the rule and would not have."""
    before, after = (
        _states(each, pattern.rule, cases) for each in (definition, amended(definition, pattern))
    )
    replayed = list(zip(cases, before, after, strict=True))
    changed = [past for past, old, new in replayed if old is RuleState.BROKEN and new is RuleState.EXEMPT]
    ahead = [past for past in changed if past.went_ahead]
    result = Backtest(
        examined=len(cases),
        exceptions_ended=Results.of(past for past in ahead if past.is_exception),
        refusals_reversed=Results.of(past for past in changed if not past.went_ahead),
        breaches_excused=Results.of(past for past in ahead if not past.is_exception),
        within_rule=Results.of(past for past, old, _ in replayed if old is RuleState.MET and past.went_ahead),
        exceptions_left=sum(
            new is RuleState.BROKEN and past.is_exception and past.went_ahead for past, _, new in replayed
        ),
    )
    cautions = [*_about_outcomes(result), *_about_reach(result, pattern, ahead)]
    return result.model_copy(update={"cautions": cautions}), [past.id for past in changed]


def _states(definition: PolicyDefinition, name: str, cases: Sequence[PastCase]) -> list[RuleState]:
    rule = CompiledRule(rule_named(definition, name), definition.fields)
    return [rule.state(facts_of(past.case, definition.fields)) for past in cases]


def _about_outcomes(result: Backtest) -> Iterator[str]:
    ended, usual = result.exceptions_ended, result.within_rule
    chance = chance_of_at_least(ended.bad, ended.known, ended.bad + usual.bad, ended.known + usual.known)
    if ended.bad > ended.good or chance < _WORTH_A_WARNING:
        compared = f", against {usual.bad} of {usual.known} within the rule" if usual.known else ""
        yield f"These exceptions often turned out badly: {ended.bad} of {ended.known}{compared}."
    if ended.known * 2 < ended.decisions:
        yield f"The outcome is known for only {ended.known} of the {ended.decisions} exceptions."


def _about_reach(result: Backtest, pattern: Pattern, ahead: list[PastCase]) -> Iterator[str]:
    if refused := result.refusals_reversed.decisions:
        yield f"It would also have allowed {refused} that {'was' if refused == 1 else 'were'} turned down."
    if pattern.exemption == pattern.segment:
        yield "It sets no limit: it frees the whole segment from the rule."
    if pattern.exceptions >= 0.9 * (pattern.cases + pattern.exceptions_elsewhere):
        yield "The segment and the exceptions all but coincide; check that it is not just their label."
    if ahead and (ahead[-1].decided_at - ahead[0].decided_at).days < 7:
        yield "They all fell within one week, so they may be one event and not a practice."
