from pathlib import Path

import click

from becausal.cli.files import encoded
from becausal.cli.output import emit, json_option, note, show, show_table
from becausal.cli.rewards import figure
from becausal.cli.server import Json, connect
from becausal.schema.rewards import PART_WEIGHTS
from becausal.schema.wording import counted

_DEMO_QUESTIONS = Path(__file__).parent.parent / "demo_company" / "questions.jsonl"
_EVALUATE = """mutation ($name: String!, $content: Base64!, $domain: String, $candidate: ID, $against: ID) {
  evaluate(name: $name, content: $content, domain: $domain, candidate: $candidate, against: $against) { id }
}"""
_COUNTS = {
    "right": "Right",
    "wrong": "Wrong, and committed to it",
    "missed": "Not committed, where it should differ",
    "miscited": "Cited none of the expected documents",
    "declined": "Declined, rightly or not",
}
_VERDICTS = {
    "better": "Better: the reward is at least 5% higher, beyond noise, with no more wrong answers.",
    "worse": "Worse: it gives more wrong answers, or its reward is lower beyond noise.",
    "unclear": "No clear difference.",
}


@click.command("eval")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--demo", is_flag=True, help="Use the 50 model-written questions on the demo's company.")
@click.option("--domain", help="The model to answer from, for questions that name none.")
@click.option("--candidate", metavar="ID", help="Answer under this candidate of `tune`, and compare.")
@click.option("--against", metavar="RUN", help="Compare with an earlier evaluation of the same questions.")
@json_option
def command(file: Path | None, demo: bool, as_json: bool, **options: str | None) -> None:
    """Answer a set of questions and score the answers, storing none of them.

    FILE is JSON Lines, CSV or Excel. Each question has `text`, and may have the right `direction`, the
    `documents` of which it should cite one, and a `domain`.
    """
    if demo == (file is not None):
        raise click.UsageError("Give either a FILE of questions or --demo.")
    if demo:
        note("These questions, and their expected answers, are model-written.")
    file = file or _DEMO_QUESTIONS
    server = connect()
    run_id = server.call(_EVALUATE, name=file.name, content=encoded(file), **options)["id"]
    answered: list[Json] = []
    result = server.wait(run_id, answered.append)
    if as_json:
        emit({"run": run_id, **result, "results": [_without_key(item) for item in answered]})
        return
    _show_exceptions(answered)
    _show_totals(result)
    show(f"\n{counted(result['questions'], 'question')}. To compare later, add `--against {run_id}`.")


def _without_key(item: Json) -> Json:
    return {name: value for name, value in item.items() if name != "key"}


def _show_exceptions(answered: list[Json]) -> None:
    def told(answer: Json | None) -> str:
        if answer is None:
            return ""
        faults = [answer["mark"]] * (answer["mark"] in ("wrong", "missed")) + ["miscited"] * (
            answer["cited"] is False
        )
        return str(answer["direction"]) + (f" ({', '.join(faults)})" if faults else "")

    def is_notable(item: Json) -> bool:
        has_changed = item["baseline"] and told(item["baseline"]) != told(item["answer"])
        return bool(has_changed or told(item["answer"]) != item["answer"]["direction"])

    columns = ["Question", "Expected", "Answered", *["Baseline"] * any(item["baseline"] for item in answered)]
    rows = [
        [i["text"], i["expected"], told(i["answer"]), told(i["baseline"])] for i in answered if is_notable(i)
    ]
    if rows:
        show_table(columns, (row[: len(columns)] for row in rows))
        show("")


def _show_totals(result: Json) -> None:
    sides = list(filter(None, (result["answers"], result["baseline"])))
    rows = [
        *([label, *(side[name] for side in sides)] for name, label in _COUNTS.items()),
        ["Reward", *(figure(side["reward"], 3) for side in sides)],
        *([f"· {part}", *(figure(side["breakdown"][part], 3) for side in sides)] for part in PART_WEIGHTS),
    ]
    show_table(["", "Candidate" if result["candidate"] else "Now", "Baseline"][: len(sides) + 1], rows)
    if seen := result["comparison"]:
        interval = f"{seen['difference']:+.3f} (95%: {seen['low']:+.3f} to {seen['high']:+.3f})"
        show(f"\n{_VERDICTS[seen['verdict']]} The reward differs by {interval}.", style="bold")
