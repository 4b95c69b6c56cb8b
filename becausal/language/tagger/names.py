"""Makes a variable's name from the words that the network chose: a short, neutral noun phrase."""

from collections.abc import Sequence
from itertools import pairwise

from becausal.language.tagger.edges import compound
from becausal.language.tagger.grid import Floats
from becausal.language.tagger.lexicon import Kind, kind_of
from becausal.language.tagger.words import ARTICLES, LINKING, Word

_CLAUSAL = frozenset(
    {"it", "they", "we", "which", "that", "who", "how", "when", "where", "is", "are", "was", "were", "be"}
    | {"been", "being", "has", "have", "had", "can", "could", "will", "would", "may", "might", "do", "does"}
    | {"did", "not", "so", "but", "as"}
)
_FILLERS = """some any this these those such our their its his her your my many several much s both us them
    everything something things also very slightly moderately modestly somewhat significantly"""
_ONLY_DIRECTION = """higher lower more less fewer greater stronger weaker increased decreased reduced rising
    falling increasing decreasing declining improved improving rose fell elevated compressed longer shorter
    softer slower faster larger smaller bigger better worse heightened diminished strong weak soft robust
    high low up down away upward downward declined dropped grew slowed"""
_UNNAMED = ARTICLES | LINKING | _CLAUSAL | frozenset(f"{_FILLERS} {_ONLY_DIRECTION}".split())
# A market or the weather has no amount, so the word that judges it is the variable.
_STATES = {
    "tight": ("market", "markets", "labor", "labour", "standards", "policy", "conditions"),
    "bad": ("weather",),
}
_STATES |= dict.fromkeys(("tighter", "tightening", "tightened", "tightness"), _STATES["tight"])
_STATES |= dict.fromkeys(("poor", "adverse", "unfavorable", "good", "favorable"), _STATES["bad"])
_LIKELY, _LIKELY_HEAD = 0.3, 0.1
_MOST_WORDS, _LONGEST_SKIP = 6, 2


def chosen_words(words: Sequence[Word], span: range, chances: Floats) -> list[int]:
    """Positions of the name's words; none if the span is only a pronoun."""
    inside = [at for at in span if _can_name(words[at])]
    if not inside:
        return []
    floor = min(_LIKELY, 0.8 * max(chances[at] for at in inside))
    chosen = [at for at in inside if chances[at] >= floor]
    for at in inside:
        # "page" must not stand for "page loads": a noun phrase runs on to its head.
        if at - 1 not in chosen or at in chosen or not _could_be_head(words[at]):
            continue
        if chances[at] >= _LIKELY_HEAD or words[at - 1].text.endswith(("ral", "ial", "nal", "ic")):
            chosen.append(at)
    likeliest = sorted(chosen, key=lambda at: -chances[at])[:_MOST_WORDS]
    whole = sorted({part for at in likeliest for part in compound(words, at) if part in span})
    phrases = _noun_phrases(words, whole)
    # The first is usually the clause's subject, so a later one must be clearly likelier.
    name = max(phrases, key=lambda phrase: chances[phrase].sum() * (2 if phrase is phrases[0] else 1))
    return sorted({*name, *(at for at in span if _is_state(words, at, name))})


def name_of(words: Sequence[Word], chosen: Sequence[int]) -> str:
    tight = [
        at for at in chosen if words[at].text.lower().startswith("tight") and _is_state(words, at, chosen)
    ]
    rest = [at for at in chosen if at not in tight]
    name = _phrase(words, rest) if rest else ""
    return f"{name.removesuffix(' conditions').replace('markets', 'market')} tightness" if tight else name


def _noun_phrases(words: Sequence[Word], chosen: Sequence[int]) -> list[list[int]]:
    """Words on two sides of a verb are not glued together, unless a preposition leads to the second."""
    phrases = [[chosen[0]]]
    for before, at in pairwise(chosen):
        skipped = [word.text.lower() for word in words[before + 1 : at]]
        if not _link_in(skipped) and (len(skipped) > _LONGEST_SKIP or any(map(_parts_phrases, skipped))):
            phrases.append([])
        phrases[-1].append(at)
    return phrases


def _link_in(skipped: Sequence[str]) -> str | None:
    """The word that ties two chosen words together. In "churn to rise among cafés" that is not "to"."""
    linking = [text for text in skipped if text in LINKING or text == "&"]
    if not linking or any(text in _CLAUSAL for text in skipped):
        return None
    is_infinitive = skipped[0] == "to" and len(linking) > 1 and kind_of(skipped[1]) is not Kind.OTHER
    return linking[is_infinitive]


def _parts_phrases(text: str) -> bool:
    is_verb = text.endswith("ed") and text not in _UNNAMED
    return is_verb or text in _CLAUSAL or text in ";:()"


def _could_be_head(word: Word) -> bool:
    return kind_of(word.text) is Kind.OTHER and not word.text.endswith(("ed", "ly"))


def _can_name(word: Word) -> bool:
    is_acronym = len(word.text) > 1 and word.text.isupper()
    return word.text[0].isalnum() and (is_acronym or word.text.lower() not in _UNNAMED)


def _is_state(words: Sequence[Word], at: int, name: Sequence[int]) -> bool:
    others = [words[other].text.lower() for other in sorted(name) if other != at]
    return bool(others) and others[-1] in _STATES.get(words[at].text.lower(), ())


def _phrase(words: Sequence[Word], chosen: Sequence[int]) -> str:
    parts = [_cased(words, chosen[0])]
    for before, at in pairwise(chosen):
        parts += [_glue(words, before, at), _cased(words, at)]
    return "".join(parts).removesuffix("'s").removesuffix("’s")


def _glue(words: Sequence[Word], before: int, after: int) -> str:
    """What joins two chosen words: "demand for new, cheaper homes" keeps its "for"."""
    if after == before + 1:
        return "" if words[before].end == words[after].start else " "
    skipped = [word.text.lower() for word in words[before + 1 : after]]
    if link := _link_in(skipped):
        return f" {link} "
    return {",": ", ", "'": "' ", "’": "’ ", "/": " / "}.get("".join(skipped), " ")


def _cased(words: Sequence[Word], at: int) -> str:
    """A capital that only opens the sentence is dropped; "Hurricane Florence" keeps both."""
    text = words[at].text
    opens = at == 0 or words[at - 1].text in ':"“'
    in_proper_name = at + 1 < len(words) and words[at + 1].text.istitle()
    return text.lower() if opens and len(text) > 1 and text.istitle() and not in_proper_name else text
