"""From files to an answer, and back to the model, with no terminal."""

from becausal.reasoning.worldmodel import exchange, versions
from becausal.schema.documents import ReadOptions
from tests.support import ADMIN
from tests.web.browsing import add_documents, expect, file

CHURN = "Higher prices increased churn."
FILES = [
    file("review.md", f"# Spring review 😀\n\nThe quarter was busy. {CHURN} Higher churn reduced revenue.\n"),
    file("survey.md", "# Exit survey\n\nWe asked forty leavers. Slower support increased churn.\n"),
    file("broken.pdf", "This is no PDF."),
]


def test_a_newcomer_gets_from_files_to_a_cited_answer(browse, worker, corpus):
    ada = browse("admin")
    ada.check_page()
    ada.follow("Upload documents")
    ada.press("Upload")
    ada.sees("No file that can be read is chosen")
    ada.fill({"Drop files here": FILES})
    ada.sees("review.md and 2 more")
    ada.check_page()
    ada.send("Upload")
    ada.sees("Next: build a model")
    ada.sees("broken.pdf", ".problem")
    ada.check_page()

    ada.follow("Next: build a model")
    ada.press("Build a model")
    ada.fill({"Domain": "pricing-v1", "Outcomes": "revenue\nchurn"})
    ada.press("Build the draft")
    ada.sees("cannot name a domain", "dialog[open]")
    ada.fill({"Domain": "pricing"})
    ada.send("Build the draft")
    ada.page.wait_for_url("**/model/pricing-v1")
    ada.check_page()

    ada.page.locator(".arrow[data-head=churn][data-tail^=price] .mark").click()
    ada.sees("raises churn", "#inspector h2")
    ada.check_page()
    ada.follow(CHURN)
    expect(ada.page.locator("mark")).to_have_text(CHURN)
    ada.check_page()

    ada.go("Inbox")
    ada.follow("Review pricing-v1")
    ada.press("Finish the review")
    ada.send("Approve")
    ada.follow("Ask this model")
    ada.fill({"Your question": "What happens to revenue if we raise prices?"})
    ada.send("Ask")
    ada.sees("revenue down")
    assert ada.page.locator(".arrow.lit").count() == 2
    ada.page.get_by_role("link", name="Source 1").first.click()
    ada.sees(CHURN, ":target")
    ada.check_page()
    ada.follow("Lineage")
    ada.sees("review.md")
    ada.check_page()

    add_documents(corpus, {"news.md": "# News\n\nMore outages increased churn.\n"})
    ada.go("Ask")
    ada.fill({"Your question": "What happens to churn if outages increase?"})
    ada.send("Ask")
    ada.send("Update the model")
    ada.page.wait_for_url("**/model/pricing-v2")
    ada.follow("Changes")
    ada.sees("outages → churn", "table")
    ada.check_page()

    ada.go("Search")
    ada.fill({"Words": "why do people leave?"})
    ada.send("Search")
    ada.check_page()
    ada.follow("forty leavers")
    ada.unfold("Change")
    ada.send("Erase", confirm=True)
    ada.sees("This document was erased")
    assert "forty leavers" not in ada.page.content()


def imported(ws, rows):
    text = "cause,effect,sign\n" + "\n".join(rows)
    return exchange.import_model(ws, ADMIN, "shop", "shop.csv", text.encode(), ReadOptions())


def test_every_ruling_can_be_made_by_keyboard(ws, browse):
    imported(ws, ["ads,visits,+", "price,sales,-", "rain,visits,-", "visits,sales,+", "stock,sales,+"])
    first, second, third, *_ = versions.get_outline(ws, ADMIN, "shop").edges
    ravi = browse("reviewer")
    keyboard = ravi.page.keyboard
    ravi.keys("j", "Enter")
    keyboard.press("j")
    ravi.sees("1 of 5", "#inspector")
    ravi.keys("a")
    ravi.sees(second.cause, "#inspector h2")
    ravi.keys("x", "Enter")
    ravi.keys("f", *"wrong", "Enter")
    ravi.keys("r")
    keyboard.press("e")
    ravi.check_page()
    ravi.fill({"Mechanism": "People talk.", "Size": "large"})
    keyboard.press("Enter")
    ravi.sees("Size must be a number", "dialog[open]")
    ravi.fill({"Size": "", "Delay in days": "7"})
    ravi.keys("Enter")
    ravi.keys("v", *"staff", "Enter")
    ravi.keys("n", *"staff", "Tab", "r", "Tab", *"sales", "Enter")
    ravi.keys("m", "Tab", *"visits", "Enter")
    ravi.keys("A", "Tab", "Enter")
    ravi.sees("is approved")

    model = versions.get_outline(ws, ADMIN, "shop")
    turned = model.edge(third.effect, third.cause)
    assert model.status == "active" and model.edge(*first.ends).accepted and not model.edge(*second.ends)
    assert (turned.sign, turned.mechanism, turned.delay_days) == (third.sign.flipped(), "People talk.", 7)
    assert model.edge("staff", "visits").sign == "+" and not model.edge("staff", "sales")

    keyboard.press("?")
    ravi.page.get_by_label("Use single-key shortcuts").uncheck()
    keyboard.press("Escape")
    keyboard.press("n")
    assert ravi.page.locator("dialog[open]").count() == 0


def test_a_large_graph_pans_zooms_and_focuses(ws, browse):
    causes = [f"cause {n},driver {n % 10},{'+-'[n % 2]}" for n in range(90)]
    imported(ws, [*causes, *(f"driver {n},sales,+" for n in range(10))])
    rhea = browse("reader", color_scheme="dark")
    rhea.follow("Review shop-v1")
    picture = rhea.page.locator(".canvas > svg")

    def view():
        return [float(part) for part in picture.get_attribute("viewBox").split()]

    assert picture.locator(".arrow").count() == 100
    rhea.page.keyboard.press("0")
    whole = view()
    rhea.page.keyboard.press("+")
    zoomed = view()
    picture.hover()
    rhea.page.mouse.down()
    rhea.page.mouse.move(400, 300, steps=3)
    rhea.page.mouse.up()
    assert zoomed[2] < whole[2] and view()[:2] != zoomed[:2] and "?" not in rhea.page.url
    rhea.page.keyboard.press("0")
    assert view() == whole

    rhea.fill({"Focus on a variable": "driver 3"})
    rhea.send("Show")
    assert picture.locator(".arrow").count() == 10
    rhea.page.keyboard.press("j")
    rhea.sees("1 of 10", "#inspector")
    assert rhea.page.get_by_role("button", name="Accept").count() == 0
    rhea.check_page()
