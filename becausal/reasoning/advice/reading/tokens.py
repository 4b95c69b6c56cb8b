"""Cuts a clause into words, keeping set phrases and the model's own names whole."""

import re
from collections.abc import Container

from becausal.ingest.variables.keys import variable_key
from becausal.reasoning.advice.reading import lexicon

Known = Container[str]
"""The keys of the models' variable names."""

_WORD = re.compile(r"(?:[A-Za-z]\.){2,}|[$€£+−]?[^\W_](?:[\w&+#%/'’-]|\.(?=\w)|(?<=\d),(?=\d))*|,")
_LONGEST_NAME = 6
_PHRASES = frozenset(
    phrase
    for table in (lexicon.VERBS, lexicon.ADJECTIVES, lexicon.ACTIVITIES, lexicon.FILLERS)
    for phrase in table
    if "_" in phrase
)
_SET_NAMES = re.compile(
    r"higher education|(?:low|high)(?:er)?[ -](?:income|end|skill\w*|wage) \w+|(?:year|month|front|back) end"
    r"|capital gains?|down payments?|research and development|mergers and acquisitions|oil and gas"
    r"|housing starts|(?:night|day|late|early|extra) shifts?|(?:time|speed) to \w+|(?:sign|start) ups?"
    r"|high availability",
    re.I,
)


class Name(str):
    """Words that name one thing, whatever they would mean apart."""


def tokens(clause: str, known: Known = ()) -> list[str]:
    said = _WORD.findall(clause)
    found: list[str] = []
    while said:
        length, token = _first(said, known)
        found.append(token)
        del said[:length]
    return found


def with_names_bound(text: str, known: Known) -> str:
    """Joins the words of each long name, so that no idiom or preposition inside it is taken for grammar."""
    bound, start = text, 0
    places = list(_WORD.finditer(text))
    while start < len(places):
        spans = (places[start : start + length] for length in range(_LONGEST_NAME, 2, -1))
        name = next(
            (span for span in spans if len(span) > 2 and _is_known([w[0] for w in span], known)), None
        )
        if name:
            first, last = name[0].start(), name[-1].end()
            bound = bound[:first] + text[first:last].replace(" ", "_") + bound[last:]
        start += len(name or [None])
    return bound


def _is_known(span: list[str], known: Known) -> bool:
    return _could_be_name(span) and variable_key(" ".join(span)) in known


def _first(said: list[str], known: Known) -> tuple[int, str]:
    for length in range(min(len(said), _LONGEST_NAME), 1, -1):
        span = said[:length]
        if lexicon.lemma_in("_".join(span), _PHRASES):
            return length, "_".join(span).lower()
        if _SET_NAMES.fullmatch(" ".join(span)) or _is_known(span, known):
            return length, Name(" ".join(span))
    return 1, Name(said[0].replace("_", " ")) if "_" in said[0] else said[0]


def _could_be_name(span: list[str]) -> bool:
    """ "Price cut" may be a variable, but in "prices cut sales" it is a subject and its verb."""
    ends = (span[0].lower(), span[-1].lower())
    if "," in span or any(word in lexicon.FILLERS or word in lexicon.LINKS for word in ends):
        return False
    return (
        not (lexicon.verb_trend(ends[1]) or lexicon.lemma_in(ends[1], lexicon.DOUBTFUL_VERBS))
        and ends[0] not in lexicon.ADJECTIVES
        and ends[1] not in lexicon.PARTICLES
    )
