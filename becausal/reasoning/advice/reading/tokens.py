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


def _first(said: list[str], known: Known) -> tuple[int, str]:
    for length in range(min(len(said), _LONGEST_NAME), 1, -1):
        span = said[:length]
        if lexicon.lemma_in("_".join(span), _PHRASES):
            return length, "_".join(span).lower()
        if _SET_NAMES.fullmatch(" ".join(span)) or (
            _could_be_name(span) and variable_key(" ".join(span)) in known
        ):
            return length, Name(" ".join(span))
    return 1, said[0].replace("_", " ")


def _could_be_name(span: list[str]) -> bool:
    """ "Price cut" may be a variable, but in "prices cut sales" it is a subject and its verb."""
    ends = (span[0].lower(), span[-1].lower())
    if "," in span or any(word in lexicon.FILLERS | lexicon.LINKS for word in ends):
        return False
    return (
        not (lexicon.verb_trend(ends[1]) or lexicon.lemma_in(ends[1], lexicon.DOUBTFUL_VERBS))
        and ends[0] not in lexicon.ADJECTIVES
        and ends[1] not in lexicon.PARTICLES
    )
