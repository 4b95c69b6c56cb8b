"""Debating, deciding, approving and learning from what happened."""

from datetime import timedelta
from pathlib import Path

from becausal.reasoning.decisions import recording
from becausal.schema.decisions import DecisionDraft
from tests.support import CONTRIBUTOR
from tests.web.browsing import add_documents, crawl, expect, file

WAREHOUSE = Path(__file__).parents[2] / "examples" / "warehouse"


def test_both_dossiers_are_checked_before_the_report_and_the_decision(browse, worker, corpus, visitor):
    add_documents(
        corpus,
        {"finance.md": "Higher prices increased revenue.", "sales.md": "Higher prices reduced revenue."},
    )
    ravi = browse("reviewer")
    ravi.go("Research")
    ravi.fill({"The question": "Should we raise prices to increase revenue?"})
    ravi.send("Research both sides")
    ravi.sees("once a reviewer has approved both")
    ravi.sees("Where they conflict")
    ravi.check_page()
    ravi.press("Send it back")
    ravi.fill({"What should it look into?": "Look at revenue again."})
    ravi.send("Research it again")
    ravi.sees("revision 2")
    for side in ("thesis", "antithesis"):
        dossier = ravi.page.locator(f".dossier.{side}")
        expect(dossier.get_by_role("button", name="Approve")).to_be_disabled()
        for _ in range(3):
            ravi.send("Confirm", dossier)
        ravi.unfold("In its context", dossier)
        ravi.send("It holds", dossier)
        ravi.send("Approve", dossier)
    ravi.sees("The evidence", ".report")
    ravi.check_page()
    ravi.press("Record the decision")
    ravi.fill({"You follow": "antithesis", "Why": "The sales figures are newer."})
    ravi.send("Record it")
    ravi.sees("The sales figures are newer.")
    assert any(
        "/report?" in link
        for _, tree in crawl(visitor("reader"), "/research", "/inquiry")
        for link in tree.xpath("//@href")
    )


def discount(number, now):
    industry = ("clinics", "shops", "schools")[number % 3]
    return DecisionDraft(
        id=f"past-{number}",
        rationale="An ordinary renewal.",
        decided_at=now - timedelta(days=number + 1),
        policy="discounts",
        is_exception=industry == "clinics",
        context={"industry": industry},
        outcome={"discount": 0.15 if industry == "clinics" else 0.05},
    )


def test_an_exception_is_approved_recorded_found_again_and_changes_the_policy(ws, browse, clock):
    ravi, cora = browse("reviewer"), browse("contributor")
    ravi.go("Policies")
    ravi.press("Write a policy")
    rules = "rules: [{name: ceiling, require: discount <= 0.1}]"
    ravi.fill({"Definition": f"name: discounts\nfields: {{discount: number}}\n{rules}"})
    ravi.send("Put it in force")

    cora.page.goto(ravi.page.url)
    cora.fill({"The facts": "discount = 0.15\nindustry = clinics"})
    cora.send("Check")
    cora.press("Ask for approval")
    cora.fill({"What you ask for": "15% for Harbour Clinic", "Why": "Two outages hit their night shift."})
    cora.send("Send the request")

    ravi.go("Inbox")
    ravi.follow("15% for Harbour Clinic")
    ravi.check_page()
    ravi.send("Grant")

    cora.page.reload()
    cora.follow("Record the decision")
    cora.fill({"Why": "Two outages hit their night shift.", "If it is an exception": "Our fault."})
    cora.check_page()
    cora.send("Record it")
    cora.press("How did it turn out?")
    cora.fill({"What happened": "They renewed."})
    cora.send("Record the outcome")
    cora.sees("the reviewer")
    cora.check_page()
    cora.page.goto("/precedents")
    cora.fill({"The case in hand": "A hospital wants money off after downtime"})
    cora.send("Find precedents")
    cora.sees("went well", "article")
    cora.check_page()

    recording.record_decisions(ws, CONTRIBUTOR, [discount(number, clock.now()) for number in range(45)])
    ravi.page.goto("/policy/discounts")
    ravi.send("Look for amendments")
    ravi.check_page()
    ravi.follow("discounts: ceiling")
    ravi.check_page()
    ravi.send("Adopt")
    ravi.sees("clinics", "table")


