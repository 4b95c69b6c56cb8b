"""The LLM leads the way through an outline. It only chooses sections: it never supplies a word of a quote."""

from bisect import bisect_right
from collections.abc import Sequence

from becausal.language.llm import Llm
from becausal.language.llm.provider import tokens_in
from becausal.language.prompts import as_json
from becausal.language.prompts.sections import PROMPT
from becausal.schema.documents import Page, Section

_MOST_CHOSEN = 5
_MOST_ROUNDS = 3
_LONGEST_HEADING = 120


def choose_sections(
    llm: Llm, question: str, sections: Sequence[Section], pages: Sequence[Page], tokens: int
) -> list[Section]:
    """An outline too long to show is shown by its outer levels, and then opened where the model points."""
    open_to_choice, chosen = list(sections), list[Section]()
    for _ in range(_MOST_ROUNDS):
        shown = _fitting(open_to_choice, pages, tokens - tokens_in(question))
        numbers = llm.ask(PROMPT, question=question, outline=_entries(shown, pages)).sections
        picked = [shown[number] for number in dict.fromkeys(numbers) if 0 <= number < len(shown)]
        chosen = picked[:_MOST_CHOSEN] or chosen
        inside = [inner for inner in open_to_choice if any(_holds(outer, inner) for outer in chosen)]
        if not picked or set(inside) <= set(shown):
            break
        open_to_choice = inside
    return chosen


def _holds(outer: Section, inner: Section) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _fitting(sections: Sequence[Section], pages: Sequence[Page], tokens: int) -> list[Section]:
    """As many as fit, outer levels first, in reading order."""
    kept = []
    for section in sorted(sections, key=lambda section: section.level):
        tokens -= tokens_in(as_json(_entries([section], pages))) + 1
        if tokens < 0:
            break
        kept.append(section)
    return sorted(kept, key=lambda section: (section.start, section.level))


def _entries(sections: Sequence[Section], pages: Sequence[Page]) -> list[dict[str, object]]:
    def page(section: Section) -> dict[str, object]:
        index = bisect_right(pages, section.start, key=lambda page: page.start) - 1
        return {"page": pages[index].number} if index >= 0 else {}

    return [
        {
            "number": number,
            "level": section.level,
            "heading": section.title[:_LONGEST_HEADING],
            **page(section),
        }
        for number, section in enumerate(sections)
    ]
