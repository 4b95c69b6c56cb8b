"""Cuts one clause into the things that it names and the words that move them."""

from dataclasses import dataclass, field

from becausal.language.tagger.lexicon import LOWERING, kind_of
from becausal.reasoning.advice.reading import lexicon
from becausal.reasoning.advice.reading.amounts import Amount, without_amount
from becausal.reasoning.advice.reading.lexicon import Trend, lemma_in
from becausal.reasoning.advice.reading.tokens import Known, Name, tokens
from becausal.reasoning.advice.reading.verbs import doubtful_verb, is_naming
from becausal.schema.advice import PERCENT

_NAMES_NOTHING = lexicon.listed("""
    effect effects impact consequence consequences result results outcome outlook implication implications
    thing things anything something idea time case event period wave round bout direction way lot risk risks
    new big large sharp sudden major small modest steep sustained further net expected main one switching
    switch investing adopting using having
""")
_TURNS = lexicon.listed("""
    cancel reverse postpone delay defer undo offset counter tackle address combat fight stem absorb cover
""")
"""Before a word of movement they turn it round: to cancel a rise is to have less."""
_GRAMMAR = lexicon.LINKS | (lexicon.FILLERS - {"need"})
_STILL = lexicon.listed("flat steady unchanged")


@dataclass
class Clause:
    """Its runs of naming words, and the words of movement between them."""

    runs: list[list[str]] = field(default_factory=lambda: [[]])
    verbs: list[Trend] = field(default_factory=list)
    adjectives: list[Trend] = field(default_factory=list)
    activity: str | None = None
    quality: str | None = None
    subjects: int = 0
    """How many of the runs stand before the verb."""
    tail: str | None = None
    """The preposition after the verb, which shows that what follows is not the verb's object."""
    negated: bool = False
    described: Trend | None = None
    """What the thing is already doing, as in "to raise falling sales"."""
    amount: Amount | None = None

    @property
    def things(self) -> list[str]:
        return [name for run in self.runs if (name := _named(run))]

    @property
    def moves(self) -> bool:
        return bool(self.verbs or self.adjectives or self.activity or self.amount)

    def close_run(self) -> None:
        self.runs.append([])


def parse(text: str, known: Known) -> Clause:
    text, amount = without_amount(text)
    said, turned = _unturned(tokens(text, known))
    clause, doubtful = Clause(amount=amount, negated=turned), doubtful_verb(said)
    for at, word in enumerate(said):
        lower = word.lower()
        if at == doubtful:
            _take_doubtful(clause, lower)
        elif is_naming(word) or _qualifies(said, at) or _continues(clause.runs[-1], lower):
            clause.runs[-1].append(word)
        else:
            if _describes(said, at):
                clause.described = lexicon.verb_trend(word)
            else:
                _take(clause, lower)
            clause.close_run()
    return clause


def _states_a_move(word: str) -> bool:
    trend = lexicon.verb_trend(word) or lexicon.ADJECTIVES.get(word.lower())
    return not isinstance(word, Name) and trend not in (None, Trend.UNSTATED)


def _unturned(said: list[str]) -> tuple[list[str], bool]:
    """Without the words that turn its movement round, and whether they do."""
    kept: list[str] = []
    turned = False
    for at, word in enumerate(said):
        lower, rest = word.lower(), said[at + 1 :]
        leads = not any(map(is_naming, kept)) or said[at - 1].endswith("s")
        if lower in ("not", "never"):
            turned ^= _denies_a_move(rest)
        elif lower in _STILL:
            turned ^= not any(map(_states_a_move, said))  # "A steady rise" is a rise.
        elif lemma_in(lower, _TURNS) and _turns(lower, leads, said[:at], rest):
            turned = not turned
        else:
            kept.append(word)
    return kept, turned


def _turns(word: str, leads: bool, before: list[str], rest: list[str]) -> bool:
    """ "We cancel the rise" and "the rise is cancelled"; but in "delays fall" the word is a noun."""
    if word.endswith("ed") and not any(map(is_naming, rest)):
        return any(map(_states_a_move, before))
    is_verb = word in _TURNS or word.endswith("ing") or rest[:1] in (["the"], ["its"], ["a"])
    moved = any(map(_states_a_move, rest)) or word not in lexicon.DOUBTFUL_VERBS
    return is_verb and (leads or word not in _TURNS) and moved and any(map(is_naming, rest))


