from pathlib import Path
from typing import Any

import click

from becausal.cli.batch import batch_option, requests
from becausal.cli.output import emit, json_option, show
from becausal.cli.server import connect
from becausal.schema.errors import InvalidInput
from becausal.schema.wording import counted

_RATE = "mutation ($given: [RatingInput!]!) { rate(given: $given) { id kind good query note rated { id } } }"
_WORDS = ("good", "bad")


@click.command("rate")
@click.argument("subject", required=False)
@click.argument("rating", type=click.Choice(_WORDS, case_sensitive=False), required=False)
@click.option("--search", metavar="TEXT", help="SUBJECT is a document, as a result of searching for this.")
@click.option("--precedents", metavar="TEXT", help="SUBJECT is a decision, as a precedent for this case.")
@click.option("--note", help="Why.")
@batch_option
@json_option
def command(
    subject: str | None, rating: str | None, batch: Path | None, as_json: bool, **rest: str | None
) -> None:
    """Rate an answer, a model version or a dossier, or one result of a search. Tuning learns from ratings.

    A line of a batch has `text`, `rating`, and a `document` or a `decision`.
    """
    if batch and not (subject or any(rest.values())):
        given = [_from_line(line) for line in requests(None, batch, ("document", "decision", "rating"))]
    elif rating and not batch:
        given = [{"subject": subject, "good": rating == "good", **rest}]
    else:
        raise click.UsageError("Give either SUBJECT and good or bad, or --batch FILE alone.")
    stored = connect().call(_RATE, given=given)
    if not as_json:
        show(f"Recorded {counted(len(stored), 'rating')}.")
    for each in stored if as_json else ():
        emit({"subject": each.pop("rated")["id"], **each})


def _from_line(line: dict[str, Any]) -> dict[str, Any]:
    word = line.get("rating", "").strip().casefold()
    if word not in _WORDS or ("document" in line) == ("decision" in line):
        raise InvalidInput(
            f"The line for {line['text'][:60]!r} needs a rating (good or bad), and a document or a decision."
        )
    subject, asked = ("document", "search") if "document" in line else ("decision", "precedents")
    return {"subject": line[subject], "good": word == "good", asked: line["text"]}
