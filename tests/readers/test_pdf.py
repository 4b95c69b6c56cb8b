from concurrent.futures import ThreadPoolExecutor

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from becausal.ingest.readers.pdf import ocr
from becausal.ingest.readers.pdf.layout import Line
from becausal.schema.limits import Limits
from tests.readers.making import Pdf, outline, page_texts, read, refusal, section_text

PROSE = (
    "Higher prices reduced demand in every region that we serve, and the fall was",
    "steepest among small customers.",
)
PARAGRAPH = " ".join(PROSE)
REGIONS = ("north", "south", "east", "west", "centre")


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)


def test_wrapped_lines_are_joined_and_paragraphs_are_parted():
    data = Pdf().lines(*PROSE).lines("Costs fell.").lines("• One point", "• Another").data()
    assert read("a.pdf", data).text == f"{PARAGRAPH}\n\nCosts fell.\n\n• One point\n\n• Another"


def test_running_headers_footers_and_page_numbers_are_removed():
    pdf = Pdf()
    for number, region in enumerate(REGIONS, 11):
        pdf.at(72, 40, "Acme pricing review").lines(f"Sales rose in the {region}.")
        pdf.at(72, 740, f"Confidential, sheet {number}").at(300, 760, str(number)).turn()
    assert page_texts(read("a.pdf", pdf.data())) == [f"Sales rose in the {region}." for region in REGIONS]


def test_numbered_titles_and_repeated_column_heads_are_no_running_headers():
    pdf = Pdf()
    for number, region in enumerate(REGIONS, 1):
        pdf.lines(f"Step {number}", size=16).row("Region", "2025", "2026").row(
            region, "10", f"{number}0"
        ).turn()
    assert page_texts(read("a.pdf", pdf.data()))[2] == "Step 3\n\nRegion 2025 2026\neast 10 30"


def test_identical_pages_keep_their_text():
    pdf = Pdf()
    for _ in range(4):
        pdf.at(72, 40, "Prices rose").turn()
    assert page_texts(read("a.pdf", pdf.data())) == ["Prices rose"] * 4


def test_a_broken_word_is_mended_and_a_compound_keeps_its_hyphen():
    pdf = Pdf().lines(
        "Late deliveries in the spring raised the number of cancel-",
        "lations among our customers, who had all signed long-",
        "term contracts with us, at prices that were both short-",
        "and medium-term bargains.",
    )
    text = read("a.pdf", pdf.data()).text
    assert "of cancellations among" in text
    assert "long-term contracts" in text
    assert "short- and medium-term" in text


def test_a_sentence_runs_on_over_a_page_break():
    data = Pdf().lines("Late deliveries raised cancel-").turn().lines("lations in the north.").data()
    document = read("a.pdf", data)
    assert document.text == "Late deliveries raised cancellations in the north."
    assert page_texts(document) == ["Late deliveries raised cancellations", "in the north."]


def test_columns_are_read_one_after_the_other():
    pdf = Pdf().lines("Higher prices reduced demand in", "every region that we serve, and the")
    pdf.top = 100
    pdf.lines("fall was steepest among small", "customers.", left=330)
    assert read("a.pdf", pdf.data()).text == PARAGRAPH


def test_a_row_stays_on_one_line_even_when_drawn_by_columns():
    pdf = Pdf()
    for left, cells in ((72, ("Revenue", "Costs", "Profit")), (350, ("1,200", "(900)", "300"))):
        for index, cell in enumerate(cells):
            pdf.at(left, 100 + 13 * index, cell)
    assert read("a.pdf", pdf.data()).text == "Revenue 1,200\nCosts (900)\nProfit 300"


def test_sections_come_from_fonts_and_numbering():
    pdf = Pdf().lines("Pricing policy", size=20).lines("1 Scope", bold=True).lines(*PROSE)
    pdf.lines("1.1 Exceptions", bold=True).lines(*PROSE).lines("2 Refunds", bold=True).lines(*PROSE)
    document = read("a.pdf", pdf.data())
    assert outline(document) == [
        (1, "Pricing policy"),
        (2, "1 Scope"),
        (3, "1.1 Exceptions"),
        (2, "2 Refunds"),
    ]
    assert section_text(document, "1.1 Exceptions") == f"1.1 Exceptions\n\n{PARAGRAPH}"
    assert document.title == "Pricing policy"


