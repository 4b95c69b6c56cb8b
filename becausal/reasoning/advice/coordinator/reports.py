"""What each specialist tells the LLM. Only the draft, and what follows it, shows a document's sentences."""

from collections.abc import Callable, Iterable

from becausal.reasoning.advice.coordinator.context import Report
from becausal.reasoning.advice.findings import Analysis, Gathered, Validation
from becausal.schema.advice_answer import Answer, AnswerPath, Conflict, Remark
from becausal.schema.advice_excerpts import with_words
from becausal.schema.evidence import Evidence


def of_analysis(analysis: Analysis) -> Report:
    question = analysis.question
    facts = {
        "has_approved_model": analysis.model is not None,
        "levers": [str(move) for move in question.levers],
        "outcomes": [str(move) for move in question.outcomes],
        "not_in_the_model": [term.move.phrase for term in analysis.missing],
    }
    routes = [*(route for finding in analysis.findings for route in finding.routes), *analysis.drivers]
    lists = {
        "effects": [f"{finding.name}: {finding.verdict.direction}" for finding in analysis.findings],
        "paths": [f"{route.path} ({route.strength})" for route in routes],
    }
    return Report(facts, lists)


def of_gathered(gathered: Gathered) -> Report:
    return Report(
        {
            "recent_documents": gathered.fresh_documents,
            "unreviewed_links": len(gathered.unreviewed),
            "passages": len(gathered.passages),
            "remedies": len(gathered.remedies),
            "incidents": len(gathered.incidents),
        }
    )


def of_validation(validation: Validation) -> Report:
    clashes = sorted(validation.clashes, key=lambda clash: not clash.critical)
    return Report(
        {"stale": validation.staleness, "critical_conflicts": len(validation.critical)},
        {"conflicts": [f"{clash.kind}: {', '.join(clash.variables)}" for clash in clashes]},
    )


def of_draft(draft: Answer) -> Report:
    answer = with_words(draft)
    facts = {
        "read_as": answer.read_as,
        "direction": answer.direction,
        "confidence": f"{answer.confidence}: {answer.confidence_reason}",
        "expected_outcome": answer.expected_outcome,
        "recommendation": answer.recommendation,
        "escalation": answer.escalation.message if answer.escalation else None,
    }
    return Report(facts, _lists(answer, _cited), quotes(enumerate(answer.evidence, 1)), vital=True)


def computed_text(draft: Answer) -> str:
    """All that code has worked out or been asked, and so every figure that a summary may use."""
    # With blank quotes, no excerpt brings in a document's figures.
    blank = tuple(evidence.model_copy(update={"quote": ""}) for evidence in draft.evidence)
    answer = with_words(draft.model_copy(update={"evidence": blank}))
    lines = (line for section in _lists(answer, lambda text, _: text).values() for line in section)
    said = [answer.question.text, answer.read_as, answer.confidence_reason, answer.recommendation]
    return "\n".join([*said, answer.expected_outcome or "", *lines])


def conclusion(draft: Answer) -> str:
    answer = with_words(draft)
    return answer.expected_outcome or answer.recommendation


def quotes(numbered: Iterable[tuple[int, Evidence]]) -> dict[int, str]:
    return {number: f"({evidence.date or 'undated'}) {evidence.quote}" for number, evidence in numbered}


def _lists(answer: Answer, line: Callable[[str, Iterable[int]], str]) -> dict[str, list[str]]:
    def remarks(each: Iterable[Remark | Conflict]) -> list[str]:
        return [line(remark.text, remark.citations) for remark in each]

    effects = answer.effects
    return {
        "effects": [f"{effect.summary} {effect.estimate or ''}".strip() for effect in effects],
        "paths": [line(_drawn(path), (n for s in path.steps for n in s.citations)) for path in answer.paths],
        "conflicts": remarks(answer.conflicts),
        "causes": [line(f"{c.kind}: {c.count} {c.counted}s", c.citations) for c in answer.causes],
        "constraints": [f"{c.constraint}: {c.standing}. {c.reason}" for c in answer.constraints],
        "risks": remarks(answer.risks),
        "actions": remarks(answer.actions),
        "incidents": remarks(answer.incidents),
        "unreviewed": remarks(answer.unreviewed),
        "scenarios": [f"{s.change}: {e.outcome} {s.estimate}" for e in effects for s in e.scenarios],
        "break_even": [point for effect in effects for point in effect.break_even],
        "data_to_collect": list(answer.data_to_collect),
    }


def _drawn(path: AnswerPath) -> str:
    return f"{path.text} takes {path.outcome} {path.direction} ({path.strength})"


def _cited(text: str, citations: Iterable[int]) -> str:
    return f"{text} {''.join(f'[{number}]' for number in dict.fromkeys(citations))}".strip()
