"""Asks the server for an engagement and its parts, and shows them."""

import datetime as dt
import shlex
from collections.abc import Iterable

import click

from becausal.cli.citations import EVIDENCE_FIELDS
from becausal.cli.output import emit, plain, show, show_table
from becausal.cli.series import DAY, show_notes, words
from becausal.cli.server import Json
from becausal.schema.wording import amount

BELIEF = """id kind statement confidence action outcome points tags domain entities bundle formedOn
  cases { record supports weight points note assessedOn }"""
PREDICTION = "outcome direction points confidence targeted metric baseline baselineOn stale threshold level"
QUESTION = "name text reply { text yes engine repliedBy repliedOn }"
REASSESSMENT = f"""id assessedOn trigger interim conclusion summary lesson cautions beliefs nudges draft
  records {{
    id verdict rating note observed change low high points sideEffect trend prediction {{ {PREDICTION} }}
  }}"""
SCORED = f"""status score benefit cost penalty complexity risk obstacle revisions
  hypothesis {{ id name title origin combines deferred remedy {{ action evidence {{ {EVIDENCE_FIELDS} }} }} }}
  expects {{ outcome points confidence sized }} utilities {{ stakeholder utility }}
  beliefs {{ outcome reason penalty bundle belief {{ id statement outcome points confidence }} }}
  constraints {{ constraint standing reason }}"""
OUTCOMES = "outcomes { name importance satisfaction opportunity metric unit direction benchmark }"
ENGAGEMENT = f"""id title status owner openedOn domain model notes offered {OUTCOMES}
  outcomeChanges {{
    outcome importanceBefore importance satisfactionBefore satisfaction reason measured changedOn
  }}
  scores {{ {SCORED} }} questions {{ {QUESTION} }}
  implementation {{
    id hypothesis decision phase chosenOn chosenBy score reassessOn predictions {{ {PREDICTION} }}
    changes {{ phase changedOn changedBy note }} reassessments {{ {REASSESSMENT} }}
  }}"""

on_option = click.option("--on", type=DAY, metavar="DATE", help="The day on which it happened, if not today.")


def iso(day: dt.datetime | None) -> str | None:
    return day.date().isoformat() if day else None


def heading(text: str) -> None:
    show("")
    show(plain(text), style="bold")


def show_engagement(engagement: Json, as_json: bool) -> None:
    if as_json:
        emit(engagement)
        return
    model = f", on {engagement['model']}" if engagement["model"] else ""
    show(plain(engagement["title"]), style="bold")
    show(plain(f"{engagement['id']}: {engagement['status']}, opened on {engagement['opened_on']}{model}"))
    show_notes(engagement["notes"])
    show("")
    show_outcomes(engagement["outcomes"])
    if engagement["scores"]:
        show("")
        _show_scores(engagement["scores"])
    if engagement["implementation"]:
        _show_implementation(engagement["implementation"])
        return
    if engagement["questions"]:
        show("")
        show_questions(engagement["questions"])
    if engagement["scores"]:
        offered = f"“{engagement['offered']}” is on offer. Confirm it" if engagement["offered"] else "Choose"
        named = "" if engagement["offered"] else " HYPOTHESIS"
        show("")
        show(plain(f"{offered} with `becausal engagement choose {engagement['id']}{named}`."))


def show_outcomes(outcomes: Iterable[Json]) -> None:
    rows = (
        [
            o["name"],
            o["importance"],
            o["satisfaction"],
            o["opportunity"],
            o["metric"],
            o["direction"],
            _number(o["benchmark"]),
        ]
        for o in outcomes
    )
    show_table(
        ["Outcome", "Importance", "Satisfaction", "Opportunity", "Metric", "Better", "Benchmark"], rows
    )


def show_questions(questions: Iterable[Json]) -> None:
    answers = {True: "yes", False: "no", None: "unclear"}
    rows = ([q["name"], q["text"], q["reply"] and answers[q["reply"]["yes"]]] for q in questions)
    show_table(["Question", "", "Answer"], rows)


def show_predictions(predictions: Iterable[Json]) -> None:
    rows = (
        [
            each["outcome"],
            _predicted(each),
            each["confidence"] and f"{each['confidence']:.0%}",
            _number(each["baseline"]) + " (stale)" * each["stale"],
            _number(each["level"]),
            _number(each["threshold"]),
        ]
        for each in predictions
    )
    show_table(["Outcome", "Predicted", "Confidence", "Baseline", "Predicted level", "Alert past"], rows)


