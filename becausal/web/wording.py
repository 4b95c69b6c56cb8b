"""How values are worded on a page. Each is a template filter."""

import datetime as dt
import json
import re
from collections.abc import Iterable, Mapping

from becausal.schema.evidence import Evidence
from becausal.schema.wording import amount, counted

_FOR_A_TERMINAL = re.compile(r"[;,] (?:[^;`]*`[a-z]+ [a-z][^;]*|[^;,]* --[a-z][^;]*)$")


def without_commands(message: str) -> str:
    """Services end an error with a remedy. Where that is a command, the page has a button for it."""
    return _FOR_A_TERMINAL.sub(".", message)


def words(name: object) -> str:
    return str(name).replace("_", " ")


def kind(label: str) -> str:
    """A node's label, as in "causal edge"."""
    return re.sub(r"(?<!^)(?=[A-Z])", " ", label).lower()


def sentence(text: object) -> str:
    said = str(text)
    return said[:1].upper() + said[1:]


def day(when: dt.date | None) -> str:
    return f"{when.day} {when:%b %Y}" if when else ""


def moment(when: dt.datetime | None) -> str:
    return f"{day(utc := when.astimezone(dt.UTC))}, {utc:%H:%M} UTC" if when else ""


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


def figure(value: float | None, *, signed: bool = False) -> str:
    return "" if value is None else amount(value, signed=signed)


def sign(value: str | None) -> str:
    return {"+": "+", "-": "−"}.get(value or "", "?")


def verb(value: str | None) -> str:
    return {"+": "raises", "-": "lowers"}.get(value or "", "affects")


def polarity(value: str | None) -> str:
    return {"+": "positive", "-": "negative"}.get(value or "", "unsigned")


def arrows(text: str) -> str:
    """The terminal's long arrows need a font of fixed width."""
    return re.sub(r"─\(([-+−?])\)→", lambda found: f"→({found[1]})", text)


def caption(text: str) -> str:
    """Some nodes are named by a state, such as `partly_validated`."""
    return words(text) if re.fullmatch(r"[a-z_]+", text) else arrows(text)


def labelled(choices: Iterable[str]) -> list[tuple[str, str]]:
    return [(choice, words(choice)) for choice in choices]


def paired(names: Iterable[object], values: Iterable[object]) -> list[tuple[object, object]]:
    return list(zip(names, values, strict=True))


def place(evidence: Evidence) -> str:
    section = evidence.section if evidence.section != evidence.title else None
    parts = (section, evidence.page and f"p. {evidence.page}", day(evidence.date))
    return " · ".join(str(part) for part in parts if part)


def last_part(source: str) -> str:
    """A folder's source is named by its whole path."""
    return source.rstrip("/").rpartition("/")[2] or source


def plainly(value: object) -> str:
    """Any stored value, for tables whose columns are not known in advance."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dt.datetime):
        return moment(value)
    if isinstance(value, dt.date):
        return day(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(plainly, value))
    if isinstance(value, dict):
        return "; ".join(f"{words(key)}: {plainly(item)}" for key, item in value.items())
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def as_lines(facts: Mapping[str, object]) -> str:
    """As a form's field takes them back."""
    return "\n".join(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in facts.items())


FILTERS = (
    *(without_commands, words, sentence, day, moment, counted, percent, figure, sign, verb, polarity),
    *(kind, amount, arrows, caption, labelled, paired, place, last_part, plainly, as_lines),
)
