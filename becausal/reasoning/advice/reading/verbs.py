"""Tells the words that name from the words that move, where a word could be either."""

from becausal.reasoning.advice.reading import lexicon
from becausal.reasoning.advice.reading.lexicon import Trend, lemma_in
from becausal.reasoning.advice.reading.tokens import Name

_GRAMMAR = (lexicon.LINKS, lexicon.NEGATIONS, lexicon.ADJECTIVES, lexicon.PARTICLES, lexicon.QUALITIES)
_SUBJECTS = lexicon.listed("we i you they")


def is_naming(word: str) -> bool:
    if isinstance(word, Name) or (len(word) > 1 and word.isupper()):  # "IT costs", "US sales".
        return True
    lower = word.lower()
    is_grammar = word == "," or lexicon.is_filler(lower) or any(lower in words for words in _GRAMMAR)
    return not (is_grammar or lexicon.verb_trend(word))


def doubtful_verb(said: list[str]) -> int | None:
    """Where a word that may be a noun stands as a verb: "we limit discounts", "the virus spreads"."""
    trends = {lexicon.verb_trend(word) for word in said if not isinstance(word, Name)}
    lowered, stated = [word.lower() for word in said], bool(trends - {None, Trend.UNSTATED, Trend.BETTER})
    for at, word in enumerate(lowered):
        before, after = lowered[at - 1] if at else "", lowered[at + 1 :]
        if lemma_in(word, lexicon.ACTIVITIES) and _is_done(word, before, after, stated):
            return at
        if not stated and after and acts(before) and is_naming(said[at]) and not word.endswith(("s", "ing")):
            return at
        if lemma_in(word, lexicon.DOUBTFUL_VERBS) and not stated and len(said) > 1:
            commanded = before in _SUBJECTS or before == "to" or (not at and word.endswith("ing"))
            last = at > 0 and (not any(map(is_naming, after)) or after[0] in ("to", "across", "in"))
            transitive = (
                at > 0 and word.endswith("s") and bool(after) and is_naming(after[0]) and is_naming(before)
            )
            if commanded or transitive or (last and _ends_as_verb(word, before)):
                return at
    return None


def acts(word: str) -> bool:
    """What follows "firms" or "our suppliers" is their verb, whether or not any list has it."""
    return word.endswith("s") and word.isalpha() and lexicon.is_doer(word)


def _is_done(word: str, before: str, after: list[str], stated: bool) -> bool:
    if stated or before in ("our", "the", "their"):
        return word.endswith("ing") and before.startswith("stop")
    if word in lexicon.STATES:
        return not any(map(is_naming, after[:1]))
    graded = after[:1] in (["more"], ["less"], ["fewer"], ["better"], ["faster"])
    plural = (before.endswith("s") or before == "people") and word in lexicon.ACTIVITIES
    return (
        graded
        or "_" in word
        or plural
        or before in _SUBJECTS
        or (before == "to" and word in lexicon.ACTIVITIES)
    )


def _ends_as_verb(word: str, before: str) -> bool:
    """ "The virus spreads" and "schools close" end in a verb; "shipping delays" and "a travel ban" do not."""
    lemma = lemma_in(word, lexicon.DOUBTFUL_VERBS)
    inflected = word.endswith(("ed", "ing")) or (word == lemma and before.endswith("s"))
    return inflected or lemma in ("spread", "contract", "crash", "moderate", "reopen", "close", "return")
