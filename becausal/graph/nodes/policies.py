"""Policies with their versions, and the approvals of exceptions to them."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node


class Policy(Node):
    """A named set of rules. What it says is in its versions."""

    caption = "name"

    name = StringProperty(required=True)
    latest = IntegerProperty(required=True)
    """The number of the version in force."""
    examined_at = DateTimeNeo4jFormatProperty()
    """When its decisions were last searched for patterns, drift and anomalies."""

    versions = RelationshipTo("PolicyVersion", "HAS_VERSION")


class PolicyVersion(Node):
    """A policy as it stood from one change to the next."""

    __optional_labels__ = ("Sealed",)
    caption = "title"
    sealed = ("name", "version", "title", "text", "added_by", "added_at", "reason")
    sealed_links = ("REPLACES", "ADOPTS")
    leans_on = ("previous", "proposal")

    name = StringProperty(required=True)
    """The policy's."""
    version = IntegerProperty(required=True)
    """Counts from 1."""
    title = StringProperty(required=True)
    text = StringProperty(required=True)
    """Its fields and rules, as YAML."""
    added_by = StringProperty(required=True)
    added_at = DateTimeNeo4jFormatProperty(required=True)
    reason = StringProperty()
    """Why it was changed."""

    policy = RelationshipFrom("Policy", "HAS_VERSION", cardinality=ZeroOrOne)
    previous = RelationshipTo("PolicyVersion", "REPLACES", cardinality=ZeroOrOne)
    proposal = RelationshipTo("PolicyProposal", "ADOPTS", cardinality=ZeroOrOne)
    """The proposed amendment that it came from."""


class PolicyProposal(Node):
    """An exemption that recurring exceptions suggest adding to a rule, with its back-test."""

    __optional_labels__ = ("Sealed",)
    caption = "summary"
    sealed = ("summary", "rule", "exemption", "rule_text", "pattern", "backtest", "proposed_at")
    sealed_links = ("AMENDS", "WOULD_CHANGE")
    leans_on = ("amended", "decisions")

    summary = StringProperty(required=True)
    state = StringProperty(required=True)
    """`open`, `adopted`, `declined` or `outdated`."""
    rule = StringProperty(required=True)
    """The name of the rule that it would amend."""
    exemption = StringProperty(required=True)
    """The cases that it would exempt, in CEL."""
    rule_text = StringProperty(required=True)
    """The amended rule, as YAML."""
    pattern = StringProperty(required=True)
    """The counts behind it, in JSON."""
    backtest = StringProperty(required=True)
    """How the decisions that it would change turned out, in JSON."""
    proposed_at = DateTimeNeo4jFormatProperty(required=True)
    settled_by = StringProperty()
    settled_at = DateTimeNeo4jFormatProperty()
    reason = StringProperty()
    """Why it was adopted or declined."""

    amended = RelationshipTo("PolicyVersion", "AMENDS", cardinality=ZeroOrOne)
    decisions = RelationshipTo("becausal.graph.nodes.decisions.Decision", "WOULD_CHANGE")
    """The past decisions that the amended rule would have allowed."""


class PolicyAlert(Node):
    """Drift or an anomaly among the decisions made under a policy."""

    caption = "text"
    leans_on = ("decisions",)
    made_at = "raised_at"

    kind = StringProperty(required=True)
    """`drift` or `anomaly`."""
    measure = StringProperty(required=True)
    """What moved, such as `exception_rate`."""
    text = StringProperty(required=True)
    since = DateTimeNeo4jFormatProperty(required=True)
    """When the change began, or the anomaly happened."""
    rising = BooleanProperty(required=True)
    raised_at = DateTimeNeo4jFormatProperty(required=True)
    ended_at = DateTimeNeo4jFormatProperty()
    """When the drift was no longer seen."""
    acknowledged_by = StringProperty()
    acknowledged_at = DateTimeNeo4jFormatProperty()

    policy = RelationshipTo("Policy", "ABOUT", cardinality=ZeroOrOne)
    decisions = RelationshipTo("becausal.graph.nodes.decisions.Decision", "TRIGGERED_BY")
    """Examples of the decisions behind it."""


class Approval(Node):
    """A request for someone with a role to allow something. It is pending until ruled on, or expired."""

    __optional_labels__ = ("Sealed",)
    caption = "subject"
    sealed = (
        "subject",
        "reason",
        "facts",
        "role",
        "broken_rules",
        "requested_by",
        "requested_at",
        "expires_at",
    )
    sealed_links = ("UNDER",)
    leans_on = ("version",)

    subject = StringProperty(required=True)
    """What is asked for."""
    reason = StringProperty(required=True)
    facts = StringProperty(required=True)
    """The case that the approver was shown, in JSON."""
    role = StringProperty(required=True)
    """The least role that may grant it."""
    broken_rules = ArrayProperty(StringProperty())
    requested_by = StringProperty(required=True)
    requested_at = DateTimeNeo4jFormatProperty(required=True)
    expires_at = DateTimeNeo4jFormatProperty()

    version = RelationshipTo("PolicyVersion", "UNDER", cardinality=ZeroOrOne)
    """The version that its case was checked against."""
    ruling = RelationshipFrom("ApprovalRuling", "SETTLES", cardinality=ZeroOrOne)


class ApprovalRuling(Node):
    """The one answer to a request for approval."""

    __optional_labels__ = ("Sealed",)
    caption = "state"
    sealed = ("state", "settled_by", "settled_as", "settled_at", "comment")
    sealed_links = ("SETTLES",)

    state = StringProperty(required=True)
    """`granted`, `refused` or `withdrawn`."""
    settled_by = StringProperty(required=True)
    settled_as = StringProperty(required=True)
    """The role that they held."""
    settled_at = DateTimeNeo4jFormatProperty(required=True)
    comment = StringProperty()

    approval = RelationshipTo("Approval", "SETTLES", cardinality=ZeroOrOne)
