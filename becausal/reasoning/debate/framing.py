"""Turns a question into a motion: a thesis and an antithesis that evidence can be weighed against.

Evidence is weighed on one axis, what a rise in the lever does to the outcome, however the question is put.
So the opposite question gets the same judgements, with the sides swapped.
"""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from becausal.reasoning.advice.reading import read_question
from becausal.reasoning.advice.reading.shapes import AUX
from becausal.reasoning.retrieval.words import stems
from becausal.schema.advice import LONGEST_QUESTION, Move, Question, QuestionKind
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput
from becausal.schema.research import Side
from becausal.schema.wording import printable_line, sentence

_HARM = re.compile(
    r"\b(?:bad|worse|harm(?:ful|s|ing|ed)?|hurt(?:s|ing)?|damag(?:e|es|ing)|suffer\w*"
    r"|an? (?:\w+ )?(?:threat|risk|problem|drag|headwind))\b",
    re.I,
)
_HELP = re.compile(
    r"\b(?:good|better (?=for)|benefi(?:t|ts|ting|cial)\b|help(?:s|ing|ed)?|an? (?:boost|tailwind))\b", re.I
)
_ANY_EFFECT = re.compile(rf"^{AUX} .*\b(?:affect\w*|influenc\w+|matter|(?:effect|impact) on)\b", re.I)
_VENTURE = re.compile(
    r"\b(?P<no>not )?(?P<act>(?:acquir(?:e|ing)|buy(?:ing)?|tak(?:e|ing) over|merg(?:e|ing) with"
    r"|partner(?:ing)? with|invest(?:ing)? in|investment case for|lend(?:ing)? to) )"
    r"(?:the )?(?P<target>[^,?]+)",
    re.I,
)
_COURSE = re.compile(
    r"^(?:should|shall|ought|must) (?P<who>we|i|the \w+|management) (?:to )?(?P<act>.+)", re.I
)
_YES_OR_NO = re.compile(rf"^(?P<aux>{AUX}) (?P<rest>.+)", re.I)
_OPEN = re.compile(r"^(?:who|whom|when|where|which|what|why|how)\b", re.I)
_PREDICATE = re.compile(r" (?=(?:an?|too|more|less|still|ready|able|going|\w+ing|\w+ed|in|on|at)\b)")
_LEADING_VERB = re.compile(
    r"^(?:adopt|use|launch|open|introduce|offer|build|hire|keep|run|start|enter|try|allow|renew)"
    r" (?:an? |the )?",
    re.I,
)
_STATES = re.compile(r"\b(?:strong|weak|healthy|solid|soft|tight|high|low|good|bad|doing well)\W*$", re.I)
_LEVEL = re.compile(r"\b(?:price|rate|cost|wage|fee|fare|rent|salar(?:y|ie)|dollar|pay|budget)s?$", re.I)
_SAYS_WHICH_WAY = "No direction was given"


class Shape(Enum):
    QUANTITY = auto()
    """Does the lever move the outcome up or down?"""
    WELFARE = auto()
    """Is the lever good for the outcome, which is a party; or, with none, for us?"""
    VENTURE = auto()
    """Should we take a stake in the lever, which is a firm or the like? It turns on how that is doing."""
    STATEMENT = auto()
    """Is it so? There is no cause and effect."""


