"""A dossier, as work to be scored."""

from becausal.reasoning.retrieval.words import FUNCTION_WORDS
from becausal.reasoning.tuning.rewards import bearing, steps
from becausal.reasoning.tuning.rewards.steps import Spans
from becausal.reasoning.tuning.rewards.work import Assertion, Names, Prose, Sentence, Work
from becausal.schema.research import ENOUGH_SOURCES, KEYLESS, Dossier, Finding, StepState

_REQUIRED_STEPS = ("research step", "file findings")


def dossier_work(dossier: Dossier, question: str, spans: Spans) -> Work:
    asked = [word for word in question.lower().split() if word not in FUNCTION_WORDS]

    def about(finding: Finding) -> list[Names]:
        return [(finding.topic,) if finding.topic else asked]

    on_the_point = [each for each in dossier.findings if bearing.speaks_of(each.evidence, about(each))]
    sources = len({each.independent_source for each in on_the_point} - {None})
    headline, *points = dossier.summary
    answered = {step.tool for step in dossier.steps if step.state is StepState.DONE}
    silent = {step.tool for step in dossier.steps if step.state is StepState.FAILED} - answered
    written = [
        Sentence(point.text, [finding.evidence for finding in point.findings])
        for point in points
        if point.engine != KEYLESS
    ]
    checks = steps.noted(spans, "check statements")
    return Work(
        assertions=[Assertion(about(finding), [finding.evidence]) for finding in dossier.findings],
        subjects=[asked],
        cautions=[Sentence(text, is_counted=True) for text in (headline.text, *dossier.gaps)],
        doubts=[*[[("evidence",)]] * dossier.thin, *([(tool,)] for tool in sorted(silent))],
        overconfident=not dossier.thin and sources < ENOUGH_SOURCES,
        clarity={
            "it makes no point": bool(points),
            f"it has fewer than {ENOUGH_SOURCES} independent sources": min(sources / ENOUGH_SOURCES, 1),
            "some step gives no reason": all(step.why_tool and step.why_query for step in dossier.steps),
        },
        prose=Prose(written, sum(check.get("dropped", 0) for check in checks)) if checks or written else None,
        required_steps=_REQUIRED_STEPS,
        steps=steps.done(spans),
        lapses={"tools gave nothing": len(silent)},
    )
