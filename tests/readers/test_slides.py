import io

import pptx
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm

from becausal.schema.limits import Limits
from tests.readers.making import outline, page_texts, read, refusal, saved

TITLE_ONLY, BLANK = 5, 6


def deck_with(*layouts):
    deck = pptx.Presentation()
    return deck, *(deck.slides.add_slide(deck.slide_layouts[layout]) for layout in layouts)


def add_text(shapes, text, top):
    shapes.add_textbox(Cm(1), Cm(top), Cm(9), Cm(1)).text_frame.text = text


def test_a_slide_is_a_page_and_a_section_read_from_the_top_down():
    deck, first, second = deck_with(TITLE_ONLY, BLANK)
    first.shapes.title.text = "Pricing"
    add_text(first.shapes, "Demand fell.", top=9)
    add_text(first.shapes.add_group_shape().shapes, "Prices rose.", top=5)
    first.notes_slide.notes_text_frame.text = "Mention churn."
    add_text(second.shapes, "Questions?", top=5)
    document = read("a.pptx", saved(deck))
    assert page_texts(document) == [
        "Pricing\n\nPrices rose.\n\nDemand fell.\n\nNotes: Mention churn.",
        "Questions?",
    ]
    assert outline(document) == [(1, "Pricing"), (1, "Slide 2")]
    assert (document.title, document.date) == ("Pricing", None)


def test_tables_and_charts_become_rows():
    deck, slide = deck_with(BLANK)
    table = slide.shapes.add_table(2, 3, Cm(1), Cm(1), Cm(9), Cm(2)).table
    for cell, text in zip(table.iter_cells(), ("Plan", "Price", "Churn", "Basic", "10", "4%"), strict=True):
        cell.text = text
    figures = CategoryChartData()
    figures.categories = ["Q1", "Q2"]
    figures.add_series("Sales", (5, 7))
    slide.shapes.add_chart(XL_CHART_TYPE.LINE, Cm(1), Cm(6), Cm(9), Cm(5), figures)
    assert (
        read("a.pptx", saved(deck)).text == "Plan: Basic; Price: 10; Churn: 4%\n\nSeries: Sales; Q1: 5; Q2: 7"
    )


def test_a_slide_that_is_only_a_picture_is_named_as_unread():
    deck, first, second = deck_with(BLANK, BLANK)
    add_text(first.shapes, "Prices rose.", top=1)
    picture = io.BytesIO()
    Image.new("L", (4, 4)).save(picture, "PNG")
    second.shapes.add_picture(picture, 0, 0)
    assert read("a.pptx", saved(deck)).unread_pages == (2,)
    assert "BECAUSAL_MAX_PAGES" in refusal("a.pptx", saved(deck), limits=Limits(pages=1))
