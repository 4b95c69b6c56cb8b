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
    """Its name."""
    latest = IntegerProperty(required=True)
    """The number of the version in force."""
    examined_at = DateTimeNeo4jFormatProperty()
    """When its decisions were last searched for patterns, drift and anomalies."""

    versions = RelationshipTo("PolicyVersion", "HAS_VERSION")
    """Every version that it has had."""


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
    """Its name and number."""
    text = StringProperty(required=True)
    """Its fields and rules, as YAML."""
    added_by = StringProperty(required=True)
    """Who added or adopted it."""
    added_at = DateTimeNeo4jFormatProperty(required=True)
    """When it came into force."""
    reason = StringProperty()
    """Why it was changed."""

    policy = RelationshipFrom("Policy", "HAS_VERSION", cardinality=ZeroOrOne)
    """The policy."""
    previous = RelationshipTo("PolicyVersion", "REPLACES", cardinality=ZeroOrOne)
    """The version that it replaced."""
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
    """The pattern, in a sentence."""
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
    """When it was proposed."""
    settled_by = StringProperty()
    """Who answered it."""
    settled_at = DateTimeNeo4jFormatProperty()
    """When it was answered."""
    reason = StringProperty()
    """Why it was adopted or declined."""

    amended = RelationshipTo("PolicyVersion", "AMENDS", cardinality=ZeroOrOne)
    """The version that it would amend."""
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
    """It, in a sentence."""
    since = DateTimeNeo4jFormatProperty(required=True)
    """When the change began, or the anomaly happened."""
    rising = BooleanProperty(required=True)
    """False for a fall."""
    raised_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was noticed."""
    ended_at = DateTimeNeo4jFormatProperty()
    """When the drift was no longer seen."""
    acknowledged_by = StringProperty()
    """Who marked it as seen."""
    acknowledged_at = DateTimeNeo4jFormatProperty()
    """When they did."""

    policy = RelationshipTo("Policy", "ABOUT", cardinality=ZeroOrOne)
    """The policy."""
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
    """Why it is asked for."""
    facts = StringProperty(required=True)
    """The case that the approver was shown, in JSON."""
    role = StringProperty(required=True)
    """The least role that may grant it."""
    broken_rules = ArrayProperty(StringProperty())
    """The names of the rules that its case breaks."""
    requested_by = StringProperty(required=True)
    """Who asked, and so cannot answer."""
    requested_at = DateTimeNeo4jFormatProperty(required=True)
    """When they asked."""
    expires_at = DateTimeNeo4jFormatProperty()
    """When it lapses, if nobody has answered."""

    version = RelationshipTo("PolicyVersion", "UNDER", cardinality=ZeroOrOne)
    """The version that its case was checked against."""
    ruling = RelationshipFrom("ApprovalRuling", "SETTLES", cardinality=ZeroOrOne)
    """Its answer."""


class ApprovalRuling(Node):
    """The one answer to a request for approval."""

    __optional_labels__ = ("Sealed",)
    caption = "state"
    sealed = ("state", "settled_by", "settled_as", "settled_at", "note")
    sealed_links = ("SETTLES",)

    state = StringProperty(required=True)
    """`granted`, `refused` or `withdrawn`."""
    settled_by = StringProperty(required=True)
    """Who answered it."""
    settled_as = StringProperty(required=True)
    """The role that they held."""
    settled_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was answered."""
    note = StringProperty()
    """What they said."""

    approval = RelationshipTo("Approval", "SETTLES", cardinality=ZeroOrOne)
    """The request that it answers."""
