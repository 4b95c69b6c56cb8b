import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.ingest.incidents.remedies import read_remedies
from becausal.ingest.incidents.reports import every_remedy, read_incidents
from becausal.ingest.readers import read_file
from becausal.schema.documents import ParsedDocument, ReadOptions
from becausal.schema.limits import Limits
from tests.incidents import reports


def read(text, name="report.md"):
    [document] = read_file(name, text.encode(), ReadOptions(), Limits())
    return [told(document.text, incident) for incident in read_incidents(document)]


def told(text, incident):
    def remedies(found):
        return [(text[slice(*remedy.action)], remedy.status.value) for remedy in found]

    trigger = incident.trigger
    return {
        "impact": [text[slice(*span)] for span in incident.impact],
        "minutes": incident.minutes,
        "trigger": trigger and (trigger.cause.variable, trigger.cause.text, trigger.effect.variable),
        "fixes": remedies(incident.fixes),
        "follow_ups": remedies(incident.follow_ups),
    }


def test_a_report_with_headings_and_a_table_is_read():
    [incident] = read(reports.HEADINGS)
    assert incident == {
        "impact": ["About 3,200 orders could not be placed."],
        "minutes": 47,
        "trigger": ("upgrades", "the Postgres upgrade to version 17", "outages"),
        "fixes": [
            ("We restarted the pool, which did not help", "tried"),
            ("We rolled back to version 16", "said_to_work"),
        ],
        "follow_ups": [("Add a canary stage", "proposed"), ("Alert on pool saturation", "tried")],
    }


def test_a_plain_text_form_from_a_factory_is_read():
    [incident] = read(reports.LABELS, "2291.txt")
    assert incident == {
        "impact": ["14 pallets missed the evening collection."],
        "minutes": 150,
        "trigger": ("equipment failures", "The conveyor bearing seized", "incidents"),
        "fixes": [("Engineers replaced the bearing", "said_to_work")],
        "follow_ups": [
            ("Grease the bearings every week", "proposed"),
            ("Keep a spare on site (completed)", "tried"),
        ],
    }


def test_a_report_in_wrapped_prose_is_read():
    [incident] = read(reports.PROSE)
    assert incident == {
        "impact": ["On Tuesday our dashboard was unavailable for about two hours."],
        "minutes": 120,
        "trigger": ("certificate expiry", "an expired TLS\ncertificate on the gateway", "outages"),
        "fixes": [("We resolved it by renewing the certificate by hand", "said_to_work")],
        "follow_ups": [("We will automate the renewals", "proposed")],
    }


def test_a_report_of_nested_bullets_is_read_and_timed_from_its_clock():
    [incident] = read(reports.BULLETS)
    assert incident == {
        "impact": ["Users could not search."],
        "minutes": 45,
        "trigger": ("upgrades", "upgrading the search cluster", "outages"),
        "fixes": [("Reverted the upgrade", "said_to_work")],
        "follow_ups": [("Pin the version", "tried"), ("Fix: rehearse upgrades in staging", "proposed")],
    }


def test_a_web_page_with_a_table_of_fields_is_read():
    rows = {"Impact": "Users could not log in.", "Downtime": "1h 5m", "Trigger": "A secret was rotated."}
    table = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in rows.items())
    [incident] = read(f"<h1>Login outage</h1><table>{table}</table>", "login.html")
    assert (incident["minutes"], incident["trigger"][0]) == (65, "credential changes")


def test_a_log_gives_an_incident_for_each_entry():
    found = [(incident["trigger"][0], incident["minutes"]) for incident in read(reports.LOG)]
    assert found == [("configuration changes", 180), ("power failures", 10)]


def test_a_cause_that_is_unknown_or_ruled_out_is_no_trigger():
    [incident] = read(reports.UNSOLVED)
    assert incident["trigger"] is None


@pytest.mark.parametrize("text", [reports.PROPOSAL, reports.TEMPLATE, "# Outage\n\nNothing yet."])
def test_other_documents_are_not_incidents(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Stores raised wages to reduce turnover.", ("raised wages", ("turnover",), "down", "tried")),
        ("To cut churn, we added welcome calls.", ("we added welcome calls", ("churn",), "down", "tried")),
        ("We should add a cache to lower latency.", ("add a cache", ("latency",), "down", "proposed")),
        (
            "Add a second reviewer to prevent errors.",
            ("Add a second reviewer", ("errors",), "down", "proposed"),
        ),
        ("We reduced scrap by slowing the line.", ("slowing the line", ("scrap",), "down", "said_to_work")),
        (
            "Adding reminders helped cut no-shows.",
            ("Adding reminders", ("no-shows",), "down", "said_to_work"),
        ),
        ("We cut prices to boost sales, and it worked.", ("cut prices", ("sales",), "up", "said_to_work")),
        ("We cut prices to boost sales, without success.", ("cut prices", ("sales",), "up", "tried")),
        (
            "Clinics offered bonuses to attract and retain nurses.",
            ("offered bonuses", ("attraction of nurses", "retention of nurses"), "up", "tried"),
        ),
    ],
)
def test_a_remedy_has_its_action_target_and_status(sentence, expected):
    [remedy] = read_remedies(sentence)
    assert (sentence[slice(*remedy.action)], remedy.targets, remedy.aim, remedy.status) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Increased rents are expected to reduce demand.",
        "Borrowing increased, which lenders attributed to lower rates.",
        "We have not raised prices to offset costs.",
        "Increased duties forced the mill to cut output.",
        "Lower rates helped boost sales.",
        "Should we raise pay to reduce turnover?",
    ],
)
def test_forecasts_causes_and_refusals_are_not_remedies(sentence):
    assert read_remedies(sentence) == []


LINES = [line for text in (reports.HEADINGS, reports.LABELS, reports.BULLETS) for line in text.splitlines()]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(LINES) | st.text(" *|:#-.`a0\r", max_size=8), max_size=25).map("\n".join))
def test_whatever_the_layout_every_quote_is_a_slice(text):
    found = read_incidents(ParsedDocument(name="incident.md", title="Incident", format="md", text=text))
    for remedy in every_remedy(text, found):
        assert (
            0
            <= remedy.statement[0]
            <= remedy.action[0]
            < remedy.action[1]
            <= remedy.statement[1]
            <= len(text)
        )
    for claim in (incident.trigger for incident in found if incident.trigger):
        assert (text[claim.start : claim.end], claim.modality) == (claim.quote, "hedged")
        assert claim.cause.text == text[claim.cause.start : claim.cause.end] != ""


def test_a_closing_remark_after_the_list_of_actions_is_no_action():
    report = (
        "# Incident report: no invoices\n\n## Impact\n\nNo invoices were sent for 2 hours.\n\n"
        "## Root cause\n\nA full disk caused the outage.\n\n"
        "## Follow-up actions\n\n- Alert on disk use.\n\nThe outage upset several customers.\n"
    )
    [document] = read_file("report.md", report.encode(), ReadOptions(), Limits())
    [incident] = read_incidents(document)
    assert [report[slice(*remedy.action)] for remedy in incident.follow_ups] == ["Alert on disk use"]


def test_an_open_question_is_no_remedy():
    assert read_remedies("Open question for the board: whether to raise fees again in the new year.") == []
