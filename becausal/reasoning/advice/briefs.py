"""An answer as a page to forward: Markdown, or one HTML file that loads nothing."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from becausal.schema import advice_layout
from becausal.schema.advice_answer import Answer
from becausal.schema.advice_layout import Item
from becausal.schema.evidence import Evidence
from becausal.schema.wording import escaped


class BriefFormat(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"


def brief(answer: Answer, form: BriefFormat) -> str:
    if form is BriefFormat.MARKDOWN:
        return "\n\n".join(_markdown(answer)) + "\n"
    return _page().render(answer=answer, layout=advice_layout, location=location)


@cache
def _page() -> Template:
    loader = PackageLoader("becausal.reasoning.advice", ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template("brief.html")


def location(quote: Evidence) -> str:
    page, day = quote.page and f"p. {quote.page}", quote.date and f"{quote.date.day} {quote.date:%b %Y}"
    section = quote.section if quote.section != quote.title else None
    return ", ".join(
        str(part) for part in (quote.title, section, page, day, f"{quote.source}/{quote.document}") if part
    )


def _markdown(answer: Answer) -> Iterator[str]:
    yield f"# {escaped(answer.question.text)}"
    yield f"**{escaped(answer.recommendation)}**"
    yield "\n".join(line for item in advice_layout.headline(answer) for line in _lines(item))
    for section in advice_layout.sections(answer):
        yield f"## {escaped(section.title)}"
        if section.table:
            yield _table(section.table)
        if section.items:
            yield "\n".join(line for item in section.items for line in _lines(item))
    if answer.evidence:
        yield "## Sources"
    for number, quote in enumerate(answer.evidence, 1):
        words = f"“{escaped(quote.quote)}”" if quote.quote else "(erased)"
        yield f"{number}. {words} — *{escaped(location(quote))}*"
    yield "---"
    yield escaped(advice_layout.footer(answer))


def _lines(item: Item, indent: str = "") -> Iterator[str]:
    lead = f"**{escaped(item.lead)}:** " if item.lead else ""
    yield f"{indent}- {lead}{escaped(item.text)}{''.join(f' [{number}]' for number in item.citations)}"
    if item.command:
        yield f"\n{indent}      {item.command}"
    for detail in item.details:
        yield from _lines(detail, indent + "  ")


def _table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = (f"| {' | '.join(map(escaped, row))} |" for row in rows)
    return "\n".join([header, "|" + "---|" * len(rows[0]), *body])