def test_a_table_stays_under_its_title_despite_bold_labels():
    pdf = Pdf().lines("AUDITOR'S REPORT", bold=True).lines(*PROSE).lines(*PROSE).turn()
    pdf.lines("Balance sheet", bold=True).row("In millions", "2025", "2026").row("Assets", bold=True)
    pdf.row("Cash", "10", "12").row("Stock", "4", "5").row("Debts", bold=True).row("Loans", "7", "6").turn()
    pdf.lines("Outlook", bold=True).lines(*PROSE)
    assert outline(read("a.pdf", pdf.data())) == [
        (1, "AUDITOR'S REPORT"),
        (1, "Balance sheet"),
        (1, "Outlook"),
    ]


def test_bookmarks_give_the_sections_with_the_numbers_that_the_page_shows():
    pdf = Pdf().bookmark("Scope").lines("1 Scope").lines(*PROSE)
    pdf.bookmark("Exceptions", 1).lines("1.1 Exceptions").lines("None.")
    document = read("a.pdf", pdf.data())
    assert outline(document) == [(1, "1 Scope"), (2, "1.1 Exceptions")]
    assert section_text(document, "1.1 Exceptions") == "1.1 Exceptions\n\nNone."


def test_several_papers_in_one_file_each_keep_their_sections():
    pdf = Pdf()
    for title in ("On prices", "On wages"):
        pdf.canvas.bookmarkPage(title)
        pdf.lines(title, size=18).lines("1 Introduction", bold=True).lines(*PROSE).lines(
            f"{title}, we agree."
        ).turn()
        pdf.lines(f"More {title.lower()}.").turn().lines(f"Still more {title.lower()}.").turn()
    for title in ("On wages", "On prices"):
        pdf.canvas.addOutlineEntry(title, title)
    expected = [(1, "On prices"), (2, "1 Introduction"), (1, "On wages"), (2, "1 Introduction")]
    assert outline(read("a.pdf", pdf.data())) == expected


def test_a_sideways_page_reads_like_an_upright_one():
    pdf = Pdf()
    pdf.canvas.setPageRotation(90)
    pdf.canvas.translate(700, 0)
    pdf.canvas.rotate(90)
    pdf.top = 300
    assert read("a.pdf", pdf.lines(*PROSE).lines("Costs fell.").data()).text == f"{PARAGRAPH}\n\nCosts fell."


def test_metadata_that_a_program_made_up_is_not_trusted():
    document = read("price_review.pdf", Pdf(invariant=True).lines(*PROSE).data())
    assert (document.title, document.date) == ("price review", None)


def test_only_a_password_to_open_keeps_a_file_from_being_read():
    restricted = Pdf(encrypt=StandardEncryption("", "owner", canCopy=0)).lines(*PROSE).data()
    assert read("a.pdf", restricted).text == PARAGRAPH
    assert "encrypted" in refusal("a.pdf", Pdf(encrypt="secret").lines(*PROSE).data())


def test_too_many_pages_are_refused():
    data = Pdf().lines("One").turn().lines("Two").data()
    assert "BECAUSAL_MAX_PAGES" in refusal("a.pdf", data, limits=Limits(pages=1))


def test_without_ocr_scanned_pages_are_named_and_blank_ones_are_not(without_ocr):
    data = Pdf().lines(*PROSE).turn().scan("Prices rose.").turn().turn().lines("End.").data()
    document = read("a.pdf", data)
    assert document.unread_pages == (2,)
    assert "page 2" in document.warnings[0]
    assert page_texts(document) == [PARAGRAPH, "", "", "End."]


def test_without_ocr_a_whole_scan_fails_with_the_remedy(without_ocr):
    assert "becausal[ocr]" in refusal("a.pdf", Pdf().scan("Prices rose.").at(500, 770, "ACME-0001").data())


@pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")
def test_with_ocr_a_scan_is_read_and_marked_as_such():
    document = read(
        "a.pdf", Pdf().scan("Higher prices reduced demand in", "every region that we serve.").data()
    )
    assert document.text == "Higher prices reduced demand in every region that we serve."
    assert document.unread_pages == ()
    assert "OCR: page 1" in document.warnings[0]


def test_many_threads_may_read_at_once():
    pdf = Pdf()
    for region in REGIONS:
        pdf.lines(f"In the {region}:").lines(*PROSE).lines(f"So much for the {region}.").turn()
    data = pdf.data()
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: read("a.pdf", data), range(40))) == {read("a.pdf", data)}


def test_a_scan_in_two_columns_is_read_one_after_the_other():
    title = Line("Title", 250, 350, 50, 10)
    across = [Line(PROSE[0], left, left + 220, 100 + 12 * row, 10) for row in range(3) for left in (50, 330)]
    assert [line.left for line in ocr.by_columns([title, *across], 306)] == [250, 50, 50, 50, 330, 330, 330]
