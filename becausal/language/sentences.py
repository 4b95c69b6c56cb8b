"""Where sentences begin and end, in prose, hard-wrapped text and Markdown. Time is linear in the text."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_LINE = re.compile(r"[^\n\f\u2028\u2029]*[\n\f\u2028\u2029]?")
_ITEM = re.compile(r"(?:[-*+•◦▪‣–]|\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,3}\))[ \t]+(?:\[[ xX]\][ \t]+)?")
_HEADING = re.compile(r"#{1,6}[ \t]+")
_QUOTED = re.compile(r"[\s>]*")
_RULE = re.compile(r"[-=_*~^|:+ \t]{3,}")
_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]*_]*+(?=\s)|[。！？]+")
_NEXT = re.compile(r"\s*+[\"'“‘(\[*_`]*+(\w{0,20})")
_LAST_WORD = re.compile(r"[\w.]{1,16}$")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)*[A-Za-z]")

# These are followed by a name or a number, so their full stop never ends a sentence.
_TITLES = frozenset(
    {"mr", "mrs", "ms", "messrs", "mses", "dr", "prof", "st", "mt", "ft", "gen", "gov", "sen", "rep", "rev"}
    | {"lt", "col", "capt", "sgt", "hon", "vs", "v", "cf", "viz", "e.g", "i.e", "approx", "incl", "excl"}
)
# These may end one, so the next word decides.
_SHORTENED = frozenset(
    {"inc", "corp", "co", "ltd", "plc", "bros", "jr", "sr", "dept", "univ", "al", "etc", "ph.d", "ave"}
    | {"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec"}
)
_BEFORE_NUMBERS = frozenset({"no", "nos", "fig", "figs", "vol", "pp", "sec", "art", "eq", "ref", "ch", "rs"})
OPENERS = frozenset(
    {"The", "A", "An", "This", "That", "These", "Those", "It", "Its", "We", "Our", "They", "Their", "He"}
    | {"She", "In", "On", "At", "As", "For", "But", "However", "And", "If", "When", "While", "There"}
    | {"Some", "Many", "Most", "Several", "One", "After", "Although", "Because", "Overall", "Other"}
    | {"More", "Despite", "Since", "With", "According", "Though", "Across", "During", "Due", "All", "Both"}
)
_LONGEST_TITLE = 60


def sentence_spans(text: str) -> list[Span]:
    """Offsets of each sentence, end exclusive, without list markers, heading marks or outer spaces.

    A heading, a list item, a table row and a line of fenced code each stand apart from their neighbours.
    """
    return [span for start, end in _blocks(text) for span in _sentences(text, start, end)]


def _blocks(text: str) -> Iterator[Span]:
    """Runs of lines that belong together, as a wrapped paragraph's do."""
    block: Span | None = None
    above, fenced = "", False
    for match in _LINE.finditer(text):
        start = match.start() + _length(_QUOTED, match[0])
        line = text[start : match.end()].rstrip()
        fence = line.startswith(("```", "~~~"))
        fenced ^= fence
        empty = not line or fence or bool(_RULE.fullmatch(line))
        alone = fenced or line.startswith("|") or bool(_HEADING.match(line))
        marker = _length(_ITEM, line) or _length(_HEADING, line)
        if block and (empty or alone or marker or _is_title(above, line)):
            yield block
            block = None
        if not empty:
            above = "" if block else line
            block = (block[0] if block else start + marker, start + len(line))
        if block and alone:
            yield block
            block = None
    if block:
        yield block


def _length(prefix: re.Pattern[str], line: str) -> int:
    return match.end() if (match := prefix.match(line)) else 0


def _is_title(first_line: str, next_line: str) -> bool:
    """A short opening line was not wrapped if a capital follows and it ends on no linking word."""
    if not 0 < len(first_line) <= _LONGEST_TITLE or not next_line.lstrip("*_")[:1].isupper():
        return False
    last = first_line.split()[-1]
    return not last.endswith((",", ".")) and not (last.islower() and len(last) <= 4)


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, stop, end):
            yield from trimmed(text, start, stop.end())
            start = stop.end()
    yield from trimmed(text, start, end)


def _ends_sentence(text: str, stop: re.Match[str], limit: int) -> bool:
    if stop[0][0] in "。！？":
        return True
    following = match[1] if (match := _NEXT.match(text, stop.end(), limit)) else ""
    before = _LAST_WORD.search(text, max(0, stop.start() - 16), stop.start())
    word = before[0] if before and stop[0] == "." else ""
    if word.lower() in _TITLES or (word.lower() in _BEFORE_NUMBERS and following[:1].isdigit()):
        return False
    if word.lower() in _SHORTENED or _INITIALS.fullmatch(word):
        return following in OPENERS
    # A lower-case start is a new sentence only after a plain full stop: "… failed. nginx restarted."
    return not following[:1].islower() or (len(word) > 4 and word.isalpha())


def trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    piece = text[start:end]
    if words := piece.strip():
        first = start + len(piece) - len(piece.lstrip())
        yield first, first + len(words)
