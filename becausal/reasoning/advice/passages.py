"""Picks from search results the sentences that a person who got no answer would want to read."""

from collections.abc import Iterable, Iterator

from becausal.language.sentences import sentence_spans
from becausal.reasoning.advice.grounding import content_words
from becausal.schema.advice import Question
from becausal.schema.evidence import Evidence

_MOST = 3


def bearing_sentences(passages: Iterable[Evidence], question: Question) -> list[Evidence]:
    """Search always finds something, so a sentence must name what the question starts from."""
    starts = [content_words(move.phrase) for move in question.levers or question.outcomes]
    wanted = content_words(
        " ".join(move.phrase for move in (*question.levers, *question.outcomes)) or question.text
    )
    best = []
    for passage in passages:
        named = [(content_words(each.quote), each) for each in sentences_of(passage)]
        fitting = [
            (len(wanted & said), each)
            for said, each in named
            if any(start <= said for start in starts) or (not starts and 2 * len(wanted & said) > len(wanted))
        ]
        best += [max(fitting, key=lambda scored: scored[0])] if fitting else []
    return [sentence for _, sentence in sorted(best, key=lambda scored: -scored[0])[:_MOST]]


def sentences_of(passage: Evidence) -> Iterator[Evidence]:
    for start, end in sentence_spans(passage.quote):
        yield passage.part(start, end)
