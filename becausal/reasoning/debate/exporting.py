"""A report as a page to forward: Markdown, or one HTML file that loads nothing."""

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from becausal.reasoning.advice.briefs import BriefFormat, location
from becausal.schema.research import Finding, Inquiry, Report, ReportSection, ReviewAction, Side, Statement
from becausal.schema.wording import escaped

_TITLES = {
    ReportSection.THESIS: "The case for",
    ReportSection.ANTITHESIS: "The case against",
    ReportSection.CONFLICTS: "Conflicts",
    ReportSection.ASSESSMENT: "Assessment",
    ReportSection.WOULD_CHANGE: "What would change it",
}


def export(inquiry: Inquiry, report: Report, form: BriefFormat) -> str:
    if form is BriefFormat.MARKDOWN:
        return "\n\n".join(_markdown(inquiry, report)) + "\n"
    return _page().render(
        inquiry=inquiry,
        report=report,
        verdict=_verdict(report),
        sections=list(_sections(inquiry, report)),
        footer=_footer(inquiry, report),
        location=location,
        words=_words,
    )


@cache
def _page() -> Template:
    loader = PackageLoader("becausal.reasoning.debate", ".")
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    ).get_template("report.html")


def _sections(inquiry: Inquiry, report: Report) -> Iterator[tuple[str, str | None, list[Statement]]]:
    """Each with its title, the position that it argues if it does, and its statements."""
    for section, title in _TITLES.items():
        position = inquiry.dossier(Side(section.value)).position if section.value in tuple(Side) else None
        yield title, position, [statement for statement in report.statements if statement.section is section]


def _verdict(report: Report) -> str:
    return next(each.text for each in report.statements if each.section is ReportSection.ASSESSMENT)


def _words(finding: Finding) -> str:
    return f"“{finding.evidence.quote}”" if finding.evidence.quote else "(erased)"


def _footer(inquiry: Inquiry, report: Report) -> str:
    approvals = (
        f"The {dossier.side} was approved by {review.reviewer} on {review.at.day} {review.at:%b %Y}."
        for dossier in inquiry.dossiers
        for review in dossier.history
        if review.action is ReviewAction.APPROVE
    )
    method = "The assessment counts independent sources, and does not weigh the sizes of effects."
    return " ".join([*approvals, method, f"Inquiry {inquiry.id}; engine {report.engine}."])


def _markdown(inquiry: Inquiry, report: Report) -> Iterator[str]:
    yield f"# {escaped(inquiry.question)}"
    yield f"**{escaped(_verdict(report))}**"
    for title, position, statements in _sections(inquiry, report):
        yield f"## {title}"
        if position:
            yield f"*{escaped(position)}*"
        yield "\n".join(line for statement in statements for line in _lines(statement))
    if report.notices:
        yield "## Gaps"
        yield "\n".join(f"- {escaped(notice)}" for notice in report.notices)
    if findings := [finding for dossier in inquiry.dossiers for finding in dossier.findings]:
        yield "## Findings"
        yield "\n".join(
            f"- **{f.label}** {escaped(_words(f))} — *{escaped(location(f.evidence))}*" for f in findings
        )
    yield "---"
    yield escaped(_footer(inquiry, report))


def _lines(statement: Statement) -> Iterator[str]:
    labels = f" [{', '.join(finding.label for finding in statement.findings)}]" if statement.findings else ""
    if statement.quoted == 1:
        yield f"- {escaped(statement.text)} {escaped(_words(statement.findings[0]))}{labels}"
        return
    yield f"- {escaped(statement.text)}{labels}"
    yield from (
        f"  - {each.label}: {escaped(_words(each))}" for each in statement.findings[: statement.quoted]
    )