@dataclass(frozen=True)
class Motion:
    question: str
    shape: Shape
    lever: str
    outcome: str | None = None
    way: int = 1
    """+1 if the question is about a rise in the lever, and -1 if about a fall."""
    aim: int = 1
    """The thesis holds that the outcome goes up or gains (+1), goes down or loses (-1), or just moves (0)."""
    also: tuple[str, ...] = ()
    """Other wordings of the lever."""
    is_decision: bool = False
    thesis: str = ""
    antithesis: str = ""

    def position(self, side: Side) -> str:
        return self.thesis if side is Side.THESIS else self.antithesis

    def side_of(self, bearing: int) -> Side:
        """`bearing` is what a rise in the lever does to the outcome: +1, -1, or 0 for nothing."""
        holds = bearing * self.way * self.aim > 0 if self.aim else bearing != 0
        return Side.THESIS if holds else Side.ANTITHESIS

    def bearings(self, side: Side) -> list[int]:
        return [bearing for bearing in (1, -1) if self.side_of(bearing) is side]

    def change(self, way: int | None = None) -> str:
        """By default, the one that the question asks about."""
        return f"a {'rise' if (way or self.way) > 0 else 'fall'} in {self.lever}"

    def subject(self, way: int) -> str:
        """The lever, moved this way. "Tariffs" means more of them, but "prices" does not say."""
        if self.shape in (Shape.VENTURE, Shape.STATEMENT) or (way >= 0 and not _LEVEL.search(self.lever)):
            return self.also[0] if self.also and self.also[0] in self.question else self.lever
        return moved(self.lever, way or 1)

    def hypothesis(self, bearing: int, way: int = 1) -> str:
        """That a rise in the lever has this bearing, put as what happens when it moves this way."""
        subject, bearing = self.subject(way), bearing * (way or 1)
        if self.shape is Shape.STATEMENT:
            return sentence(self.lever)
        if self.shape is Shape.VENTURE:
            return sentence(f"{subject} {_be(subject)} doing {'well' if bearing > 0 else 'badly'}")
        outcome = self.outcome or "the business"
        verbs = {1: "increase", -1: "reduce"} if self.shape is Shape.QUANTITY else {1: "help", -1: "hurt"}
        if bearing == 0:
            return sentence(f"{subject} {'have' if _is_plural(subject) else 'has'} no effect on {outcome}")
        return sentence(f"{subject} {verbs[bearing]}{'' if _is_plural(subject) else 's'} {outcome}")


def frame(text: str) -> Motion:
    said = _checked(text)
    question = read_question(said)
    if not question.kind.looks_forward or (_OPEN.match(said) and not question.levers):
        raise InvalidInput(
            "Research needs a question with two sides, such as “Should we raise prices?”; "
            "`becausal ask` takes open ones."
        )
    if (venture := _VENTURE.search(said)) and _is_venture(question, venture):
        return _venture(said, venture)
    if question.levers:
        return _causal(said, question)
    statement = _as_statement(said, question)
    denial = (
        f"It is not so that {statement[:1].lower() + statement[1:] if _YES_OR_NO.match(said) else statement}"
    )
    return Motion(said, Shape.STATEMENT, statement, thesis=sentence(statement), antithesis=sentence(denial))


def _checked(text: str) -> str:
    if len(text) > LONGEST_QUESTION:
        raise InvalidInput(f"A question may have {LONGEST_QUESTION:,} characters; ask one thing at a time.")
    said = printable_line(text)
    if not stems(said):
        raise InvalidInput("The question names nothing to research; try “Should we raise prices?”")
    return said


def _is_venture(question: Question, venture: re.Match[str]) -> bool:
    """One acquires Acme, but investing in training is more training."""
    is_named = any(word[:1].isupper() for word in venture["target"].split())
    asks_whether = question.kind is QuestionKind.SHOULD_WE or not question.levers
    return asks_whether and (is_named or venture["act"].lower().startswith(("acquir", "merg", "tak")))


def _venture(said: str, venture: re.Match[str]) -> Motion:
    target = re.split(
        r" (?:for|at|in order|to|next|this|now|before|if|or not|an? good)\b", venture["target"]
    )[0]
    target = target.rstrip(". ")
    thesis, antithesis = _courses(said) or _should("we", f"invest in {target}")
    way = -1 if venture["no"] else 1
    return Motion(
        said, Shape.VENTURE, target, way=way, is_decision=True, thesis=thesis, antithesis=antithesis
    )


def _causal(said: str, question: Question) -> Motion:
    lever, outcome = question.levers[0], next(iter(question.outcomes), None)
    is_decision = question.kind is QuestionKind.SHOULD_WE
    shape, aim = _aim(said, outcome, is_decision)
    motion = Motion(
        question=said,
        shape=shape,
        lever=_LEADING_VERB.sub("", lever.phrase) if is_decision else lever.phrase,
        outcome=outcome.phrase if outcome else None,
        way=-1 if lever.direction is Movement.DOWN else 1,
        aim=aim,
        also=lever.also,
        is_decision=is_decision,
    )
    thesis, antithesis = (is_decision and _courses(said)) or _effects(motion, _as_asked(motion, question))
    return replace(motion, thesis=thesis, antithesis=antithesis)


