"""Sentences put together from patterns, for what real text shows too seldom.

Denials, double negatives, verbs that pull opposite ways, and correlation, sequence and purpose that look
like claims. Their variables come from the training labels. They are never held out or scored.
"""

import random
import re
from collections.abc import Iterable, Sequence

from becausal.language.tagger.lexicon import Kind, kind_of
from training.corpora import Row, Sentence

# In a pattern, C and D are causes and E and F effects. A slot is <letter>:<how it is worded>.
_WORDINGS = {
    "noun": {
        "up": "#|higher #|rising #|strong #|an increase in #|a surge in #|elevated #"
        "|high and rising #|more #",
        "down": "lower #|weak #|a drop in #|a lack of #|falling #|low and falling #|reduced #|cuts to #"
        "|the recent decline in #|insufficient #|soft #|a slowdown in #|the loss of #|weak and declining #",
    },
    "clause": {
        "up": "# rose|# picked up|# went up|# increased sharply|# recovered|# edged up",
        "down": "# fell|# slowed down|# went down|# dropped sharply|# declined and stayed low|# edged lower"
        "|# remained weak|# dried up|we cut #|# fell back|# was put on hold"
        "|# fell further below plan|# came under pressure",
    },
    "bare": {"up": "#"},
}
_VERBS = {
    "up": "boost|raise|drive up|push up|lift|add to|support|spur|put upward pressure on|prop up|fuel",
    "down": "reduce|hurt|hold down|hold back|weigh on|dampen|constrain|erode|eat into"
    "|put downward pressure on|limit|slow|curb|depress|cut into|drag down|take a toll on|prevent"
    "|drive down|push down|rein in|ease|cost us|wipe 4% off|shave 2 points off|keep down",
    None: "affect|influence|alter|have an effect on|shape|determine",
}
_PAST = {
    "drive": "drove", "put": "put", "hurt": "hurt", "hold": "held", "eat": "ate", "cut": "cut",
    "take": "took", "have": "had", "spur": "spurred", "prop": "propped", "cost": "cost", "keep": "kept",
    "drag": "dragged",
}  # fmt: skip
_ASSERTED = (
    "C:noun VERBED E:bare", "C:noun VERBED E:bare and F:bare", "C:noun and D:noun VERBED E:bare",
    "C:noun VERBED E:bare but VERBED F:bare", "C:noun VERBED E:bare and VERBED F:bare",
    "C:clause, which VERBED E:bare", "E:clause because of C:noun and D:noun", "E:clause because C:clause",
    "E:clause, reflecting C:noun", "C:noun led to E:noun and F:noun", "C:clause, so E:clause",
    "E:noun was down to C:noun", "E:clause and F:clause as a result of C:noun", "C:noun MAY VERB E:bare",
    "C:noun WILL VERB E:bare", "C:noun MAY lead to E:noun", "C:noun WILL result in E:noun",
    "C:noun VERBED E:bare, though not everywhere", "C:noun VERBED E:bare, and nothing else changed",
    "C:noun not only VERBED E:bare but also VERBED F:bare", "C:noun continued to VERB E:bare",
)  # fmt: skip
_DENIED = (
    "C:noun did not VERB E:bare", "C:noun had no effect on E:bare", "C:noun didn't VERB E:bare or F:bare",
    "E:noun was not caused by C:noun", "E:noun was not due to C:noun", "C:noun has not led to E:noun",
    "C:noun had little or no impact on E:bare", "there is no evidence that C:noun VERBED E:bare",
    "C:noun failed to VERB E:bare", "E:bare was unaffected by C:noun",
    "neither C:noun nor D:noun VERBED E:bare", "we do not think C:noun VERBED E:bare",
    "C:noun made no difference to E:bare", "C:noun does not VERB E:bare",
    "we saw no effect of C:noun on E:bare", "C:noun had nothing to do with E:noun",
    "C:noun never VERBED E:bare", "C:noun has yet to VERB E:bare",
    "we ruled out C:noun as the cause of E:noun",
)  # fmt: skip
_NO_CLAIM = (
    "C:noun is correlated with E:noun", "C:noun was associated with E:noun", "E:clause after C:clause",
    "E:noun coincided with C:noun", "E:clause, and C:clause", "E:clause while C:clause",
    "E:clause despite C:noun", "we want C:noun in order to VERB E:bare",
    "the team is reviewing C:bare to VERB E:bare", "C:clause and then E:clause", "E:noun came before C:noun",
    "C:noun went hand in hand with E:noun", "we will test whether C:noun VERBED E:bare",
    "E:clause as much as C:bare",
)  # fmt: skip
_MODALS = {
    "MAY": ("hedged", "may|might|could|seems to|appears to|is thought to|may well"),
    "WILL": ("forecast", "will|is expected to|is forecast to|is going to|is projected to|will probably"),
}
_OPENINGS = ("", "", "", "", "Managers said that ", "Last quarter, ", "Overall, ", "Our analysis shows that ")
_SLOT = re.compile(r"([CDEF]):(\w+)|VERB(?:ED)?|MAY|WILL")


