import pytest

from becausal.reasoning.retrieval.guide import choose_sections
from becausal.schema.documents import Section
from becausal.schema.retrieval import Route
from tests.llm.fake_service import FakeService, Status
from tests.retrieval.shelf import HANDBOOK, SHELF, found, names


@pytest.fixture
def shelf(corpus):
    corpus.add({**SHELF, "handbook.pdf": HANDBOOK}, claims=False)


def sections(result):
    return [evidence.section for evidence in result.evidence]


def test_the_router_goes_to_the_section_or_page_that_a_query_names(ws, shelf):
    result = found(ws, "section 3.2 of the pricing policy")
    assert (result.route, sections(result)) == (Route.NAVIGATE, ["3.2 Approval"])
    assert "pricing-policy.md" in result.reason and "section 3.2" in result.reason
    whole = found(ws, "What does section 3 of the pricing policy say?")
    assert sections(whole) == ["3.1 Volume", "3.2 Approval", "3.20 Records"]
    assert (
        sections(found(ws, "how long are forms kept, in section 3 of the pricing policy"))[0]
        == "3.20 Records"
    )
    assert [evidence.page for evidence in found(ws, "page 2 of handbook.pdf").evidence] == [2]


def test_a_place_or_document_that_is_not_there_is_reported(ws, shelf):
    result = found(ws, "section 8 of the pricing policy")
    assert result.notices == ("pricing-policy.md has no section 8; these are the nearest matches.",)
    result = found(ws, "refunds in the wildlife policy")
    assert (result.route, sections(result)[0]) == (Route.BROAD, "4 Refunds")
    assert "wildlife policy" in result.notices[0]


def test_a_section_of_no_named_document_is_sought_in_the_best_documents(ws, shelf):
    result = found(ws, "section 3.2 on economy flights")
    assert (result.route, sections(result)[:2]) == (
        Route.BROAD_THEN_NAVIGATE,
        ["3.2 Flights", "3.2 Approval"],
    )


def test_a_question_whose_matches_lie_in_a_long_document_is_navigated_there(ws, corpus, shelf):
    depots = "".join(f"## Depot {n}\n\nIt has {n + 100} forklifts.\n\n" for n in range(40))
    corpus.add({"depots.md": f"# Depots\n\n{depots}"}, claims=False)
    result = found(ws, "How many forklifts does depot 17 have?")
    assert (result.route, sections(result)[0]) == (Route.BROAD_THEN_NAVIGATE, "Depot 17")
    assert found(ws, "How many forklifts does depot 17 have?", route=Route.BROAD).route is Route.BROAD


def test_a_document_filter_is_navigated_with_no_key(ws, shelf):
    result = found(
        ws, "Can I get my money back? Answer in one word.", document="pricing-policy.md", rerank=True
    )
    assert (result.route, sections(result)[0]) == (Route.NAVIGATE, "4 Refunds")
    assert set(names(result)) == {"pricing-policy.md"}


def number_of(heading):
    return lambda request: {
        "sections": [99, *(e["number"] for e in request.data["outline"] if e["heading"] == heading)]
    }


def test_the_llm_leads_where_there_is_one_and_its_failure_is_survived(ws, shelf):
    with FakeService() as service:
        led = service.attach(ws, provider="openai")
        service.script(number_of("1 Purpose"))
        result = found(led, "Can I get my money back?", document="pricing-policy.md")
        assert sections(result)[:2] == ["1 Purpose", "4 Refunds"]
        assert led.llm.name in result.bundles[0].found.engine

        service.otherwise = lambda request: Status(401)
        result = found(led, "Are refunds given?", document="pricing-policy.md")
        assert sections(result)[0] == "4 Refunds"
        assert "without the LLM" in result.notices[0]
        assert led.llm.name not in result.bundles[0].found.engine


def test_an_outline_too_long_to_show_is_opened_level_by_level(ws):
    parts = [Section(title=f"Part {p}", level=1, start=100 * p, end=100 * p + 100) for p in range(10)]
    notes = [Section(title=f"Note {n}", level=2, start=10 * n, end=10 * n + 10) for n in range(100)]
    with FakeService() as service:
        llm = service.attach(ws, provider="openai").llm
        service.script(number_of("Part 7"), number_of("Note 73"))
        assert choose_sections(llm, "Where?", parts + notes, (), tokens=300) == [notes[73]]
