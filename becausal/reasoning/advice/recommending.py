"""The first lines of an answer to a question about a lever: what to do or expect, and how sure that is."""

from collections.abc import Iterator, Sequence

from becausal.reasoning.advice import phrasing
from becausal.reasoning.advice.effects import break_evens, clause_of, summary_of, why_mixed
from becausal.reasoning.advice.findings import Analysis, Finding, Gathered, Validation
from becausal.reasoning.advice.verdict import least
from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.advice import QuestionKind
from becausal.schema.advice_answer import Confidence, ConstraintCheck, Direction, Standing
from becausal.schema.wording import counted, listing, sentence


def recommendation(
    analysis: Analysis, gathered: Gathered, validation: Validation, checks: Sequence[ConstraintCheck]
) -> str:
    known = [finding for finding in analysis.findings if finding.verdict.direction is not Direction.UNKNOWN]
    if not known:
        return declined(analysis, gathered)
    if analysis.question.kind is QuestionKind.SHOULD_WE:
        news = [clash.text for clash in validation.critical[:1]]
        return " ".join([_decision(analysis, known, checks, shaken=bool(news)), *news])
    warning = " Newer evidence casts doubt on this, so check it before acting." if validation.critical else ""
    return _expectation(analysis, known) + warning


def expected_outcome(analysis: Analysis) -> str | None:
    told = (
        f"{finding.name}: {summary[0].lower()}{summary[1:-1]}"
        for finding in analysis.findings
        if finding.verdict.direction is Direction.MIXED and (summary := summary_of(finding))
    )
    firm = [summary_of(finding).removeprefix("Expected to ")[:-1] for finding in _firm(analysis.findings)]
    change = phrasing.the_change([lever.move for lever in analysis.levers])
    parts = [*([f"{change} should {listing(firm)}"] if firm else []), *(f"for {each}" for each in told)]
    return " ".join(map(sentence, parts)) or None


def confidence(analysis: Analysis, validation: Validation) -> tuple[Confidence, str]:
    first = next(iter(analysis.findings), None)
    if first is None or first.verdict.direction is Direction.UNKNOWN:
        return Confidence.LOW, "Nothing approved answers this."
    return tempered(first.verdict.confidence, _support(first), validation)


def tempered(sure: Confidence, reason: str, validation: Validation) -> tuple[Confidence, str]:
    if validation.critical:
        return Confidence.LOW, f"{reason} Newer evidence conflicts with the model."
    if validation.staleness:
        return least(sure, Confidence.MEDIUM), f"{reason} {validation.staleness}"
    return sure, reason


def declined(analysis: Analysis, gathered: Gathered) -> str:
    question, model = analysis.question, analysis.model
    if not (question.levers if question.kind.looks_forward else question.outcomes):
        return (
            "This was not read as a question about a change and its effect. Ask, for example, "
            "“What happens to churn if we raise prices?”, or name them with --lever and --outcome."
        )
    sources = counted(sum(count_sources(edge.claims) for edge in gathered.unreviewed), "source")
    onward = "Collect evidence before acting on it."
    if gathered.unreviewed:
        onward = f"Unreviewed claims from {sources} bear on it; draft and approve them first."
    domain = f" for {question.domain}" if question.domain else ""
    gap = _gap(analysis, model.version) if model else f"no model has been approved{domain}."
    return f"Unknown: {gap} {onward}"


def _gap(analysis: Analysis, version: str) -> str:
    if missing := analysis.missing:
        names = listing((f"“{term.move.phrase}”" for term in missing), "or")
        leads = listing((lead for term in missing for lead in term.leads[:2]), "and")
        return f"{version} has no variable for {names}{f' (the nearest: {leads})' * bool(leads)}."
    if analysis.withdrawn and not analysis.edges:
        return f"the documents behind the path in {version} have since been changed or forgotten."
    explained = (each for each in analysis.findings if each.routes or any(r.incoherent for r in each.reaches))
    if finding := next(explained, None):
        return summary_of(finding)[0].lower() + summary_of(finding)[1:]
    question = analysis.question
    narrowed = f" about {question.about}" * bool(question.about) + f" since {question.since}" * bool(
        question.since
    )
    causes = listing((lever.move.phrase for lever in analysis.levers), "or")
    link = f"no link from {causes} to " if causes else "no cause of "
    effects = listing((finding.name for finding in analysis.findings), "or", most=4) or "any outcome"
    return f"{version} has {link}{effects}{f' with evidence{narrowed}' * bool(narrowed)}."


