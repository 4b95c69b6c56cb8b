import pytest

from becausal.reasoning.retrieval.fusion import Entry, fused, reranked, varied
from becausal.reasoning.retrieval.references import Division, read_reference, sections_numbered
from becausal.reasoning.retrieval.words import lucene_query
from becausal.schema.documents import Section


def test_fusion_does_not_depend_on_the_scale_of_either_score():
    scores = fused([0.9, 0.7, 0.8], [1, 9, 4])
    assert fused([0.5, 0.1, 0.3], [10, 90, 40]) == pytest.approx(scores)


def test_the_reranker_settles_a_near_tie_and_keeps_the_scale():
    assert reranked([3.0, 2.9, 1.0], [-2, 8, -3]).tolist() == [2.9, 3.0, 1.0]


def test_a_copy_comes_last_and_another_document_wins_a_near_tie():
    texts = [("a", "costs rose"), ("b", "costs rose"), ("a", "wages fell"), ("c", "rents held")]
    entries = [Entry(2 - i / 100, origin, 0.8, text) for i, (origin, text) in enumerate(texts)]
    assert varied(entries) == [0, 3, 2, 1]


def test_only_plain_words_reach_lucene():
    assert lucene_query('text:"C++" AND (v3.2 || ERR-4012)~ /usr\\* the') == "text c v3.2 err 4012 usr"


@pytest.mark.parametrize(
    ("text", "document", "place"),
    [
        ("section 3.2 of the pricing policy", "pricing policy", "section 3.2"),
        ("What does §4 of our travel policy require?", "travel policy", "section 4"),
        ("Appendix B in plan_v2.PDF.", "plan_v2.PDF", "appendix B"),
        ("pages 3-5 of the Acme annual report", "Acme annual report", "pages 3 to 5"),
        ("What does the staff handbook say about leave?", "staff handbook", None),
        ("discount limits in the 2025 pricing policy", "2025 pricing policy", None),
        ("the effect of the monetary policy on wages", None, None),
        ("is that part a problem? note I left, item 4000123", None, None),
    ],
)
def test_a_query_may_say_where_to_look(text, document, place):
    reference = read_reference(text)
    assert (reference.document, reference.place) == (document, place)


def test_a_number_names_one_heading_of_its_own_kind():
    titles = ["3.2 Approval", "3.20 Records", "3.2.1 Forms", "Note 7. Debt", "Item 7. Results", "7. Other"]
    sections = [Section(title=title, level=1, start=0, end=1) for title in titles]

    def numbered(*division):
        return [section.title for section in sections_numbered(sections, Division(*division))]

    assert numbered("section", "3.2") == ["3.2 Approval"]
    assert numbered("item", "7") == ["Item 7. Results"]
    assert numbered("section", "7") == ["7. Other"]
