"""Ranks the passages of one document by their own words and meaning, and by the headings over them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from becausal.reasoning.retrieval.fusion import standardised
from becausal.reasoning.retrieval.question import Question
from becausal.reasoning.retrieval.words import Scores, bm25, stems
from becausal.schema.documents import Passage, Section


class Ranking(NamedTuple):
    scores: Scores
    keyword_scores: Scores


def rank_passages(
    question: Question,
    passages: Sequence[Passage],
    similarities: Sequence[float],
    sections: Sequence[Section],
) -> Ranking:
    words = bm25(question.terms, [Counter(stems(passage.indexed_text)) for passage in passages])
    return Ranking(standardised(similarities) + 0.5 * standardised(words), words)