def test_an_engagement_is_chosen_charted_reassessed_and_nudges_its_owner(browse, worker, clock, visitor):
    clock.at = clock.at.replace(month=2, day=5)
    cora = browse("contributor")
    cora.go("Engagements")
    cora.unfold("Or start from a definition")
    cora.fill({"Definition": (WAREHOUSE / "engagement.yaml").read_text()})
    cora.send("Start from it")
    cora.send("Yes")
    cora.press("Write a hypothesis")
    cora.fill({"What would you do?": "Relabel the shelves", "pack time": "1"})
    cora.send("Add it")
    cora.sees("Relabel the shelves")
    cora.check_page()
    cora.follow("Choose Move from wave picking")
    cora.check_page()
    cora.send("Confirm the choice")
    address = cora.page.url

    clock.advance(days=65)
    cora = browse("contributor")
    cora.page.goto(address)
    cora.press("Change the phase")
    cora.fill({"It is now": "active", "Since": "2026-02-17"})
    cora.send("Save")
    cora.go("Signals")
    cora.press("Load a table")
    cora.fill({"A CSV": file("signals.csv", (WAREHOUSE / "synthetic_signals.csv").read_text())})
    cora.send("Load")
    cora.sees("succeeded")
    cora.page.goto(address)
    cora.send("Reassess now")
    cora.sees("side effect")
    chart = cora.page.get_by_role("img", name="cycle time against")
    expect(chart).to_contain_text("Baseline")
    expect(chart).to_contain_text("Predicted")
    cora.check_page()
    cora.follow("error rate", cora.page.locator(".charts"))
    cora.sees("above its course")
    cora.check_page()

    places = ("/engagement", "/belief", "/calibration", "/signals", "/nudge", "/decision/")
    reached = dict(crawl(visitor("reader"), "/engagements", places))
    assert any(each.startswith("/belief/") for each in reached)
    cora.go("Inbox")
    cora.check_page()
    with cora.loading():
        cora.page.locator("a[href^='/nudge/']").first.click()
    cora.check_page()
    cora.send("Accept")
    assert "/engagement/" in cora.page.url and cora.page.url != address


def test_an_admin_connects_a_source_issues_a_token_and_verifies_the_chain(browse, worker, tmp_path):
    (folder := tmp_path / "reports").mkdir()
    (folder / "outage.md").write_text("# Outage\n\nMore outages increased churn. Higher churn reduced sales.")
    ada = browse("admin")
    ada.page.goto("/sources")
    ada.press("Connect a source")
    ada.fill({"Location": str(folder)})
    ada.check_page()
    ada.send("Save the source")
    ada.send("Sync now")
    ada.sees("succeeded")
    ada.sees("outage.md")

    ada.go("Variables")
    ada.press("Change sales")
    ada.fill({"Call it": "turnover"})
    ada.send("Rename")
    ada.sees("turnover", "table")
    ada.check_page()

    ada.go("Admin")
    ada.follow("Tokens")
    ada.fill({"Person or agent": "Noor"})
    ada.send("Create a token")
    ada.check_page()
    noor = browse(viewport={"width": 375, "height": 720})
    noor.sign_in(ada.page.get_by_label("The new token").input_value())
    noor.press("Menu")
    noor.go("Documents")
    ada.send("Revoke", ada.page.get_by_role("row", name="Noor"), confirm=True)
    noor.page.reload()
    noor.sees("Sign in")

    ada.follow("Audit chain")
    ada.send("Verify the chain")
    ada.sees("The chain is intact")
    ada.check_page()
