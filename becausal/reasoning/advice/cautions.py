"""What could go wrong, what to do about it, and what has gone wrong before."""

from collections import Counter
from collections.abc import Iterator, Set

from becausal.reasoning.advice import phrasing
from becausal.reasoning.advice.citing import Citations
from becausal.reasoning.advice.findings import Analysis, Finding, Gathered
from becausal.reasoning.advice.grounding import content_words
from becausal.reasoning.worldmodel.adjustment import EARLIER
from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema.advice import QuestionKind
from becausal.schema.advice_answer import Direction, Remark
from becausal.schema.claims import Modality
from becausal.schema.incidents import Remedy, RemedyStatus
from becausal.schema.wording import listing, sentence
from becausal.schema.worldmodel import Edge

_MOST_REMEDIES = 3
_MOST_INCIDENTS = 3
_STATUS = {
    RemedyStatus.SAID_TO_WORK: "Said to have worked",
    RemedyStatus.TRIED: "Tried",
    RemedyStatus.PROPOSED: "Proposed",
}


def risks(analysis: Analysis, citations: Citations) -> Iterator[Remark]:
    for finding in analysis.findings:
        yield from (Remark(text=doubt) for doubt in finding.doubts)
        yield from _opposing(finding, citations)
        yield from (Remark(text=text) for text in _assumed(finding))
    deciding = list({edge.ends: edge for edge in analysis.deciding}.values())
    lone = [
        edge
        for finding in analysis.findings
        if finding.verdict.leading
        for edge in finding.verdict.leading.path.edges
    ]
    if thin := [str(edge) for edge in lone if edge.sources < 2 and not edge.is_vouched_for]:
        yield Remark(text=f"No second source confirms {listing(thin, 'or')}.")
    for edge in deciding:
        yield from (Remark(text=text) for text in _edge_risks(edge))


def _opposing(finding: Finding, citations: Citations) -> Iterator[Remark]:
    if finding.verdict.direction.movement is None:
        return
    for route in finding.verdict.against[:2]:
        way = "either way" if route.direction is Direction.MIXED else route.direction
        text = f"A {route.strength} path could push {finding.name} {way}: {route.path}."
        weakest = min(route.path.edges, key=lambda edge: edge.confidence)
        yield Remark(text=text, citations=citations.best(weakest.supporting, 1))
    if unsigned := next((r for r in finding.routes if r.direction is Direction.UNKNOWN and r.credible), None):
        yield Remark(text=f"No source gives the direction of {unsigned.path}.")


def _assumed(finding: Finding) -> Iterator[str]:
    forecast = finding.forecast if finding.verdict.direction.movement else None
    still = (
        [p.variable for p in forecast.break_even if p.variable not in forecast.changes] if forecast else []
    )
    if still:
        yield f"The result for {finding.name} assumes no change in {listing(still, 'or')}."
    for each in finding.adjustments:
        if each.adjustment_set is None:
            yield f"Past data cannot prove the effect of {each.lever}: a common cause cannot be measured."
        elif present := listing((name for name in each.confounders if not name.endswith(EARLIER)), "or", 4):
            yield f"Some of what followed past changes in {each.lever} may have been due to {present}."


def _edge_risks(edge: Edge) -> Iterator[str]:
    drawn = str(edge)
    yield from (sentence(f"{drawn} assumes: {assumption}") for assumption in edge.assumptions)
    for check in edge.checks:
        if check.agrees is False:
            yield sentence(f"data in {check.table} disagrees with {drawn}: {check.finding}")
    if len(edge.supporting) > 1 and all(claim.modality is not Modality.OBSERVED for claim in edge.supporting):
        yield f"The sources for {drawn} only expect or suspect it; none reports having seen it."


