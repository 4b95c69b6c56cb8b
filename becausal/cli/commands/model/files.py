"""Models as files."""

import base64
import datetime as dt
from pathlib import Path

import click

from becausal.cli.commands.model.drawing import VERSION_FIELDS, as_of_option, model_argument, report_version
from becausal.cli.files import encoded, largest_file_mb, options_from, read_options, select
from becausal.cli.output import json_option
from becausal.cli.saving import save
from becausal.cli.server import Server, connect
from becausal.schema.errors import InvalidInput
from becausal.schema.review import ModelFormat

_IMPORT = f"""mutation ($domain: String!, $name: String!, $content: Base64!, $options: ReadOptions) {{
  importModel(domain: $domain, name: $name, content: $content, options: $options) {{ {VERSION_FIELDS} }}
}}"""
_FILE = """query ($name: String!, $format: ModelFormat!, $asOf: Date) {
  modelFile(name: $name, format: $format, asOf: $asOf)
}"""
_PACKAGE = ("review.md", "graph.svg", "graph.png", "edges.csv")


@click.command("import")
@click.argument("domain")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@read_options
@json_option
def import_model(domain: str, file: Path, as_json: bool, **options: str | None) -> None:
    """Make a draft from a CSV, Excel, JSON, DOT, GraphML or DAGitty file.

    A table needs the columns cause and effect, and usually sign. Variables are measured unless marked.
    """
    server = connect()
    for name, problem in select(file, largest_file_mb(server)).refused.items():
        raise InvalidInput(f"{name}: {problem}")
    draft = server.call(
        _IMPORT, domain=domain, name=file.name, content=encoded(file), options=options_from(**options)
    )
    report_version(
        draft, as_json, "Imported as {version}. Make it active with `becausal model approve {argument}`."
    )


@click.command("export")
@model_argument
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@as_of_option
@json_option
def export(name: str, file: Path, as_of: dt.date | None, as_json: bool) -> None:
    """Write a model to a .csv, .json, .dot, .graphml, .dagitty, .svg, .png or .md file."""
    if ModelFormat.of_file(file.name) is None or file.suffix.lower() in (".xlsx", ".tsv"):
        raise click.UsageError(f"{file.name} has no ending that tells a format to write.")
    save({file: _fetch(connect(), name, file, as_of)}, as_json)


@click.command("package")
@model_argument
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@json_option
def package(name: str, folder: Path, as_json: bool) -> None:
    """Write the review package: the graph as SVG and PNG, its variables, edges, flags and next steps."""
    server = connect()
    save({folder / file: _fetch(server, name, Path(file), None) for file in _PACKAGE}, as_json)


def _fetch(server: Server, name: str, file: Path, as_of: dt.date | None) -> bytes:
    return base64.b64decode(server.call(_FILE, name=name, format=ModelFormat.of_file(file.name), asOf=as_of))


COMMANDS = (import_model, export, package)
