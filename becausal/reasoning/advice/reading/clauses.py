"""Reads what moves in one clause: "the bank cuts rates by a point", "workers get harder to find"."""

import re
from dataclasses import dataclass, field

from becausal.ingest.variables.keys import variable_key
from becausal.ingest.variables.words import normal
from becausal.reasoning.advice.reading import lexicon
from becausal.reasoning.advice.reading.amounts import Amount, without_amount
from becausal.reasoning.advice.reading.lexicon import Trend, lemma_in
from becausal.reasoning.advice.reading.tokens import Known, Name, tokens
from becausal.reasoning.advice.reading.valence import opposite, settled
from becausal.schema.advice import PERCENT, Move
from becausal.schema.claims import Movement

_JOINT = re.compile(r"(,? \b(?:and|plus|while|but|as well as|along with|together with)\b |, )", re.I)
_SUBJECTS = lexicon.listed("we i you they")
_NAMES_NOTHING = lexicon.listed("""
    effect effects impact consequence consequences result results outcome outlook implication implications
    thing things anything something idea time case event period wave round bout direction way lot risk risks
    new big large sharp sudden major small modest steep sustained further net expected main one
""")
_TURNED = {
    Trend.DEARER: Trend.CHEAPER,
    Trend.CHEAPER: Trend.DEARER,
    Trend.SCARCER: Trend.AMPLER,
    Trend.AMPLER: Trend.SCARCER,
    Trend.TIGHTER: Trend.LOOSER,
}


@dataclass
class _Clause:
    """Its runs of naming words, and the words of movement between them."""

    runs: list[list[str]] = field(default_factory=lambda: [[]])
    verbs: list[Trend] = field(default_factory=list)
    adjectives: list[Trend] = field(default_factory=list)
    activity: str | None = None
    subjects: int = 0
    """How many of the runs stand before the verb."""
    negated: bool = False
    amount: Amount | None = None

    @property
    def things(self) -> list[str]:
        return [name for run in self.runs if (name := _named(run))]

    @property
    def moves(self) -> bool:
        return bool(self.verbs or self.adjectives or self.activity or self.amount)

    def close_run(self) -> None:
        self.runs.append([])


def moves_in(text: str, known: Known = ()) -> list[Move]:
    """One for each thing that is named. In "wages and rents rise" the two share their verb."""
    clauses = [
        clause for part in _parts(text, known) if (clause := _read(part, known)).things or clause.activity
    ]
    for at, clause in enumerate(clauses):
        nearest = (*reversed(clauses[:at]), *clauses[at + 1 :])
        if not clause.moves and (other := next((each for each in nearest if each.moves), None)):
            clause.verbs, clause.adjectives, clause.amount = other.verbs, other.adjectives, other.amount
    return list({move.phrase.casefold(): move for move in map(_move, clauses)}.values())


def is_counterfactual(text: str) -> bool:
    return not lexicon.NEGATIONS.isdisjoint(text.lower().split())


def _parts(text: str, known: Known) -> list[str]:
    """ "Steel and aluminum tariffs" is one thing, and "wages and fuel costs" two."""
    first, *rest = _JOINT.split(text)
    parts = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        before, after = tokens(parts[-1])[-1:], tokens(part)
        whole = tokens(" ".join([*before, joint, *after[:2]]), known)
        if (
            joint == " and "
            and before
            and (isinstance(whole[0], Name) or _shares_noun(parts[-1], after, known))
        ):
            parts[-1] += joint + part
        else:
            parts.append(part)
    return parts


def _shares_noun(before: str, after: list[str], known: Known) -> bool:
    run = _read(before, known).runs[-1]
    alone = not run or run[-1].endswith(("s", "ing")) or variable_key(" ".join(run)) in known
    return not alone and len(after) > 1 and all(map(_is_naming, after[:2])) and after[1].endswith("s")


