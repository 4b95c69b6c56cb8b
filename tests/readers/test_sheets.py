import datetime as dt

import openpyxl

from tests.readers.making import outline, page_texts, read, saved


def test_a_row_is_a_page_that_names_its_columns():
    text = "Tickets, March 2026\n\nRegion;Note;Lost\nNorth;Late parcels raised churn.;1,5\n;;\nSouth;;2\n"
    document = read("a.csv", text.encode("utf-16"))
    assert page_texts(document) == [
        "Region: North; Note: Late parcels raised churn. Lost: 1,5",
        "Region: South; Lost: 2",
    ]
    assert [(page.number, page.label) for page in document.pages] == [(1, "row 4"), (2, "row 6")]
    assert (document.title, str(document.date)) == ("Tickets, March 2026", "2026-03-01")


def test_rows_without_a_header_are_all_kept():
    assert page_texts(read("a.csv", "North,1,2\nSouth,3,4\n")) == ["North; 1; 2", "South; 3; 4"]


def test_a_sheet_is_a_section_and_cells_read_as_they_are_shown():
    book = openpyxl.Workbook()
    book.active.title = "Churn"
    book.active.append(["Month", "Rate"])
    book.active.append([dt.date(2026, 3, 1), 0.07])
    book.active["B2"].number_format = "0%"
    hidden = book.create_sheet("Workings")
    hidden.append(["secret"])
    hidden.sheet_state = "hidden"
    document = read("a.xlsx", saved(book))
    assert document.text == "Churn\n\nMonth: 2026-03-01; Rate: 7%"
    assert (outline(document), document.pages[0].label) == ([(1, "Churn")], "Churn, row 2")
    assert document.warnings == ("the hidden sheet 'Workings' was not read",)
