"""Checks a model's summary sentence by sentence. A sentence that fails is dropped whole, never mended."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from becausal.ingest.claims.llm.finding import Searchable
from becausal.language.nli import Inference
from becausal.language.prompts.coordinator import Sentence
from becausal.reasoning.advice.coordinator.figures import figures_in

_MOST_SENTENCES = 8
_LONGEST_SENTENCE = 500
_CONTRADICTS = 0.9
_INLINE_CITATION = re.compile(r"\s*\[(\d{1,9}(?:\s*,\s*\d{1,9})*)\]")
_QUOTED = re.compile(r"[\"“«]([^\"”»]+)[\"”»]|(?<!\w)['‘](.+?)['’](?!\w)")
_LINK_OR_MARKUP = re.compile(r"://|\bwww\.|\w@\w|<[/\w!]|[\[\]]")


class Flaw(StrEnum):
    CITATION = "cited evidence that it was not given"
    FIGURE = "gave a figure that was not computed"
    QUOTATION = "quoted words that are not in its evidence"
    CONTRADICTION = "contradicted the answer or its own evidence"
    FORM = "ran too long, or held a link or markup"


@dataclass(frozen=True)
class Grounds:
    """What a summary may rest on."""

    quotes: Mapping[int, str]
    computed: str
    conclusion: str


@dataclass(frozen=True)
class Checked:
    text: str | None
    dropped: Counter[Flaw]

    @property
    def notices(self) -> list[str]:
        return [
            f"Dropped from the LLM's summary: {count} sentence{'s' * (count > 1)} that {flaw}."
            for flaw, count in self.dropped.items()
        ]


def check(
    sentences: Sequence[Sentence], grounds: Grounds, infer: Callable[[list[tuple[str, str]]], list[Inference]]
) -> Checked:
    written = [sentence for sentence in map(_tidied, sentences) if sentence.text]
    flaws = [_flaw(s, grounds) if place < _MOST_SENTENCES else Flaw.FORM for place, s in enumerate(written)]
    sound = [sentence for sentence, flaw in zip(written, flaws, strict=True) if not flaw]
    inferences = infer([(_premise(sentence, grounds), sentence.text) for sentence in sound]) if sound else []
    kept = [s for s, inferred in zip(sound, inferences, strict=True) if inferred.contradiction < _CONTRADICTS]
    dropped = Counter(filter(None, flaws)) + Counter({Flaw.CONTRADICTION: len(sound) - len(kept)})
    return Checked(" ".join(map(_with_citations, kept)) or None, dropped)


def _tidied(sentence: Sentence) -> Sentence:
    """Citations written into the text are checked like the others."""
    inline = [int(n) for numbers in _INLINE_CITATION.findall(sentence.text) for n in numbers.split(",")]
    text = " ".join(_INLINE_CITATION.sub("", sentence.text).split())
    return Sentence(text=text, citations=sorted({*sentence.citations, *inline}))


def _flaw(sentence: Sentence, grounds: Grounds) -> Flaw | None:
    text = sentence.text
    if len(text) > _LONGEST_SENTENCE or not text.isprintable() or _LINK_OR_MARKUP.search(text):
        return Flaw.FORM
    if not grounds.quotes.keys() >= set(sentence.citations):
        return Flaw.CITATION
    known = figures_in(grounds.computed)
    if not all(figure.is_among(known) for figure in figures_in(text)):
        return Flaw.FIGURE
    sources = [Searchable(grounds.quotes[n]) for n in sentence.citations] or [Searchable(grounds.computed)]
    quoted = (double or single for double, single in _QUOTED.findall(text))
    return None if all(any(any(s.find(words)) for s in sources) for words in quoted) else Flaw.QUOTATION


def _premise(sentence: Sentence, grounds: Grounds) -> str:
    return " ".join(grounds.quotes[number] for number in sentence.citations) or grounds.conclusion


def _with_citations(sentence: Sentence) -> str:
    return f"{sentence.text} {''.join(f'[{number}]' for number in sentence.citations)}".strip()