def _read(text: str, known: Known) -> _Clause:
    text, amount = without_amount(text)
    said = tokens(text, known)
    clause = _Clause(amount=amount)
    doubtful = _doubtful_verb(said)
    for at, word in enumerate(said):
        lower = word.lower()
        if at == doubtful:
            _take_doubtful(clause, lower)
        elif (
            _is_naming(word) or _qualifies(said, at) or (lower in lexicon.LINKS and _may_link(clause, lower))
        ):
            clause.runs[-1].append(word)
        else:
            _take(clause, lower)
            clause.close_run()
    return clause


def _is_naming(word: str) -> bool:
    lower = word.lower()
    grammar = (lexicon.FILLERS, lexicon.LINKS, lexicon.NEGATIONS, lexicon.ADJECTIVES, lexicon.PARTICLES)
    return isinstance(word, Name) or not (
        word == "," or any(lower in words for words in grammar) or lexicon.verb_trend(word)
    )


def _qualifies(said: list[str], at: int) -> bool:
    """An article inside a name, as in "the value of the dollar", or "strike" in "a port strike"."""
    lower, before = said[at].lower(), [word.lower() for word in said[:at]]
    if lower in ("the", "a", "an", "our", "their"):
        return len(before) > 1 and before[-1] in lexicon.LINKS and _is_naming(said[at - 2])
    if lower == "and":
        return 0 < at < len(said) - 1 and _is_naming(said[at - 1]) and _is_naming(said[at + 1])
    return lower in ("strike", "strikes") and not any(
        word.endswith(("cane", "storm", "quake")) for word in before
    )


def _may_link(clause: _Clause, link: str) -> bool:
    return bool(clause.runs[-1]) and link != "to"


def _take(clause: _Clause, word: str) -> None:
    if trend := lexicon.verb_trend(word):
        clause.verbs.append(trend)
        clause.subjects = len(clause.things)
        if multiple := lexicon.MULTIPLES.get(lemma_in(word, frozenset(lexicon.MULTIPLES)) or ""):
            clause.amount = clause.amount or Amount(multiple, PERCENT)
    elif trend := lexicon.ADJECTIVES.get(word) or lexicon.PARTICLES.get(word):
        clause.adjectives.append(trend)
        clause.subjects = clause.subjects or len(clause.things)
    clause.negated ^= word in lexicon.NEGATIONS


def _doubtful_verb(said: list[str]) -> int | None:
    """Where a word that may be a noun stands as a verb: "we limit discounts", "the virus spreads"."""
    lowered = [word.lower() for word in said]
    stated = any(lexicon.verb_trend(word) for word in said if not isinstance(word, Name))
    for at, word in enumerate(lowered):
        before, after = lowered[at - 1] if at else "", lowered[at + 1 : at + 2]
        commanded = before in _SUBJECTS or before == "to" or (not at and word.endswith("ing") and bool(after))
        graded = bool(after) and after[0] in ("more", "less", "fewer", "better", "faster")
        if lemma_in(word, lexicon.ACTIVITIES) and not stated:
            plural = (before.endswith("s") or before == "people") and word in lexicon.ACTIVITIES
            if graded or "_" in word or plural or before in _SUBJECTS:
                return at
        elif lemma_in(word, lexicon.DOUBTFUL_VERBS) and not stated and len(said) > 1:
            last = at > 0 and not any(map(_is_naming, said[at + 1 :]))
            if commanded or (last and _ends_as_verb(word, before)):
                return at
    return None


def _ends_as_verb(word: str, before: str) -> bool:
    """ "The virus spreads" and "schools close" end in a verb; "shipping delays" and "a travel ban" do not."""
    lemma = lemma_in(word, lexicon.DOUBTFUL_VERBS)
    inflected = word.endswith(("ed", "ing")) or (word == lemma and before.endswith("s"))
    return inflected or lemma in ("spread", "contract", "crash", "moderate", "reopen", "close")


