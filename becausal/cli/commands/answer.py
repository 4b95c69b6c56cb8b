from pathlib import Path

import click

from becausal.cli.answers import ANSWER_FIELDS, show_answer
from becausal.cli.decisions import with_own_precedents
from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.saving import write
from becausal.cli.server import connect
from becausal.schema.errors import InvalidInput

_LIST = f"""query ($first: Int!, $after: String) {{
  answers(first: $first, after: $after) {{
    nodes {{ id askedAt askedBy model direction confidence question {{ text }} }} {PAGE_INFO}
  }}
}}"""
_SHOW = f"query ($id: ID!) {{ answer(id: $id) {{ {ANSWER_FIELDS} }} }}"
_BRIEF = "query ($id: ID!, $format: BriefFormat!) { answer(id: $id) { brief(format: $format) } }"
_ESCALATE = "mutation ($id: ID!) { escalateAnswer(id: $id) { id } }"
_FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}

_answer_argument = click.argument("answer_id", metavar="ANSWER")


@click.group("answer")
def command() -> None:
    """Read, export and follow up stored answers."""


@command.command("list")
@click.option("--top", default=20, type=click.IntRange(1), help="How many to show.", show_default=True)
@json_option
def list_answers(top: int, as_json: bool) -> None:
    """The latest answers, newest first."""
    answers = list(pages(connect(), _LIST, top))
    if as_json:
        for answer in answers:
            emit(answer)
        return
    rows = (
        (each["id"], each["asked_at"][:10], each["question"]["text"], each["direction"], each["confidence"])
        for each in answers
    )
    columns = ("Answer", "Asked", "Question", "Direction", "Confidence")
    show_table(columns, rows, empty="Nothing has been asked yet; try `becausal ask`.")


@command.command("show")
@_answer_argument
@json_option
def show_stored(answer_id: str, as_json: bool) -> None:
    """An answer, as it was given."""
    answer = connect().call(_SHOW, id=answer_id)
    if as_json:
        emit(with_own_precedents(answer))
    else:
        show_answer(answer)


@command.command("export")
@_answer_argument
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def export(answer_id: str, file: Path, as_json: bool) -> None:
    """Write an answer as a brief, to a .md or .html file."""
    if (form := _FORMATS.get(file.suffix.lower())) is None:
        raise InvalidInput(f"{file.name} has no ending that tells a format; use .md or .html.")
    brief = connect().call(_BRIEF, id=answer_id, format=form)["brief"]
    write(file, brief.encode())
    if as_json:
        emit({"id": answer_id, "file": str(file)})
    else:
        show(plain(f"Wrote {file}."))


@command.command("escalate")
@_answer_argument
@json_option
def escalate(answer_id: str, as_json: bool) -> None:
    """Draft the model that an answer calls for."""
    server = connect()
    version = server.wait(server.call(_ESCALATE, id=answer_id)["id"])["version"]
    if as_json:
        emit({"id": answer_id, "version": version})
    else:
        show(plain(f"Drafted {version}. Read it with `becausal model show`, then approve it."))
