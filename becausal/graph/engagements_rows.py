"""Turns the parts of an engagement into rows for Neo4j, and back."""

from collections.abc import Sequence

from becausal.graph.database import Row
from becausal.graph.nodes import engagements as nodes
from becausal.graph.predictions import plain, stored
from becausal.graph.worldmodels_rows import edge_id
from becausal.schema.decisions import Entity
from becausal.schema.engagement_drafts import Anchor, Revision, Stakeholder
from becausal.schema.engagements import (
    Constraint,
    Engagement,
    Expectation,
    Hypothesis,
    Outcome,
    ValidationQuestion,
    part_id,
)
from becausal.schema.signals import metric_id


def outcome_row(_: Engagement, position: int, outcome: Outcome) -> Row:
    node = nodes.Outcome.row(
        position=position,
        opportunity=outcome.opportunity,
        anchor_values=[anchor.value for anchor in outcome.anchors],
        anchor_scores=[anchor.satisfaction for anchor in outcome.anchors],
        **outcome.model_dump(exclude={"metric", "anchors"}),
    )
    return {"node": node, "metric": outcome.metric and metric_id(outcome.metric)}


def outcome_from(row: Row) -> Outcome:
    pairs = zip(row["anchor_values"], row["anchor_scores"], strict=True)
    anchors = tuple(Anchor(value=value, satisfaction=score) for value, score in pairs)
    return Outcome(**stored(row, "opportunity", "anchor_values", "anchor_scores"), anchors=anchors)


def constraint_row(engagement: Engagement, position: int, constraint: Constraint) -> Row:
    return {
        "node": nodes.Constraint.row(position=position, **constraint.model_dump(exclude={"outcome"})),
        "outcome": constraint.outcome and part_id("outcome", engagement.id, constraint.outcome),
    }


def stakeholder_row(engagement: Engagement, position: int, stakeholder: Stakeholder) -> Row:
    node = nodes.Stakeholder.row(
        id=part_id("stakeholder", engagement.id, stakeholder.name),
        position=position,
        **stakeholder.model_dump(exclude={"outcomes"}),
    )
    return {"node": node, "outcomes": _ids("outcome", engagement, stakeholder.outcomes)}


def hypothesis_row(engagement: Engagement, position: int, hypothesis: Hypothesis) -> Row:
    fields = hypothesis.model_dump(exclude={"expects", "combines", "keeps", "breaks", "remedy"})
    return {
        "node": nodes.Hypothesis.row(position=position, **plain(fields)),
        "expects": [
            _expectation_row(engagement, hypothesis, *each) for each in enumerate(hypothesis.expects)
        ],
        "combines": _ids("hypothesis", engagement, hypothesis.combines),
        "keeps": _ids("constraint", engagement, hypothesis.keeps),
        "breaks": _ids("constraint", engagement, hypothesis.breaks),
        "remedy": hypothesis.remedy,
    }


def _expectation_row(engagement: Engagement, hypothesis: Hypothesis, position: int, each: Expectation) -> Row:
    node = nodes.Expectation.row(
        id=part_id("expectation", engagement.id, hypothesis.name, each.outcome),
        position=position,
        **each.model_dump(exclude={"outcome", "edges"}),
    )
    return {
        "node": node,
        "outcome": part_id("outcome", engagement.id, each.outcome),
        "edges": [edge_id(engagement.model or "", ends) for ends in each.edges],
    }


def question_row(engagement: Engagement, position: int, question: ValidationQuestion) -> Row:
    fields = question.model_dump(include={"id", "name", "text", "statement"})
    return {
        "node": nodes.ValidationQuestion.row(position=position, **fields),
        "entity": question.entity and Entity(name=question.entity).id,
        "if_yes": [_revision_row(engagement, each) for each in question.if_yes],
        "if_no": [_revision_row(engagement, each) for each in question.if_no],
    }


def _revision_row(engagement: Engagement, revision: Revision) -> Row:
    return {
        "hypothesis": part_id("hypothesis", engagement.id, revision.hypothesis),
        "changes": revision.model_dump(mode="json", exclude={"hypothesis"}, exclude_none=True),
    }


def _ids(kind: str, engagement: Engagement, names: Sequence[str]) -> list[str]:
    return [part_id(kind, engagement.id, name) for name in names]
