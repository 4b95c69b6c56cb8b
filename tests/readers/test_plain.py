import pytest

from tests.readers.making import outline, page_texts, read, refusal, section_text

MEMO = "# Café prices\n\nThe “rise” cut demand – by 5 €.\n\n## Détail\n\nNaïve buyers left.\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(encoding, newline):
    document = read("Été 1.MD", MEMO.replace("\n", newline).encode(encoding))
    assert document == read("Été 1.MD", MEMO)
    assert document.text == MEMO


def test_windows_text_pasted_into_utf8_spoils_neither():
    assert read("a.txt", "café née ".encode() + "“so”".encode("cp1252")).text == "café née “so”"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Рост цен снизил спрос на товары.", "cp1251"), ("値上げで需要が減った。", "shift_jis")],
)
def test_another_script_is_asked_about_and_not_garbled(text, encoding):
    assert "--encoding" in refusal("a.txt", text.encode(encoding))
    assert read("a.txt", text.encode(encoding), encoding=encoding).text == text


def test_the_encoding_flag_leaves_utf8_files_alone():
    assert read("a.md", MEMO, encoding="cp1251").text == MEMO


def test_a_nul_becomes_a_space():
    assert read("a.txt", b"Prices\0rose sharply.").text == "Prices rose sharply."


def test_markdown_sections_nest_and_pass_over_code():
    document = read(
        "a.md", "# Plan\n\n```\n# comment\n```\n\n### *Deep* [link](x)\n\nText\n\nNext\n----\n\nEnd"
    )
    assert outline(document) == [(1, "Plan"), (2, "Deep link"), (2, "Next")]
    assert section_text(document, "Deep link") == "### *Deep* [link](x)\n\nText"
    assert document.title == "Plan"


def test_rst_levels_follow_the_order_of_underlines():
    document = read("a.rst", "=====\nGuide\n=====\n\nOne\n~~~\n\nSub\n===\n\n----\n\nTwo\n~~~\n\nEnd")
    assert outline(document) == [(1, "Guide"), (2, "One"), (3, "Sub"), (2, "Two")]
    assert document.sections[0].start == 0


def test_plain_text_has_numbered_headings_but_a_list_has_none():
    text = "Policy  \n\n1. Scope\n\nAll of it.\n\n1.1 Limits\n\n1. Buy milk\n2. Buy eggs\n\nREFUNDS\n\nNone."
    document = read("a.txt", text)
    assert outline(document) == [(1, "1. Scope"), (2, "1.1 Limits"), (1, "REFUNDS")]
    assert document.title == "Policy"


def test_form_feeds_part_pages():
    assert page_texts(read("a.txt", "One.\fTwo.\f")) == ["One.", "Two."]


@pytest.mark.parametrize(
    "top",
    [
        "---\ntitle: Weekly digest\nis_summary: true\n---",
        "---\ntitle: Weekly digest\nsummary_of: [a.md]\n---",
        '+++\ntitle = "Weekly digest"\nsummary = true\n+++',
        "---\ntitle: Weekly digest\ntype: summary\nbroken: [\n---",
        "Title: Weekly digest\nType: summary",
    ],
)
def test_front_matter_gives_the_title_and_marks_a_summary(top):
    document = read("a.md", f"{top}\n\nPrices rose.")
    assert (document.title, document.is_summary, document.sections) == ("Weekly digest", True, ())


def test_having_a_summary_does_not_make_a_document_one():
    assert not read("a.md", "---\nsummary: Prices rose.\n---\n\n# Summary\n\nText.").is_summary