def _firm(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.verdict.direction.movement]


def _expectation(analysis: Analysis, known: Sequence[Finding]) -> str:
    change = phrasing.the_change([lever.move for lever in analysis.levers])
    parts = [f"expect {change} to {listing(map(clause_of, firm))}"] if (firm := _firm(known)) else []
    for finding in known:
        if finding.verdict.direction is Direction.MIXED:
            subject = "it" if parts else change
            parts.append(f"{subject} could move {finding.name} either way: {why_mixed(finding)}")
    if analysis.question.outcomes and (silent := [f.name for f in analysis.findings if f not in known]):
        parts.append(f"the model does not say what it does to {listing(silent, 'or')}")
    if unplaced := [lever.move.phrase for lever in analysis.levers if not lever.anchors]:
        parts.append(f"this leaves out {listing(unplaced)}, which the model lacks")
    return " ".join(map(sentence, parts))


def _decision(
    analysis: Analysis, known: Sequence[Finding], checks: Sequence[ConstraintCheck], shaken: bool
) -> str:
    act = phrasing.the_act([lever.move for lever in analysis.levers])
    gains = listing(clause_of(finding) for finding in known if finding.welcome)
    losses = listing(clause_of(finding) for finding in known if finding.welcome is False)
    if broken := next((check for check in checks if check.standing is Standing.BROKEN), None):
        return f"Do not {act}: that would break the limit “{broken.constraint}”. {broken.reason}"
    if open_ := next((finding for finding in known if finding.verdict.direction is Direction.MIXED), None):
        certain = f"It is expected to {listing(filter(None, (gains, losses)), 'but')}." * bool(
            gains or losses
        )
        parts = (f"Do not {act} yet.", sentence(why_mixed(open_)), next(break_evens(open_), ""), certain)
        return " ".join(filter(None, parts))
    if losses and not gains and all(each.verdict.confidence is Confidence.LOW for each in known):
        return f"Be cautious: to {act} may {losses}, though the evidence is thin."
    if losses and not gains:
        return f"Do not {act}: it is expected to {losses}."
    if losses:
        return f"It is a trade-off: to {act} should {gains}, but also {losses}. Weigh one against the other."
    if not gains:
        return f"{_expectation(analysis, known)} The model does not say whether that is wanted."
    if shaken:
        return f"Do not {act} yet. The model expects it to {gains}, but may be out of date."
    return _go_ahead(analysis, act, gains, checks)


def _go_ahead(analysis: Analysis, act: str, gains: str, checks: Sequence[ConstraintCheck]) -> str:
    if doubts := listing(_reservations(analysis, checks)):
        return f"Try it on a small scale first: to {act} should {gains}, but {doubts}."
    return f"Yes, {act}: it is expected to {gains}, and the model has no path by which it harms an outcome."


def _reservations(analysis: Analysis, checks: Sequence[ConstraintCheck]) -> Iterator[str]:
    for check in checks:
        if check.standing is not Standing.SAFE:
            state = "is at risk" if check.standing is Standing.AT_RISK else "could not be checked"
            yield f"the limit “{check.constraint}” {state}"
    yield from (f"the model lacks {term.move.phrase}" for term in analysis.missing)
    for finding in analysis.findings:
        if finding.welcome is None and finding.verdict.leading:
            yield f"it should also {clause_of(finding)}"
        elif finding.welcome is None and finding.routes:
            yield f"its effect on {finding.name} is not known"
        elif finding.welcome and finding.forecast and finding.forecast.is_arithmetic:
            yield "that is arithmetic which assumes that nothing else responds"
        elif finding.welcome and (finding.verdict.confidence is Confidence.LOW or finding.verdict.against):
            yield "some evidence points the other way" if finding.verdict.against else "the evidence is thin"


def _support(finding: Finding) -> str:
    verdict = finding.verdict
    if verdict.leading is None or verdict.direction is Direction.MIXED:
        return "The evidence points both ways."
    path = verdict.leading.path
    weakest = min(path.edges, key=lambda edge: edge.confidence)
    if len(path.edges) == 1:
        rests = sentence(f"the direct link: {phrasing.basis(weakest)}")
    else:
        rests = f"Its weakest link is {weakest} ({phrasing.basis(weakest)})."
    against = counted(len(verdict.against), "weaker path")
    return " ".join([rests, *([f"Against it: {against}."] if verdict.against else []), *finding.doubts])
