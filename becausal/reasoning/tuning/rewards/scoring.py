"""The arithmetic of a reward."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from becausal.reasoning.tuning.rewards import bearing
from becausal.reasoning.tuning.rewards.work import Prose, Sentence, Work
from becausal.schema.rewards import Breakdown

_A_PERSONS_WORD = 0.5
_CITED_SENTENCES_WANTED = 3
_NOTHING_TO_FLAG = 0.5
_SAME_SENTENCE = 0.8
_FEEDBACK = {
    **dict.fromkeys(("good", "right", "approve", "accept", "spot_check"), 1.0),
    **dict.fromkeys(("request_changes", "send_back"), -0.5),
    **dict.fromkeys(("bad", "wrong", "reject_version", "undone", "mark_wrong"), -1.0),
    **dict.fromkeys(("reject", "flip", "reverse", "repoint"), -1.0),
}


class _Part(NamedTuple):
    score: float
    notes: Sequence[str]


def score(work: Work, resolving: Collection[str]) -> Breakdown:
    """`resolving` holds the ids of the quotes that are exact slices of a stored document."""
    asserted = [
        [quote.id in resolving and bearing.speaks_of(quote, each.about) for quote in each.quotes]
        for each in work.assertions
    ]
    written = [_sound(each, resolving) for each in _distinct(work.prose.sentences if work.prose else ())]
    parts = {
        "evidence": _evidence(work, asserted, written),
        "provenance": _provenance([*asserted, *written] if asserted else []),
        "uncertainty": _uncertainty(work, resolving),
        "clarity": _Part(
            fmean(work.clarity.values()), [lack for lack, met in work.clarity.items() if met < 1]
        ),
        "protocol": _protocol(work),
    }
    notes = tuple(f"{name}: {note}" for name, part in parts.items() for note in part.notes)
    return Breakdown(**{name: round(part.score, 4) for name, part in parts.items()}, notes=notes)


def outcome(feedback: Iterable[tuple[str, str]]) -> float | None:
    """From each source and its word. Sources weigh alike, so that many ratings cannot drown one result."""
    by_source = defaultdict(list)
    for source, word in feedback:
        if word in _FEEDBACK:
            by_source[source].append(_FEEDBACK[word])
    return round(fmean(map(fmean, by_source.values())), 4) if by_source else None


def _sound(sentence: Sentence, resolving: Collection[str]) -> list[bool]:
    return [
        quote is not None and quote.id in resolving and bearing.echoes(quote, sentence.text)
        for quote in sentence.quotes
    ]


def _distinct(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Saying a thing again earns nothing more."""
    seen: list[frozenset[str]] = []
    for sentence in sentences:
        said = bearing.terms(sentence.text)
        if not any(len(said & other) >= _SAME_SENTENCE * len(said | other) for other in seen):
            seen.append(said)
            yield sentence


def _evidence(work: Work, asserted: list[list[bool]], written: list[list[bool]]) -> _Part:
    if not asserted:
        return _Part(0.0, ["it establishes nothing"])
    credits = [
        1.0 if any(sound) else _A_PERSONS_WORD * each.vouched
        for each, sound in zip(work.assertions, asserted, strict=True)
    ]
    stated = _Part(fmean(credits), _shortfall(credits.count(1), len(credits), "claims lack a sound quote"))
    if work.prose is None or not any(asserted):
        return stated
    told = _prose_evidence(work.prose, written, min(_CITED_SENTENCES_WANTED, sum(map(any, asserted))))
    return _Part((stated.score + told.score) / 2, [*stated.notes, *told.notes])


def _prose_evidence(prose: Prose, written: list[list[bool]], wanted: int) -> _Part:
    supported, cited = sum(map(any, written)), sum(map(bool, written))
    notes = _shortfall(supported, cited, "cited sentences of the summary lack a sound quote")
    notes += [f"{prose.dropped} of the summary's sentences broke a rule and were dropped"] * bool(
        prose.dropped
    )
    notes += [f"the summary has {cited} cited sentences, and needs {wanted}"] * (cited < wanted)
    return _Part(supported / max(cited + prose.dropped, wanted, 1), notes)


def _provenance(citations: list[list[bool]]) -> _Part:
    each = [sound for group in citations for sound in group]
    if not each:
        return _Part(0.0, ["it rests on no quote"])
    return _Part(
        fmean(each), _shortfall(sum(each), len(each), "citations do not resolve, or are off the point")
    )


def _uncertainty(work: Work, resolving: Collection[str]) -> _Part:
    cautions = [each for each in work.cautions if each.is_counted or _is_specific(each, work, resolving)]
    flagged = sum(any(bearing.names_all(each.text, doubt) for each in cautions) for doubt in work.doubts)
    if work.doubts:
        part = _Part(
            flagged / len(work.doubts), _shortfall(flagged, len(work.doubts), "weak points go unsaid")
        )
    else:
        part = _Part(1.0, []) if cautions else _Part(_NOTHING_TO_FLAG, ["no caution is specific to it"])
    if work.overconfident:
        return _Part(part.score / 2, [*part.notes, "it is surer than its evidence allows"])
    return part


def _is_specific(caution: Sentence, work: Work, resolving: Collection[str]) -> bool:
    """One name dropped into a stock phrase is not enough, unless a quote comes with it."""
    said = bearing.terms(caution.text)
    named = [thing for thing in work.subjects if bearing.names(said, thing)]
    quoted = any(
        quote and quote.id in resolving and bearing.speaks_of(quote, [thing])
        for quote in caution.quotes
        for thing in named
    )
    return quoted or len(named) >= max(1, min(2, len(work.subjects)))


def _protocol(work: Work) -> _Part:
    skipped, position = [], 0
    for step in work.required_steps:
        if step in work.steps[position:]:
            position = work.steps.index(step, position) + 1
        else:
            skipped.append(step)
    notes = [f"“{step}” was skipped, failed or out of order" for step in skipped]
    notes += [f"{lapse} ({count})" for lapse, count in work.lapses.items() if count]
    required = len(work.required_steps)
    return _Part((required - len(skipped)) / (required + sum(work.lapses.values())), notes)


def _shortfall(good: int, among: int, fault: str) -> list[str]:
    return [f"{among - good} of {among} {fault}"] if good < among else []
