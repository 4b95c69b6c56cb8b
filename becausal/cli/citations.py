"""How a quote is asked for and shown."""

from typing import Any

from becausal.cli.output import plain, show

EVIDENCE_FIELDS = "id source document version start end quote page section title date"


def location(evidence: dict[str, Any]) -> str:
    page = evidence["page"] and f"p. {evidence['page']}"
    section = (
        f"§ {evidence['section']}" if evidence["section"] not in (None, "", evidence.get("title")) else None
    )
    return plain(", ".join(filter(None, (evidence["document"], page, section, evidence["date"]))))


def show_quote(evidence: dict[str, Any], label: str = "", indent: int = 2) -> None:
    """The quote, with where it stands beneath it. `label` is its number, as in "[1]"."""
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    words = f"“{plain(evidence['quote'])}”" if evidence["quote"] else "(erased)"
    grid = Table.grid(padding=(0, 1))
    body = Text.assemble(words, "\n", (location(evidence), "dim"))
    grid.add_row(*([Text(label, style="cyan")] if label else []), body)
    show(Padding(grid, (0, 0, 0, indent), expand=False))
