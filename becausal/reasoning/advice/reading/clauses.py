"""Reads what moves in one clause: "the bank cuts rates by a point", "workers get harder to find"."""

import re
from dataclasses import dataclass, field

from becausal.ingest.variables.keys import variable_key
from becausal.ingest.variables.words import normal
from becausal.language.tagger.lexicon import LOWERING, kind_of
from becausal.reasoning.advice.reading import lexicon
from becausal.reasoning.advice.reading.amounts import Amount, without_amount
from becausal.reasoning.advice.reading.lexicon import Trend, lemma_in
from becausal.reasoning.advice.reading.tokens import Known, Name, tokens
from becausal.reasoning.advice.reading.valence import opposite, settled
from becausal.schema.advice import PERCENT, Move
from becausal.schema.claims import Movement

_JOINT = re.compile(r"(,? \b(?:and|plus|while|but|as well as|along with|together with)\b |, )", re.I)
_GRAMMAR = (lexicon.LINKS, lexicon.NEGATIONS, lexicon.ADJECTIVES, lexicon.PARTICLES, lexicon.QUALITIES)
_SUBJECTS = lexicon.listed("we i you they")
_NAMES_NOTHING = lexicon.listed("""
    effect effects impact consequence consequences result results outcome outlook implication implications
    thing things anything something idea time case event period wave round bout direction way lot risk risks
    new big large sharp sudden major small modest steep sustained further net expected main one switching
    switch investing adopting using having
""")
# Few plurals qualify another noun, so the bare word after one is a verb that no list has.
_BEFORE_A_VERB = re.compile(
    r"(.*\b(?!(?:sales|materials|benefits|earnings|goods|services|parts|savings|sports|systems|operations) )"
    r"\w+[^sui ]s) (?!\w+(?:s|ing|tion|ment|ity|ance|ence)$)[a-z]+"
)
_SEASONS = lexicon.listed("winter spring summer autumn season year temperature")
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
    quality: str | None = None
    subjects: int = 0
    """How many of the runs stand before the verb."""
    tail: str | None = None
    """The preposition after the verb, which shows that what follows is not the verb's object."""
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
    said = [word for at, word in enumerate(said) if word != "not" or _denies_a_move(said[at + 1 : at + 4])]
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


def _denies_a_move(following: list[str]) -> bool:
    """In "we cannot pass on rising costs" the costs do rise."""
    verb = next((word for word in following if not lexicon.is_filler(word.lower())), "")
    return lexicon.verb_trend(verb) is not Trend.UNSTATED or verb.lower().startswith(("happen", "change"))


def _is_naming(word: str) -> bool:
    lower = word.lower()
    is_grammar = word == "," or lexicon.is_filler(lower) or any(lower in words for words in _GRAMMAR)
    return isinstance(word, Name) or not (is_grammar or lexicon.verb_trend(word))


def _qualifies(said: list[str], at: int) -> bool:
    """A word of grammar or of movement inside a name: "the value of the dollar", "a port strike"."""
    lower, before, after = said[at].lower(), [word.lower() for word in said[:at]], said[at + 1 : at + 2]
    if lower in ("the", "a", "an", "our", "their"):
        return len(before) > 1 and before[-1] in lexicon.LINKS and _is_naming(said[at - 2])
    if lower == "and":
        return bool(before and after) and _is_naming(said[at - 1]) and _is_naming(after[0])
    if lower == "need":
        return after == ["for"]
    storm = any(word.endswith(("cane", "canes", "storm", "quake", "drought")) for word in before)
    return lower in ("strike", "strikes") and not storm


def _may_link(clause: _Clause, link: str) -> bool:
    run = clause.runs[-1]
    return bool(run) and (link != "to" or run[-1].lower() in lexicon.TAKE_TO)


def _take(clause: _Clause, word: str) -> None:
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
    elif word in lexicon.LINKS and clause.subjects and clause.verbs and len(clause.things) == clause.subjects:
        clause.tail = word
    clause.negated ^= word in lexicon.NEGATIONS


def _doubtful_verb(said: list[str]) -> int | None:
    """Where a word that may be a noun stands as a verb: "we limit discounts", "the virus spreads"."""
    trends = {lexicon.verb_trend(word) for word in said if not isinstance(word, Name)}
    lowered, stated = [word.lower() for word in said], bool(trends - {None, Trend.UNSTATED, Trend.BETTER})
    for at, word in enumerate(lowered):
        before, after = lowered[at - 1] if at else "", lowered[at + 1 :]
        if lemma_in(word, lexicon.ACTIVITIES) and _is_done(word, before, after, stated):
            return at
        if (
            not stated
            and after
            and _acts(before)
            and _is_naming(said[at])
            and not word.endswith(("s", "ing"))
        ):
            return at
        if lemma_in(word, lexicon.DOUBTFUL_VERBS) and not stated and len(said) > 1:
            commanded = before in _SUBJECTS or before == "to" or (not at and word.endswith("ing"))
            last = at > 0 and (not any(map(_is_naming, after)) or after[0] in ("to", "across", "in"))
            acts = (
                at > 0 and word.endswith("s") and bool(after) and _is_naming(after[0]) and _is_naming(before)
            )
            if commanded or acts or (last and _ends_as_verb(word, before)):
                return at
    return None