def show_reassessment(made: Json) -> None:
    early = "Interim reassessment" if made["interim"] else "Reassessment"
    heading(f"{early} of {made['assessed_on']}, by {made['trigger']}: {words(made['conclusion'])}")
    rows = (
        [
            record["prediction"]["outcome"],
            _predicted(record["prediction"]),
            "" if record["points"] is None else f"{record['points']:+}",
            (record["rating"] or "") + ", side effect" * record["side_effect"],
            record["note"],
        ]
        for record in made["records"]
    )
    show_table(["Outcome", "Predicted", "Observed", "Rating", ""], rows)
    show(plain(made["summary"]))
    if made["lesson"]:
        show(plain(f"Lesson: {made['lesson']}"))
    show_notes(
        [
            *made["cautions"],
            *(f"It bears on {belief}; see `becausal beliefs`." for belief in made["beliefs"]),
            *(f"It raised {nudge}; see `becausal nudges`." for nudge in made["nudges"]),
            *(
                f"It opened a draft for review; see `becausal model diff {shlex.quote(v)}`."
                for v in filter(None, [made["draft"]])
            ),
        ]
    )


def show_beliefs(beliefs: Iterable[Json], empty: str = "") -> None:
    rows = (
        [
            each["statement"],
            f"{each['points']:+g}",
            f"{each['confidence']:.0%}",
            sum(case["supports"] for case in each["cases"]),
            sum(not case["supports"] for case in each["cases"]),
            ", ".join(filter(None, [each["domain"], *each["entities"]])) or "anywhere",
        ]
        for each in beliefs
    )
    show_table(["Belief", "Points", "Confidence", "For", "Against", "Scope"], rows, empty=empty)


def _show_scores(scores: list[Json]) -> None:
    rows = (
        [
            each["hypothesis"]["name"],
            each["hypothesis"]["title"],
            f"{each['score']:.1f}",
            words(each["status"]),
            _expects(each),
        ]
        for each in scores
    )
    show_table(["Hypothesis", "", "Score", "Status", "Expects"], rows)
    show_notes([f"{each['hypothesis']['name']}: {remark}" for each in scores for remark in _remarks(each)])


def _expects(scored: Json) -> str:
    def told(each: Json) -> str:
        size = f"{each['points']:+}" if each["sized"] else "better" if each["points"] > 0 else "worse"
        return f"{each['outcome']} {size} ({each['confidence']:.0%})"

    return ", ".join(map(told, scored["expects"]))


def _remarks(scored: Json) -> Iterable[str]:
    if remedy := scored["hypothesis"]["remedy"]:
        yield f"“{remedy['evidence']['quote']}”"
    yield from (f"after the reply on {revision}." for revision in scored["revisions"])
    for check in scored["constraints"]:
        if check["standing"] in ("at_risk", "broken"):
            yield f"“{check['constraint']}” is {words(check['standing'])}. {check['reason']}"
    for effect in (each for each in scored["beliefs"] if each["penalty"]):
        belief = effect["belief"]
        bundle = f" Bundle it with “{effect['bundle']}”." if effect["bundle"] else ""
        yield (
            f"results suggest {effect['outcome'] or belief['outcome']} {belief['points']:+g} "
            f"({belief['confidence']:.0%}), as {effect['reason']}. "
            f"That takes {effect['penalty']:.1f} off.{bundle}"
        )


def _show_implementation(done: Json) -> None:
    due = f"; to be reassessed on {done['reassess_on']}" if done["reassess_on"] else ""
    heading(f"{done['hypothesis']}: {words(done['phase'])}{due}")
    show_notes(
        [
            f"{done['chosen_on']}: chosen by {done['chosen_by']} at a score of {done['score']:.1f}, "
            f"as {done['decision']}.",
            *(
                f"{each['changed_on']}: {words(each['phase'])}. {each['note'] or ''}"
                for each in done["changes"]
            ),
        ]
    )
    if done["reassessments"]:
        show_reassessment(done["reassessments"][-1])
    else:
        show_predictions(done["predictions"])


def _predicted(prediction: Json) -> str:
    return (
        prediction["direction"]
        if prediction["points"] is None
        else f"{prediction['points']:+}".replace("+0", "0")
    )


def _number(value: float | None) -> str:
    return "" if value is None else amount(value)