def _aim(said: str, outcome: Move | None, is_decision: bool) -> tuple[Shape, int]:
    harm, gain = _HARM.search(said), _HELP.search(said)
    if outcome is None or (not is_decision and (harm or gain)):
        if (
            outcome
            and outcome.direction
            and gain
            and re.search(r"\bhelp\w* (?:to )?(?:re|cu|lo|ra|in)", said)
        ):
            return Shape.QUANTITY, 1 if outcome.direction is Movement.UP else -1
        is_harm = harm is not None and (gain is None or harm.start() < gain.start())
        return Shape.WELFARE, -1 if is_harm and not _COURSE.match(said) else 1
    if outcome.direction is None:
        return Shape.QUANTITY, 0 if _ANY_EFFECT.match(said) else 1
    return Shape.QUANTITY, 1 if outcome.direction is Movement.UP else -1


def _courses(said: str) -> tuple[str, str] | None:
    course = _COURSE.match(said.rstrip("?.! ").removesuffix(" or not"))
    return _should(course["who"], course["act"]) if course else None


def _should(who: str, act: str) -> tuple[str, str]:
    contrary = act.removeprefix("not ") if act.startswith("not ") else f"not {act}"
    return sentence(f"{who} should {act}"), sentence(f"{who} should {contrary}")


def _as_asked(motion: Motion, question: Question) -> str:
    """The lever with its direction, in the question's own words where they can be found."""
    if own := next((wording for wording in motion.also if wording in motion.question), None):
        return _with_article(own, motion.question)
    is_assumed = any(note.startswith(_SAYS_WHICH_WAY) for note in question.notes)
    return _with_article(motion.lever, motion.question) if is_assumed else moved(motion.lever, motion.way)


def _with_article(phrase: str, said: str) -> str:
    found = re.search(rf"\b(?:the|an?|our) {re.escape(phrase)}", said, re.I)
    return found[0] if found else phrase


def _effects(motion: Motion, subject: str) -> tuple[str, str]:
    outcome, plural = _with_article(motion.outcome or "us", motion.question), _is_plural(subject)
    if motion.shape is Shape.WELFARE:
        word, other = ("good", "bad") if motion.aim > 0 else ("bad", "good")
        thesis = f"{subject} {_be(subject)} {word} for {outcome}"
        antithesis = (
            f"{subject} {_be(subject)} {other} for {outcome}, or make{'' if plural else 's'} no difference"
        )
    else:
        verb = {1: "raise", -1: "lower", 0: "affect"}[motion.aim]
        thesis = f"{subject} {verb}{'' if plural else 's'} {outcome}"
        antithesis = f"{subject} {'do' if plural else 'does'} not {verb} {outcome}"
    return sentence(thesis), sentence(antithesis)


def _as_statement(said: str, question: Question) -> str:
    """ "Is the market strong?" is "The market is strong"."""
    bare = said.rstrip("?.! ")
    asked = _YES_OR_NO.match(bare)
    if asked is None:
        return bare
    aux, rest = asked["aux"].lower(), asked["rest"]
    named = next((move.phrase for move in question.outcomes if move.direction and move.phrase in rest), None)
    if aux in ("do", "does", "did") or " " not in rest:
        cut = len(rest.split()[0]) if named is None else rest.index(named) + len(named)
    elif named:
        cut = rest.index(named) + len(named)
    else:
        found = _STATES.search(rest) or _PREDICATE.search(rest, len(rest.split()[0]))
        cut = found.start() if found else rest.rindex(" ")
    statement = " ".join(f"{rest[:cut]} {aux} {rest[cut:]}".split())
    return statement[:1].upper() + statement[1:]


def moved(phrase: str, way: int) -> str:
    return f"{'higher' if way > 0 else 'lower'} {phrase}"


def _is_plural(phrase: str) -> bool:
    head = re.split(r" (?:of|for|in|on|from) ", phrase)[0].split()[-1]
    return head.islower() and head.endswith("s") and not head.endswith(("ss", "us", "is"))


def _be(subject: str) -> str:
    return "are" if _is_plural(subject) else "is"
