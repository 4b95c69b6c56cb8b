"""Ranks the passages of one document as a reader would find them: by heading, by page, and by their words."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from becausal.reasoning.retrieval.fusion import standardised
from becausal.reasoning.retrieval.question import Question
from becausal.reasoning.retrieval.words import Scores, bm25, rarity, stems
from becausal.schema.documents import Passage, Section

_FADING = 4
"""A heading says half as much about the passage that stands this many places under it."""
_MOST_FIGURES = 0.4
_LONG = 100


class Signals(NamedTuple):
    words: Scores
    page_words: Scores
    heading: Scores
    figures: Scores
    references: Scores


class Ranking(NamedTuple):
    scores: Scores
    keyword_scores: Scores


def rank_passages(
    question: Question,
    passages: Sequence[Passage],
    similarities: Sequence[float],
    sections: Sequence[Section],
) -> Ranking:
    """The weights were fitted on questions about long company filings; docs/search.md says how."""
    found = _signals(question, passages, sections)
    scores = (
        1.2 * standardised(similarities)
        + 0.25 * standardised(found.words)
        + 0.5 * standardised(found.page_words)
        + found.heading / 3
    )
    if question.wants_figures:
        # Knowing where figures usually stand helps only where there are many places to choose from.
        scores = _favouring(scores, min(1, len(passages) / _LONG) * (11 * found.figures + found.references))
    return Ranking(scores, found.words)


def _favouring(scores: Scores, tables: Scores) -> Scores:
    """The answer may be in prose after all, so the best match on its own merit stays in the first three."""
    favoured = scores + tables
    best = scores.argmax()
    favoured[best] = max(favoured[best], np.nextafter(np.sort(favoured)[-3:][0], np.inf))
    return favoured


def _signals(question: Question, passages: Sequence[Passage], sections: Sequence[Section]) -> Signals:
    texts = [stems(passage.text) for passage in passages]
    counts = [
        Counter(text + stems(passage.section or "")) for text, passage in zip(texts, passages, strict=True)
    ]
    headings = [stems(section.title) for section in sections]
    asked = set(question.wording)
    return Signals(
        words=bm25(asked, counts),
        page_words=_by_page(asked, counts, passages),
        heading=_handed_down(_named(asked, headings), sections, passages),
        figures=np.array([_share_of_figures(text) for text in texts]),
        references=_handed_down(_referred_to(headings, texts), sections, passages),
    )


def _by_page(asked: set[str], counts: Sequence[Counter[str]], passages: Sequence[Passage]) -> Scores:
    """A table that fills a page is several passages, and a question may draw on all of them."""
    places = [passage.page or passage.section for passage in passages]
    pages: dict[int | str | None, Counter[str]] = {}
    for place, count in zip(places, counts, strict=True):
        pages.setdefault(place, Counter()).update(count)
    scores = dict(zip(pages, bm25(asked, list(pages.values())), strict=True))
    return np.array([scores[place] for place in places])


def _named(asked: set[str], headings: Sequence[list[str]]) -> list[float]:
    """How much of each heading the question says, with its rarer words counting for more."""
    bags = [Counter(stem for stem in heading if not stem.isdigit()) for heading in headings]
    weight = {stem: rarity(held, len(bags)) for stem, held in Counter(s for bag in bags for s in bag).items()}
    shares = ((sum(weight[s] for s in bag if s in asked), sum(weight[s] for s in bag)) for bag in bags)
    return [said * said / whole if whole else 0.0 for said, whole in shares]


def _referred_to(headings: Sequence[list[str]], texts: Sequence[list[str]]) -> list[float]:
    """How often the rest of the document mentions each heading. It keeps pointing at its main tables."""
    phrases = [{phrase for phrase in _phrases(heading) if "".join(phrase).isalpha()} for heading in headings]
    owners = Counter(phrase for own in phrases for phrase in own)
    mentions = Counter(phrase for text in texts for phrase in _phrases(text) & owners.keys())
    return [math.log(max([1.0, *(mentions[phrase] / owners[phrase] for phrase in own)])) for own in phrases]


def _phrases(words: list[str]) -> set[tuple[str, str, str]]:
    return set(zip(words, words[1:], words[2:], strict=False))


def _share_of_figures(text: list[str]) -> float:
    # The constant keeps a lone date or page number from passing for a table.
    return min(_MOST_FIGURES, sum(map(str.isdigit, text)) / (len(text) + 20))


def _handed_down(scores: Sequence[float], sections: Sequence[Section], passages: Sequence[Passage]) -> Scores:
    """Each passage takes the best score of the sections over it."""
    ends = np.array([passage.end for passage in passages])
    inherited = np.zeros(len(passages))
    for section, score in zip(sections, scores, strict=True):
        if score:
            under = inherited[slice(*np.searchsorted(ends, [section.start, section.end], side="right"))]
            np.maximum(under, score / (1 + np.arange(len(under)) / _FADING), out=under)
    return inherited