def _describes(said: list[str], at: int) -> bool:
    """A participle before its noun, in a clause that has another verb."""
    others = (word for word in (*said[:at], *said[at + 2 :]) if lexicon.verb_trend(word))
    leads_a_noun = said[at].endswith("ing") and any(map(is_naming, said[at + 1 : at + 2]))
    return leads_a_noun and _states_a_move(said[at]) and any(map(_states_a_move, others))


def _continues(run: list[str], word: str) -> bool:
    """A preposition carries a name on, and so does an adjective after it: "prices on cheaper plans"."""
    if word in lexicon.LINKS:
        return bool(run) and (word != "to" or run[-1].lower() in lexicon.TAKE_TO)
    return word in lexicon.ADJECTIVES and len(run) > 1 and run[-1] in lexicon.LINKS - {"of", "in", "from"}


def _denies_a_move(following: list[str]) -> bool:
    """In "we cannot pass on rising costs" the costs do rise."""
    verb = next((word for word in following if not lexicon.is_filler(word.lower())), "")
    return lexicon.verb_trend(verb) is not Trend.UNSTATED or verb.lower().startswith(("happen", "change"))


def _qualifies(said: list[str], at: int) -> bool:
    """A word of grammar or of movement inside a name: "the value of the dollar", "a port strike"."""
    lower, before, after = said[at].lower(), [word.lower() for word in said[:at]], said[at + 1 : at + 2]
    if lower in ("the", "a", "an", "our", "their"):
        return len(before) > 1 and before[-1] in lexicon.LINKS and is_naming(said[at - 2])
    if lower == "and":
        return bool(before and after) and is_naming(said[at - 1]) and is_naming(after[0])
    if lower == "need":
        return after == ["for"]
    storm = any(word.endswith(("cane", "canes", "storm", "quake", "drought")) for word in before)
    return lower in ("strike", "strikes") and not storm


def _take(clause: Clause, word: str) -> None:
    if trend := lexicon.verb_trend(word):
        clause.verbs.append(trend)
        clause.subjects = clause.subjects or len(clause.things)
        if multiple := lexicon.MULTIPLES.get(lemma_in(word, frozenset(lexicon.MULTIPLES)) or ""):
            clause.amount = clause.amount or Amount(multiple, PERCENT)
    elif trend := lexicon.ADJECTIVES.get(word) or lexicon.PARTICLES.get(word):
        clause.adjectives.append(trend)
        clause.subjects = clause.subjects or len(clause.things)
    elif word in lexicon.QUALITIES:
        clause.quality = lexicon.QUALITIES[word]
        clause.adjectives.append(Trend.UP)
    elif word in lexicon.LINKS | {"by"} and clause.subjects and len(clause.things) == clause.subjects:
        clause.tail = word


def _take_doubtful(clause: Clause, word: str) -> None:
    clause.subjects = len(clause.things)
    clause.activity = lemma_in(word, lexicon.ACTIVITIES)
    if clause.activity is None:
        guessed = Trend.DOWN if kind_of(word) in LOWERING else Trend.UP
        clause.verbs.append(lexicon.DOUBTFUL_VERBS.get(lemma_in(word, lexicon.DOUBTFUL_VERBS) or "", guessed))
    clause.close_run()


def _named(run: list[str]) -> str:
    """Without what only introduces it, as in "a new round of"."""
    said = list(run)
    while said and (said[0] in _GRAMMAR or _introduces(said)):
        del said[0]
    while said and said[-1] in _GRAMMAR:
        del said[-1]
    return " ".join(said)


def _introduces(said: list[str]) -> bool:
    rest = [word.lower() for word in said[1:]]
    return said[0].lower() in _NAMES_NOTHING and (
        not rest
        or rest[0] in _NAMES_NOTHING
        or said[0].lower().endswith("ing")
        or (rest[0] in lexicon.LINKS and said[0].lower() != "risk")
    )
