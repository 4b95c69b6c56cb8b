"""Finds the variable that a person named."""

from collections.abc import Iterable

from becausal.ingest.variables.keys import variable_id, variable_key
from becausal.ingest.variables.matching import NameIndex
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.variables import LONGEST_VARIABLE_NAME, VariableGroup, Vocabulary


def checked_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not tidy.isprintable() or not any(map(str.isalnum, tidy)) or len(tidy) > LONGEST_VARIABLE_NAME:
        raise InvalidInput(
            f"{tidy[:40]!r} cannot name a variable; use words, at most {LONGEST_VARIABLE_NAME} characters."
        )
    return tidy


def named(vocabulary: Vocabulary, name: str) -> str | None:
    """A variable's id, given that id, any spelling of its name, or another name of its group."""
    for candidate in (name, variable_id(name)):
        if candidate in vocabulary:
            return candidate
    key = variable_key(name)
    groups = vocabulary.groups.values()
    return next(
        (group.id for group in groups if any(variable_key(said) == key for said in group.names)), None
    )


def required(vocabulary: Vocabulary, name: str) -> str:
    if found := named(vocabulary, checked_name(name)):
        return found
    close = [repr(group.name) for group in about(vocabulary, name)[:3]]
    remedy = f"did you mean {' or '.join(close)}?" if close else "see `becausal variables list`."
    raise NotFound(f"No variable is called {name!r}; {remedy}")


def about(vocabulary: Vocabulary, phrase: str) -> list[VariableGroup]:
    """Groups that match the phrase, best first, then those that merely contain its letters."""
    owners = {said: group for group in vocabulary.groups.values() for said in group.names}
    matched = [match.name for match in NameIndex(owners).match(phrase)]
    spelt = [said for said in owners if phrase.casefold() in said.casefold()]
    return list({owners[said].id: owners[said] for said in (*matched, *spelt)}.values())


def speaking_for(vocabulary: Vocabulary, phrases: Iterable[str], names: Iterable[str]) -> set[str]:
    """Those of `names` that speak for a phrase, or for a name that was merged with it."""
    index = NameIndex(names)
    wordings = set(phrases)
    for found in [named(vocabulary, phrase) for phrase in wordings]:
        wordings.update(vocabulary.place(found)[0].names if found else ())
    return {match.name for said in wordings for match in index.match(said) if match.speaks_for_phrase}
