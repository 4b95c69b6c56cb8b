"""What Word keeps outside a paragraph: whether its style is a heading, and the number that it shows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

_HEADING = re.compile(r"heading ([1-9])")
_BODY_LEVEL = 9
_ROMAN = ((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def attribute(element: Any, name: str = "val") -> str | None:
    """By its local name, since strict and transitional files use different namespaces."""
    if element is None:
        return None
    return next((str(value) for key, value in element.attrib.items() if key.endswith("}" + name)), None)


def setting(element: Any, path: str) -> str | None:
    return attribute(element.find("/".join("{*}" + step for step in path.split("/"))))


class Styles:
    def __init__(self, part: Any) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in part.iterfind("{*}style")}
        self._inherited: dict[tuple[str | None, str], str | None] = {}

    def name(self, paragraph: Any) -> str:
        """Built-in styles keep their English names in every language."""
        return (self._from_style(setting(paragraph, "pPr/pStyle"), "name") or "").lower()

    def value(self, paragraph: Any, path: str) -> str | None:
        return setting(paragraph, path) or self._from_style(setting(paragraph, "pPr/pStyle"), path)

    def heading_level(self, paragraph: Any) -> int | None:
        if named := _HEADING.fullmatch(self.name(paragraph)):
            return int(named[1])
        level = int(self.value(paragraph, "pPr/outlineLvl") or _BODY_LEVEL)
        return level + 1 if level < _BODY_LEVEL else None

    def _from_style(self, style_id: str | None, path: str) -> str | None:
        if (style_id, path) not in self._inherited:
            values = (setting(style, path) for style in self._lineage(style_id))
            self._inherited[style_id, path] = next(filter(None, values), None)
        return self._inherited[style_id, path]

    def _lineage(self, style_id: str | None) -> Iterator[Any]:
        for _ in range(10):
            if style_id is None or (style := self._by_id.get(style_id)) is None:
                return
            yield style
            style_id = setting(style, "basedOn")


class Numbering:
    """Counts as Word does, so that "section 3.2" can be found although nobody typed the number."""

    def __init__(self, part: Any) -> None:
        self._lists = {attribute(n, "numId"): setting(n, "abstractNumId") for n in part.iterfind("{*}num")}
        self._restarts = {
            (attribute(n, "numId"), int(attribute(override, "ilvl") or 0)): int(start)
            for n in part.iterfind("{*}num")
            for override in n.iterfind("{*}lvlOverride")
            if (start := setting(override, "startOverride"))
        }
        self._levels = {
            (attribute(scheme, "abstractNumId"), int(attribute(level, "ilvl") or 0)): level
            for scheme in part.iterfind("{*}abstractNum")
            for level in scheme.iterfind("{*}lvl")
        }
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)

    def next_label(self, list_id: str | None, depth: int) -> str:
        scheme = self._lists.get(list_id)
        level = self._levels.get((scheme, depth))
        if level is None:
            return ""
        if setting(level, "numFmt") == "bullet":
            return "-"
        counts = self._counts[scheme] = {at: n for at, n in self._counts[scheme].items() if at <= depth}
        following = counts[depth] + 1 if depth in counts else int(setting(level, "start") or 1)
        counts[depth] = self._restarts.pop((list_id, depth), following)
        return re.sub(
            r"%([1-9])", lambda m: self._spelt(scheme, int(m[1]) - 1), (setting(level, "lvlText") or "")[:60]
        )

    def _spelt(self, scheme: str | None, depth: int) -> str:
        level = self._levels.get((scheme, depth))
        if level is None:
            return ""
        count = self._counts[scheme].get(depth, int(setting(level, "start") or 1))
        form = setting(level, "numFmt") or ""
        if form.endswith("Letter") and 0 < count <= 26:
            text = chr(ord("a") + count - 1)
        else:
            text = _roman(count) if form.endswith("Roman") and 0 < count < 90 else str(count)
        return text.upper() if form.startswith("upper") else text


def _roman(number: int) -> str:
    text = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        text += letters * times
    return text
