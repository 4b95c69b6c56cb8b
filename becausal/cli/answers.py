"""How an answer is asked for and shown."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from becausal.cli.citations import EVIDENCE_FIELDS, show_quote
from becausal.cli.output import plain, show, show_table
from becausal.cli.server import Json

if TYPE_CHECKING:
    from rich.text import Text

    from becausal.schema.advice_layout import Item

_MOVE = "{ phrase direction size unit }"
_LIMITS = "constraints { text variable mustNot limit unit }"
_STEP = "{ cause effect sign strength confidence sources dissentingSources basis size citations against }"
_ESTIMATE = "estimate { value low high unit }"
_REMARK = "{ text citations }"
ANSWER_FIELDS = f"""
  id readAs model direction recommendation confidence confidenceReason expectedOutcome narrative
  question {{
    text kind levers {_MOVE} outcomes {_MOVE} {_LIMITS} assumption {{ effect elasticity }}
    compare horizon domain about since notes
  }}
  effects {{
    outcome direction confidence summary welcome pathCount {_ESTIMATE} method
    scenarios {{ change {_ESTIMATE} }} breakEven mediators moderators {_REMARK} loops latent
    adjustments {{ lever confounders adjustmentSet }} segments {_REMARK}
  }}
  paths {{ text outcome direction strength confidence steps {_STEP} }}
  slice {_STEP}
  causes {{ kind count counted sign reviewed controllable examples note citations }}
  constraints {{ constraint standing reason }} conflicts {{ kind critical text variables citations }}
  risks {_REMARK} actions {_REMARK} dataToCollect incidents {_REMARK} unreviewed {_REMARK} passages
  precedents {{ id key title decidedAt status supersededBy possiblySupersededBy turnedOut turnedOutNote }}
  beliefs {{ id statement confidence casesFor casesAgainst }}
  escalation {{ reasons message command scope {{ domain outcomes horizon {_LIMITS} }} }}
  evidence {{ {EVIDENCE_FIELDS} }} engine notices runId auditId askedBy askedAt
"""


def show_answer(reply: Json) -> None:
    """Each quote is printed once, under the first line that cites it."""
    from rich.panel import Panel
    from rich.text import Text

    from becausal.schema import advice_layout
    from becausal.schema.advice_answer import Answer

    answer = Answer.model_validate(reply | {"evidence": ()})
    quotes = dict(enumerate(reply["evidence"], 1))
    show(Text(plain(answer.question.text), style="bold"))
    show(Panel(Text(plain(answer.recommendation)), border_style="cyan", expand=False))
    for item in advice_layout.headline(answer):
        _show_line(Text(f"{item.lead:<10}", style="bold"), Text(plain(item.text)), 0)
    for section in advice_layout.sections(answer):
        show(Text(f"\n{plain(section.title)}", style="bold red" if section.urgent else "bold"))
        if section.table:
            show_table([plain(name) for name in section.table[0]], section.table[1:])
        _show_items(section.items, quotes, 2)
    for number, quote in quotes.items():
        show_quote(quote, f"[{number}]")
    show(f"\n{plain(advice_layout.footer(answer))}", style="dim")


def _show_items(items: Sequence["Item"], quotes: dict[int, Json], indent: int) -> None:
    from rich.text import Text

    for item in items:
        lead = f"{plain(item.lead)}{'  ' if item.details else ': '}" if item.lead else ""
        numbers = "".join(f" [{number}]" for number in item.citations)
        if item.text:
            line = Text.assemble((lead, "cyan"), plain(item.text), (numbers, "cyan"))
            _show_line(Text("•" if indent == 2 else "-", style="dim"), line, indent)
        for number in (number for number in item.citations if number in quotes):
            show_quote(quotes.pop(number), f"[{number}]", indent + 2 * bool(item.text))
        if item.command:
            show(f"{' ' * (indent + 2)}{plain(item.command)}", style="cyan")
        _show_items(item.details, quotes, indent + 2)


def _show_line(mark: "Text", line: "Text", indent: int) -> None:
    from rich.padding import Padding
    from rich.table import Table

    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(mark, line)
    show(Padding(grid, (0, 0, 0, indent), expand=False))