def actions(analysis: Analysis, gathered: Gathered, citations: Citations) -> Iterator[Remark]:
    for remedy, aim in list(_remedies(analysis, gathered))[:_MOST_REMEDIES]:
        if words := citations.excerpt(remedy.evidence, remedy.action):
            text = f"{_STATUS[remedy.status]}, {aim}: “{words}”."
            yield Remark(text=text, citations=citations.cite([remedy.evidence]))
    if analysis.question.kind is QuestionKind.SHOULD_WE and analysis.deciding:
        if any(finding.verdict.direction is Direction.MIXED for finding in analysis.findings):
            yield Remark(text="Try the change on one group, and keep a similar group unchanged to compare.")
        watched = listing((edge.effect for edge in analysis.deciding), most=4)
        yield Remark(text=f"If it goes ahead, track {watched} from before the change.")


def _remedies(analysis: Analysis, gathered: Gathered) -> Iterator[tuple[Remedy, str]]:
    """What ended one incident does not prevent the next, so the reports' follow-ups come first."""
    follow_ups = list(_follow_ups(analysis, gathered))
    yield from follow_ups
    fixes = {fix.id for incident in gathered.incidents for fix in incident.fixes}
    told = {remedy.id for remedy, _ in follow_ups} | (fixes if follow_ups else set())
    for remedy in gathered.remedies:
        if remedy.id not in told and _is_wanted(remedy, analysis):
            aim = f"to {phrasing.verb(remedy.aim)} {listing(remedy.targets, most=2)}"
            yield remedy, "to end one incident" if remedy.id in fixes else aim


def _follow_ups(analysis: Analysis, gathered: Gathered) -> Iterator[tuple[Remedy, str]]:
    """One from each report: those after the question's lever, or else after the commonest triggers."""
    triggered = [(each, each.trigger) for each in gathered.incidents if each.trigger and each.follow_ups]
    counts = Counter(each.trigger.kind for each in gathered.incidents if each.trigger)
    outcomes = {content_words(finding.name) for finding in analysis.findings}
    turns: Counter[str] = Counter()
    ranked = []
    for incident, trigger in triggered:
        is_asked_about = content_words(incident.variable) in outcomes
        if _is_a_lever(trigger.kind, analysis) if analysis.levers else is_asked_about:
            turns[trigger.kind] += 1
            said = content_words(f"{trigger.kind} {trigger.text} {incident.title}")
            closest = max(incident.follow_ups, key=lambda each: _bearing(each, said))
            ranked.append((counts[trigger.kind] / turns[trigger.kind], closest, trigger.kind))
    for _, remedy, kind in sorted(ranked, key=lambda each: -each[0]):
        yield remedy, f"after an incident set off by {kind}"


def _bearing(remedy: Remedy, said: Set[str]) -> float:
    words = content_words(remedy.action)
    return len(words & said) / (len(words) + 5)


def _is_a_lever(kind: str, analysis: Analysis) -> bool:
    return any(content_words(lever.move.phrase) & content_words(kind) for lever in analysis.levers)


def _is_wanted(remedy: Remedy, analysis: Analysis) -> bool:
    """It works towards what is wanted, on something that the change may harm."""
    targets = {content_words(target) for target in remedy.targets}
    for finding in analysis.findings:
        if content_words(finding.name) in targets:
            return not finding.welcome and remedy.aim is (finding.good or remedy.aim)
    levers = {content_words(lever.move.phrase) for lever in analysis.levers}
    helped = all(
        finding.welcome is not False and finding.verdict.direction is not Direction.MIXED
        for finding in analysis.findings
    )
    wanted = desirable(remedy.targets[0]) or remedy.aim
    return not (levers and helped) and targets.isdisjoint(levers) and remedy.aim is wanted


def related_incidents(analysis: Analysis, gathered: Gathered, citations: Citations) -> Iterator[Remark]:
    """Those that the question's own lever set off come first."""
    ranked = sorted(
        gathered.incidents, key=lambda each: not (each.trigger and _is_a_lever(each.trigger.kind, analysis))
    )
    for incident in ranked[:_MOST_INCIDENTS]:
        cause = f" Set off by {incident.trigger.kind}." if incident.trigger else ""
        quotes = [incident.trigger.evidence] if incident.trigger else []
        yield Remark(
            text=f"“{citations.excerpt(incident.evidence)}”.{cause}",
            citations=citations.cite([incident.evidence, *quotes]),
        )
