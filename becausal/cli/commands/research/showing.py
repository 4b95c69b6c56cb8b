"""How an inquiry is asked for and shown."""

from becausal.cli.citations import EVIDENCE_FIELDS, location, show_quote
from becausal.cli.output import plain, show
from becausal.cli.server import Json, Server
from becausal.schema.wording import counted

_QUOTE = f"evidence {{ {EVIDENCE_FIELDS} }}"
STATEMENT = f"section text quoted engine findings {{ id label {_QUOTE} }}"
DOSSIER = f"""id side position state revision runId sources thin leftOut gaps {_QUOTE}
  summary {{ {STATEMENT} }}
  findings {{ id label reason strength topic current {_QUOTE} }}
  steps {{ number revision description server tool arguments whyTool whyQuery
    origin engine dependsOn state result }}
  checklist {{ summary reasoning completeness spotChecked spotChecksNeeded missing }}
  history {{ action revision reviewer at reason findings {{ id label }} }}"""
_INQUIRY = f"""query ($id: ID!) {{ inquiry(id: $id) {{
  inquiry: id question state askedBy askedAt synthesisRunId dossiers {{ {DOSSIER} }}
  contradictions {{ reason thesis {{ id label }} antithesis {{ id label }} }}
}} }}"""
_IN_CONTEXT = """query ($id: ID!) { node(id: $id) { ... on Finding { inContext { before quote after } } } }"""
TITLES = {"thesis": "The case for", "antithesis": "The case against"}
_DONE = {"send_back": "sent it back", "mark_wrong": "marked wrong", "approve": "approved it"}


def fetch_inquiry(server: Server, id: str) -> Json:
    return dict(server.call(_INQUIRY, id=id))


def fetch_dossier(server: Server, id: str) -> Json:
    return dict(server.call(f"query ($id: ID!) {{ dossier(id: $id) {{ {DOSSIER} }} }}", id=id))


def fetch_context(server: Server, finding: Json) -> Json:
    return dict(server.call(_IN_CONTEXT, id=finding["id"])["in_context"])


def heading(title: str) -> None:
    show(f"\n{plain(title)}", style="bold")


def show_inquiry(inquiry: Json) -> None:
    show(plain(inquiry["question"]), style="bold")
    show(f"{inquiry['inquiry']}, {inquiry['state'].replace('_', ' ')}", style="dim")
    for dossier in inquiry["dossiers"]:
        show_title(dossier)
        show_statements(dossier["summary"][:1])
        show_findings(dossier)
        show_gaps(dossier["gaps"])
    if inquiry["contradictions"]:
        heading("Direct contradictions")
    for pair in inquiry["contradictions"]:
        show(plain(f"{pair['thesis']['label']} and {pair['antithesis']['label']}: {pair['reason']}"))
    waiting = [each for each in inquiry["dossiers"] if each["state"] == "awaiting_review"]
    if waiting or inquiry["state"] == "reported":
        heading("Next")
    for dossier in waiting:
        show(f"  becausal research review {dossier['id']}")
    if inquiry["state"] == "reported":
        show(f"  becausal research report {inquiry['inquiry']}")


def show_dossier(dossier: Json) -> None:
    show_title(dossier)
    show_statements(dossier["summary"])
    if dossier["findings"]:
        heading("Findings")
        show_findings(dossier, with_reasons=True)
    show_plan(dossier)
    show_gaps(dossier["gaps"])
    if rulings := [review for review in dossier["history"] if review["action"] in _DONE]:
        heading("History")
        for review in rulings:
            label = review["findings"][0]["label"] if review["action"] == "mark_wrong" else ""
            did = f"{review['reviewer']} {_DONE[review['action']]} {label}".strip()
            show(
                plain(f"{review['at'][:10]}, revision {review['revision']}: {did}. {review['reason'] or ''}")
            )
    show(f"\n{standing(dossier)}")


def show_title(dossier: Json) -> None:
    heading(f"{TITLES[dossier['side']]}: {dossier['position']}")
    show(
        f"{dossier['id']}, revision {dossier['revision']}, {dossier['state'].replace('_', ' ')}", style="dim"
    )


def show_statements(statements: list[Json]) -> None:
    for statement in statements:
        labels = ", ".join(finding["label"] for finding in statement["findings"])
        show(plain(statement["text"] + (f" [{labels}]" if labels else "")))
        for finding in statement["findings"][: statement["quoted"]]:
            show_quote(finding["evidence"], finding["label"])


def show_findings(dossier: Json, *, with_reasons: bool = False) -> None:
    for finding in dossier["findings"]:
        show_quote(finding["evidence"], finding["label"].ljust(3))
        # A quote that is there as a link in a chain makes no sense without the chain.
        if with_reasons or "→" in finding["reason"]:
            show(f"      {plain(finding['reason'])}", style="dim")
    if dossier["left_out"]:
        show(f"  It had no room for {counted(dossier['left_out'], 'more finding')}.", style="dim")


def show_plan(dossier: Json) -> None:
    heading("Plan")
    for step in dossier["steps"]:
        after = f", after {' and '.join(map(str, step['depends_on']))}" if step["depends_on"] else ""
        sent = ", ".join(f"{name}: {value}" for name, value in step["arguments"].items())
        why = f"{step['origin'].replace('_', '-')}{after}; {step['state']}"
        show(f"{step['number']:>2}. {plain(step['description'])} ({why})")
        for line in (
            f"{step['server']} {step['tool']}({sent})",
            f"{step['why_tool']} {step['why_query']}",
            step["result"],
        ):
            if line:
                show(f"    {plain(line)}", style="dim")


def show_gaps(gaps: list[str]) -> None:
    for gap in gaps:
        show(f"Gap: {plain(gap)}", style="yellow")


def show_in_context(finding: Json, context: Json) -> None:
    from rich.text import Text

    heading(f"{finding['label']} in {location(finding['evidence'])}")
    parts = (
        (f"…{plain(context['before'])} ", "dim"),
        (f"▶{plain(context['quote'])}◀", "bold"),
        (f" {plain(context['after'])}…", "dim"),
    )
    show(Text.assemble(*parts) if context["quote"] else "(erased)")
    show(plain(finding["reason"]))


def standing(dossier: Json) -> str:
    if dossier["state"] != "awaiting_review":
        return f"The {dossier['side']} is {dossier['state']}."
    if missing := dossier["checklist"]["missing"]:
        return f"Before the {dossier['side']} can be approved: {', '.join(missing)}."
    return f"The checklist is done: `becausal research approve {dossier['id']}`."