def _acts(word: str) -> bool:
    """What follows "firms" or "our suppliers" is their verb, whether or not any list has it."""
    return word.endswith("s") and word.isalpha() and lexicon.is_doer(word)


def _is_done(word: str, before: str, after: list[str], stated: bool) -> bool:
    if stated or before in ("our", "the", "their"):
        return word.endswith("ing") and before.startswith("stop")
    if word in lexicon.STATES:
        return not any(map(_is_naming, after[:1]))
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


def _take_doubtful(clause: _Clause, word: str) -> None:
    clause.subjects = len(clause.things)
    clause.activity = lemma_in(word, lexicon.ACTIVITIES)
    if clause.activity is None:
        guessed = Trend.DOWN if kind_of(word) in LOWERING else Trend.UP
        clause.verbs.append(lexicon.DOUBTFUL_VERBS.get(lemma_in(word, lexicon.DOUBTFUL_VERBS) or "", guessed))
    clause.close_run()


def _named(run: list[str]) -> str:
    """Without what only introduces it, as in "a new round of"."""
    edge = lexicon.LINKS | (lexicon.FILLERS - {"need"})
    said = list(run)
    while said and (said[0].lower() in edge or _introduces(said)):
        del said[0]
    while said and said[-1].lower() in edge:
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


def _move(clause: _Clause) -> Move:
    first, *others = (each for wording in _wordings(clause) for each in _qualified(wording, clause.quality))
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


def _qualified(name: str, quality: str | None) -> list[str]:
    """As it stands, since "new orders" is a name; and then without words that may be no part of it."""
    first, _, rest = name.partition(" ")
    if quality:
        return [f"{quality} {name}", *([f"{quality} weather"] if normal(name) in _SEASONS else [])]
    plainer = [rest] if rest and first.lower() in lexicon.INTENSIFIERS else []
    subject = _BEFORE_A_VERB.fullmatch(name)
    return [name, *plainer, *([subject[1]] if subject else [])]


def _wordings(clause: _Clause) -> list[str]:
    """Whose it is counts only where the model tells owners apart, but a rival's is never ours."""
    things = clause.things
    doer = things[clause.subjects - 1] if clause.subjects else None
    done_to = things[clause.subjects :]
    owner = normal(doer.split()[-1].lower()) if doer else None
    owner = None if owner in lexicon.PEOPLE else "competitor" if owner == "rival" else owner
    if clause.activity:
        return _counts(clause.activity, owner, done_to)
    if doer and done_to and clause.tail and not lexicon.is_doer(doer):
        return [f"{doer} {clause.tail} {done_to[0]}", doer]
    if doer and done_to and _acts_on(clause):
        owned = [f"{owner} {done_to[0]}"] if owner else []
        return owned if owner in lexicon.RIVALS else [done_to[0], *owned]
    # Dropping "solar panels" from "more homes get solar panels" would answer another question.
    named = [
        thing for thing in things if not (_acts(thing.lower()) or normal(thing.lower()) in lexicon.PEOPLE)
    ] or things
    return [doer or " ".join(named)]


def _counts(activity: str, owner: str | None, done_to: list[str]) -> list[str]:
    counts = lexicon.ACTIVITIES[activity]
    if not done_to:
        owned = [f"{owner} {count}" for count in counts] if owner else []
        return owned if owner in lexicon.RIVALS else [*owned, *counts]
    link = {"spend": "on", "invest": "in"}.get(activity, "of")
    own = [f"{count} {link} {done_to[0]}" for count in counts]
    if activity in ("pay", "charge"):
        return [*counts, *own]
    return [*own, done_to[0], *counts] if activity in ("hire", "spend", "invest") else own


def _acts_on(clause: _Clause) -> bool:
    """In "a storm hits the coast" it is the storm that comes."""
    return any(trend is not Trend.UNSTATED for trend in clause.verbs) or not clause.verbs


def _trend(clause: _Clause) -> tuple[Trend, bool]:
    """The trend, and whether it is turned round, as "rate cuts stop" turns a fall."""
    verbs = [trend for trend in clause.verbs if trend is not Trend.UNSTATED]
    qualities = [trend for trend in clause.adjectives if trend not in (Trend.UP, Trend.DOWN)]
    if clause.activity and not clause.adjectives:
        return Trend.DOWN if Trend.DOWN in verbs else Trend.UP, clause.negated
    if qualities and (not verbs or qualities[-1] in _TURNED or verbs == [Trend.UP]):
        less = Trend.DOWN in clause.adjectives
        return _TURNED.get(qualities[-1], qualities[-1]) if less else qualities[-1], clause.negated
    if verbs:
        main = next((trend for trend in verbs if trend is Trend.DOWN), verbs[0])
        stops = sum(trend in (Trend.DOWN, Trend.LOOSER) for trend in verbs) > 1 and main is Trend.DOWN
        return main, stops != clause.negated
    # "Less generous" is less, and "fewer new ones" fewer.
    plain = (
        Trend.DOWN if Trend.DOWN in clause.adjectives else Trend.UP if clause.adjectives else Trend.UNSTATED
    )
    return plain, clause.negated