def plain_variables(sentences: Iterable[Sentence]) -> list[str]:
    """Short names that hold no word of direction, so a pattern alone decides how they move."""
    relations = (
        relation for sentence in sentences if sentence.is_business for relation in sentence.relations
    )
    names = {relation["effect_variable"] for relation in relations}
    short = (name for name in names if re.fullmatch(r"[a-z]+( [a-z]+){0,2}", name) and name != "unspecified")
    return sorted(name for name in short if all(kind_of(word) is Kind.OTHER for word in name.split()))


def drill(variables: Sequence[str]) -> Sentence:
    patterns = random.choices((_ASSERTED, _DENIED, _NO_CLAIM), (6, 2, 2))[0]
    text, sides, modality = _filled(random.choice(patterns), random.sample(variables, 4))
    relations = [
        _relation(sides[cause], sides[effect], patterns is _DENIED) | {"modality": modality}
        for cause in "CD"
        for effect in "EF"
        if patterns is not _NO_CLAIM and cause in sides and effect in sides
    ]
    return Sentence(f"{text[0].upper()}{text[1:]}.", tuple(relations), "drill", "drill")


def _filled(pattern: str, variables: list[str]) -> tuple[str, dict[str, Row], str]:
    text, at, sides, modality = random.choice(_OPENINGS), 0, {}, "observed"
    pushed: str | None = "up"
    for slot in _SLOT.finditer(pattern):
        text, at = text + pattern[at : slot.start()], slot.end()
        if slot[1]:
            movement = random.choice(list(_WORDINGS[slot[2]]))
            variable = variables.pop()
            words = _one_of(_WORDINGS[slot[2]][movement]).replace("#", variable)
            span = {"start": len(text), "end": len(text) + len(words)}
            sides[slot[1]] = {
                "span": span,
                "name": variable,
                "moves": pushed if slot[2] == "bare" else movement,
            }
        elif slot[0] in _MODALS:
            modality, words = _MODALS[slot[0]][0], _one_of(_MODALS[slot[0]][1])
        else:
            pushed = random.choices(list(_VERBS), (4, 6, 1.5))[0]
            words = _one_of(_VERBS[pushed])
            words = _past(words) if slot[0] == "VERBED" else words
        text += words
    return text + pattern[at:], sides, modality


def _one_of(choices: str) -> str:
    return random.choice(choices.split("|"))


def _past(phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    return _PAST.get(verb, f"{verb.removesuffix('e')}ed") + space + rest


def _relation(cause: Row, effect: Row, denied: bool) -> Row:
    sign = None if effect["moves"] is None else "+" if cause["moves"] == effect["moves"] else "-"
    relation = {"sign": sign, "stance": "denies" if denied else "asserts"}
    for name, side in (("cause", cause), ("effect", effect)):
        relation |= {name: side["span"], f"{name}_variable": side["name"], f"{name}_movement": side["moves"]}
    return relation
