import re

from lxml import html
from markdown_it import MarkdownIt

from becausal.reasoning.advice.briefs import BriefFormat, brief
from becausal.schema.advice_excerpts import with_words
from tests.advice.cases import ask, cited, draft, model, said

TRICKY = "<script>x</script> [a](http://a.example) ![b](c) `d` *e* | f, among hotels"


def contested():
    claims = [
        said("a", "price", "+", "revenue", TRICKY, population="hotels"),
        said("b", "price", "-", "revenue"),
    ]
    return model(cited("price", "+", "revenue", 0, more=claims))


def test_a_documents_words_stay_text_in_both_briefs():
    answer = ask("What happens to revenue if <b>prices</b> rise?", contested(), levers=("price",))
    pages = (
        brief(answer, BriefFormat.HTML),
        MarkdownIt().enable("table").render(brief(answer, BriefFormat.MARKDOWN)),
    )

    for page in map(html.fromstring, pages):
        assert TRICKY in page.text_content()
        assert "<b>prices</b>" in page.text_content()
        assert page.xpath("//script | //img | //a[not(starts-with(@href, '#'))]") == []


def test_every_citation_in_a_brief_leads_to_its_source():
    answer = ask("What happens to revenue if prices rise?", contested())
    page = html.fromstring(brief(answer, BriefFormat.HTML))

    assert {link[1:] for link in page.xpath("//a/@href")} == set(page.xpath("//li/@id")) != set()
    numbers = set(map(int, re.findall(r" \[(\d+)\]", brief(answer, BriefFormat.MARKDOWN))))
    assert numbers == set(range(1, len(answer.evidence) + 1))


def test_what_is_stored_has_no_documents_words_and_loses_them_when_the_quote_goes():
    stored = draft("What happens to revenue if prices rise?", contested())
    blank = tuple(quote.model_copy(update={"quote": ""}) for quote in stored.evidence)

    erased = with_words(stored.model_copy(update={"evidence": blank, "narrative": "Hotels did well."}))

    assert "hotels" in with_words(stored).model_dump_json(exclude={"evidence"})
    assert "hotels" not in stored.model_dump_json(exclude={"evidence"})
    assert "hotels" not in brief(erased, BriefFormat.HTML).lower()