def _take_doubtful(clause: _Clause, word: str) -> None:
    clause.subjects = len(clause.things)
    clause.activity = lemma_in(word, lexicon.ACTIVITIES)
    if clause.activity is None:
        clause.verbs.append(lexicon.DOUBTFUL_VERBS[lemma_in(word, lexicon.DOUBTFUL_VERBS) or ""])
    clause.close_run()


def _named(run: list[str]) -> str:
    """Without what only introduces it, as in "a new round of"."""
    edge = lexicon.LINKS | lexicon.FILLERS
    said = list(run)
    while said and (said[0].lower() in edge or _introduces(said)):
        del said[0]
    while said and said[-1].lower() in edge:
        del said[-1]
    return " ".join(said)


def _introduces(said: list[str]) -> bool:
    rest = [word.lower() for word in said[1:]]
    return said[0].lower() in _NAMES_NOTHING and (
        not rest or rest[0] in _NAMES_NOTHING or (rest[0] in lexicon.LINKS and said[0].lower() != "risk")
    )


def _move(clause: _Clause) -> Move:
    first, *others = _wordings(clause)
    trend, turned = _trend(clause)
    names, direction = settled(first, trend)
    names += [name for other in others for name in settled(other, trend)[0]]
    amount = clause.amount
    direction = direction or (amount.direction if amount else None)
    if turned:
        direction = opposite(direction or Movement.UP)
    phrase, *also = dict.fromkeys(names)
    size, unit = (amount.size, amount.unit) if amount and not clause.negated else (None, None)
    return Move(phrase=phrase, direction=direction, size=size, unit=unit, also=tuple(also))


def _wordings(clause: _Clause) -> list[str]:
    """Whose it is counts only where the model tells owners apart, but a rival's is never ours."""
    things = clause.things
    doer = things[clause.subjects - 1] if clause.subjects else None
    done_to = things[clause.subjects :]
    owner = normal(doer.split()[-1].lower()) if doer else None
    if clause.activity:
        counts = lexicon.ACTIVITIES[clause.activity]
        own = [f"{count} of {done_to[0]}" for count in counts] if done_to else []
        owned = [f"{owner} {count}" for count in counts] if owner and owner not in lexicon.PEOPLE else []
        if done_to and clause.activity in ("hire", "pay", "charge"):
            return [*own, *done_to[:1], *counts] if clause.activity == "hire" else [*counts, *own]
        return own or (owned if owner in lexicon.RIVALS else [*owned, *counts])
    if doer and done_to and _acts_on(clause):
        owned = [f"{'competitor' if owner in ('rival', 'competition') else owner} {done_to[0]}"]
        return owned if owner in lexicon.RIVALS else [done_to[0], *([] if owner in lexicon.PEOPLE else owned)]
    return [doer or things[0]]


def _acts_on(clause: _Clause) -> bool:
    """In "a storm hits the coast" it is the storm that comes."""
    return any(trend is not Trend.UNSTATED for trend in clause.verbs) or not clause.verbs


def _trend(clause: _Clause) -> tuple[Trend, bool]:
    """The trend, and whether it is turned round, as "rate cuts stop" turns a fall."""
    verbs = [trend for trend in clause.verbs if trend is not Trend.UNSTATED]
    qualities = [trend for trend in clause.adjectives if trend not in (Trend.UP, Trend.DOWN)]
    if qualities and (not verbs or qualities[-1] in _TURNED or verbs == [Trend.UP]):
        less = Trend.DOWN in clause.adjectives
        return _TURNED.get(qualities[-1], qualities[-1]) if less else qualities[-1], clause.negated
    if verbs:
        main = next((trend for trend in verbs if trend is Trend.DOWN), verbs[0])
        stops = sum(trend in (Trend.DOWN, Trend.LOOSER) for trend in verbs) > 1 and main is Trend.DOWN
        return main, stops != clause.negated
    plain = clause.adjectives[-1] if clause.adjectives else Trend.UP if clause.activity else Trend.UNSTATED
    return plain, clause.negated
