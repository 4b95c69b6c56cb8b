"""Finds the sentences in which documents define a variable, or say where it is measured."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from becausal.ingest.variables import variable_key
from becausal.language.sentences import sentence_spans
from becausal.reasoning.worldmodel.wording import measurement_of, type_of
from becausal.schema.evidence import Evidence
from becausal.schema.worldmodel import Measurement, ModelVariable

_IS_A = (
    r"the (?:share|number|count|percentage|proportion|ratio|total|sum|average|median|time|amount|fraction)\b"
)
_DEFINES = rf"(?:is|are) (?:(?:defined|calculated|computed|measured) as\b|{_IS_A})|means\b|refers to\b"
_MEASURES = (
    r"(?:is|are) (?:measured|tracked|reported|recorded|logged|monitored|taken|pulled) (?:\w+ly )?"
    r"(?:in|by|with|from|through|on)\b|(?:data|figures|numbers) (?:comes?|lives?) (?:from|in)\b"
)
CUE = rf"(?is).*(?:\b(?:{_DEFINES}|{_MEASURES}|we (?:define|track|measure))|[:—–][* ]+{_IS_A}).*"
"""Matches every passage that may hold such a sentence. Python and Cypher read it alike."""

_NAME = r"[\W_]*(?:the term |our |the )?(?P<name>[^.:;()]{1,80}?)[\W_]*(?:\([^)]*\)[\W_]*)?"
_STATEMENTS: list[tuple[str, re.Pattern[str]]] = [
    ("defined_in", re.compile(rf"{_NAME} (?:{_DEFINES})(?! that\b)", re.IGNORECASE)),
    ("defined_in", re.compile(rf"{_NAME}[:—–][* ]+{_IS_A}", re.IGNORECASE)),
    ("defined_in", re.compile(rf"we (?:define|measure) {_NAME} as\b", re.IGNORECASE)),
    ("measured_in", re.compile(rf"{_NAME}(?: (?:{_DEFINES}).*?,? and)? (?:{_MEASURES})", re.IGNORECASE)),
    (
        "measured_in",
        re.compile(rf"we (?:track|measure) {_NAME} (?:\w+ly )?(?:in|with|from|through)\b", re.IGNORECASE),
    ),
]
_LONGEST_SENTENCE = 600


class Glossary:
    def __init__(self, passages: Iterable[Evidence]) -> None:
        """Where passages differ, the last stands."""
        self._stated: dict[str, dict[str, Evidence]] = defaultdict(dict)
        for passage in passages:
            for subject, field, sentence in _statements(passage):
                self._stated[variable_key(subject)][field] = sentence

    def described(self, variable: ModelVariable) -> ModelVariable:
        """What is said of a narrower or an opposite variable does not define this one."""
        keys = map(variable_key, [*sorted(variable.synonyms), variable.name])
        quotes = {field: quote for key in keys for field, quote in self._stated.get(key, {}).items()}
        definition = quotes.get("defined_in")
        traits = {
            "type": type_of(definition.quote if definition else variable.name),
            "measurement": Measurement.MEASURED if "measured_in" in quotes else measurement_of(variable.name),
        }
        return variable.model_copy(update={**quotes, **traits})


def _statements(passage: Evidence) -> Iterator[tuple[str, str, Evidence]]:
    for start, end in sentence_spans(passage.quote):
        quote = passage.quote[start:end]
        for field, pattern in _STATEMENTS:
            if found := pattern.match(" ".join(quote.split())[:_LONGEST_SENTENCE]):
                yield found["name"], field, passage.part(start, end)
