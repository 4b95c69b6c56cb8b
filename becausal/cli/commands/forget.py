import click

from becausal.cli.output import emit, json_option, note, plain, show
from becausal.cli.server import connect

_FORGET = """mutation ($name: String!, $erase: Boolean!) {
  forget(name: $name, erase: $erase) {
    document { source name state } flaggedEdges { model edge } copies { source name }
  }
}"""


@click.command("forget")
@click.argument("document")
@click.option("--erase", is_flag=True, help="Also remove its text, quotes and original file, for good.")
@json_option
def command(document: str, erase: bool, as_json: bool) -> None:
    """Withdraw a document from search and claims."""
    forgotten = connect().call(_FORGET, name=document, erase=erase)
    source, name, state = forgotten["document"].values()
    copies = [f"{copy['source']}/{copy['name']}" for copy in forgotten["copies"]]
    if as_json:
        emit(
            {
                "document": name,
                "source": source,
                "state": state,
                "flagged_edges": forgotten["flagged_edges"],
                "copies": copies,
            }
        )
    else:
        show(f"{plain(name)} is {state}.")
        for flagged in forgotten["flagged_edges"]:
            show(plain(f"Flagged in {flagged['model']}: {flagged['edge']}"), style="yellow")
    for copy in copies:
        note(f"A copy of it is still stored: {copy}")
