import difflib
from pathlib import Path

import click

from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import Json, Server, connect
from becausal.schema.errors import InvalidInput
from becausal.schema.tuning import MOST_ROUNDS, CandidateState

_COMPARISON = "{ tasks baseline candidate gain low high }"
_FIELDS = f"""id target basis weights_as_is: weights instructions state reason engine learnedFrom
  createdAt ruledBy ruledAt heldOut {_COMPARISON} watched {_COMPARISON}"""
_STATUS = """{
  tuningStatus {
    target description basis weights_as_is: weights instructions candidate tasks heldOutTasks nextRunAt
  }
}"""
_TUNE = """mutation ($target: String!, $rounds: Int!, $instructions: String) {
  tune(target: $target, rounds: $rounds, instructions: $instructions) { id }
}"""
_note_option = click.option("--note", help="Why; it is kept in the audit ledger.")


@click.group("tune")
def command() -> None:
    """Learn weights and prompts from rulings, ratings and past runs. A reviewer approves each change."""


@command.command("status")
@json_option
def status(as_json: bool) -> None:
    """List what can be tuned, how it is set, and how many tasks there are to learn from."""
    targets = connect().call(_STATUS)
    for target in targets if as_json else ():
        emit(target)
    if not as_json:
        rows = (
            [
                t["target"],
                t["description"],
                t["candidate"] or "as shipped",
                t["tasks"],
                (t["next_run_at"] or "")[:10],
            ]
            for t in targets
        )
        show_table(["Target", "What", "In force", "Tasks", "Next run"], rows)


@command.command("run")
@click.argument("target")
@click.option(
    "--rounds",
    type=click.IntRange(1, MOST_ROUNDS),
    default=2,
    show_default=True,
    help="Of rewording a prompt.",
)
@click.option(
    "--instructions",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Judge the wording in this file, and run no optimiser.",
)
@json_option
def run(target: str, rounds: int, instructions: Path | None, as_json: bool) -> None:
    """Learn a candidate for TARGET from half of its tasks, and judge it on the other half."""
    wording = None if instructions is None else _text_of(instructions)
    server = connect()
    result = server.wait(server.call(_TUNE, target=target, rounds=rounds, instructions=wording)["id"])
    if result["candidate"]:
        _show(server, result["candidate"], as_json)
    elif as_json:
        emit({"id": None, "target": target, "learned_from": result["learned_from"]})
    else:
        show(f"Nothing better than the present set-up of {plain(target)} was found.")


@command.command("list")
@click.argument("target", required=False)
@click.option("--state", type=click.Choice([state.value for state in CandidateState]), help="Only these.")
@json_option
def list_candidates(target: str | None, state: str | None, as_json: bool) -> None:
    """List candidates, newest first. Those that have passed await a reviewer."""
    query = f"""query ($target: String, $state: CandidateState, $first: Int!, $after: String) {{
      tuningCandidates(target: $target, state: $state, first: $first, after: $after) {{
        nodes {{ {_FIELDS} }} {PAGE_INFO}
      }}
    }}"""
    found = list(pages(connect(), query, target=target, state=state))
    for candidate in found if as_json else ():
        emit(candidate)
    if not as_json:
        rows = ([c["id"], c["target"], c["state"], c["created_at"][:10], c["reason"]] for c in found)
        show_table(
            ["Id", "Target", "State", "Judged", "Why"], rows, empty="None; see `becausal tune status`."
        )


@command.command("show")
@click.argument("candidate_id", metavar="ID")
@json_option
def show_candidate(candidate_id: str, as_json: bool) -> None:
    """Show what a candidate would change, and how it scored."""
    _show(connect(), candidate_id, as_json)


def _ruling(name: str, mutation: str, key: str, said: str, summary: str) -> click.Command:
    @click.command(name, help=summary)
    @click.argument("subject", metavar=key.upper())
    @_note_option
    @json_option
    def rule(subject: str, note: str | None, as_json: bool) -> None:
        operation = f"""mutation ($subject: {"ID" if key == "id" else "String"}!, $note: String) {{
          {mutation}({key}: $subject, note: $note) {{ {_FIELDS} }}
        }}"""
        candidate = connect().call(operation, subject=subject, note=note)
        emit(candidate) if as_json else show(said.format(**candidate))

    return rule


for _each in (
    ("adopt", "adoptCandidate", "id", "{id} is in force for {target}.", "Put a candidate in force."),
    ("reject", "rejectCandidate", "id", "{id} was rejected.", "Turn a candidate down."),
    ("rollback", "rollBackTuning", "target", "{id} was rolled back.", "Undo the last adoption for TARGET."),
):
    command.add_command(_ruling(*_each))


@command.command("weekly")
@click.argument("target")
@click.option("--off", is_flag=True, help="Stop.")
@json_option
def weekly(target: str, off: bool, as_json: bool) -> None:
    """Tune TARGET each week that brings new tasks. Its candidates still await a reviewer."""
    operation = (
        "mutation ($target: String!, $weekly: Boolean!) { scheduleTuning(target: $target, weekly: $weekly) }"
    )
    at = connect().call(operation, target=target, weekly=not off)
    if as_json:
        emit({"target": target, "next_run_at": at})
    else:
        show(f"{plain(target)} is " + (f"next tuned on {at[:10]}." if at else "no longer tuned weekly."))


def _text_of(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidInput(f"{file.name} is not UTF-8 text; save it as that.") from None


def _show(server: Server, candidate_id: str, as_json: bool) -> None:
    candidate = server.call(
        f"query ($id: ID!) {{ tuningCandidate(id: $id) {{ {_FIELDS} }} }}", id=candidate_id
    )
    if as_json:
        emit(candidate)
        return
    show(
        f"{candidate['id']}, for {candidate['target']}: {candidate['state'].replace('_', ' ')}", style="bold"
    )
    show(
        plain(
            f"{candidate['reason']} Found by {candidate['engine']}, from {candidate['learned_from']} tasks."
        )
    )
    seen = {"Held out": candidate["held_out"], "Since adoption": candidate["watched"]}
    rows = (
        [
            name,
            c["tasks"],
            f"{c['baseline']:.3f}",
            f"{c['candidate']:.3f}",
            f"{c['low']:+.3f} to {c['high']:+.3f}",
        ]
        for name, c in seen.items()
        if c
    )
    show("")
    show_table(["", "Tasks", "Baseline", "Candidate", "Difference (95%)"], rows)
    show("")
    _show_change(
        next(each for each in server.call(_STATUS) if each["target"] == candidate["target"]), candidate
    )
    if candidate["state"] == CandidateState.PASSED:
        show(f"\n`becausal tune adopt {candidate['id']}` puts it in force.")


def _show_change(now: Json, candidate: Json) -> None:
    rows = ([name, now["weights"].get(name), value] for name, value in candidate["weights"].items())
    show_table(["Weight", "In force", "Candidate"], rows)
    old, new = ((each["instructions"] or "").splitlines() for each in (now, candidate))
    for line in difflib.ndiff(old, new):
        if line[0] != "?":
            show(f"{line[0]} {plain(line[2:])}", style={"+": "green", "-": "red"}.get(line[0]))
