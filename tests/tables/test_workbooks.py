import datetime as dt

import openpyxl
import pytest

from becausal.schema.errors import InvalidInput
from tests.readers.making import repacked, saved
from tests.tables.reading import table


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_stored_numbers_and_dates_are_never_ambiguous():
    read = table(saved(workbook(["day", "x"], [dt.date(2026, 3, 4), 1.234])), decimal=",", date_order="dmy")
    assert (read.dates("day"), read.numbers("x")) == ([dt.date(2026, 3, 4)], [1.234])


def test_a_percentage_reads_as_it_does_in_the_csv_export():
    book = workbook(["name", "x"], ["a", 0.07])
    book.active["B2"].number_format = "0.0%"
    for read in (table(saved(book)), table("name,x\na,7.0%")):
        assert (read.numbers("x"), read.unit("x")) == ([7], "%")


def test_the_wanted_columns_pick_the_sheet():
    book = workbook(["Read me", "first"], ["Owner", "Ann"])
    sheet = book.create_sheet("Links")
    sheet["C4"], sheet["D4"], sheet["C5"], sheet["D5"] = "Cause", "Effect", "price", "demand"
    read = table(saved(book), ["cause", "effect"])
    assert read.records() == [{"Cause": "price", "Effect": "demand"}]
    assert read.cell("effect", 0) == "t.csv, sheet 'Links', cell D5"


def test_a_cell_merged_down_belongs_to_each_of_its_rows():
    book = workbook(["region", "x"], ["North", 1], [None, 2], [None, 3])
    book.active.merge_cells("A2:A3")
    assert table(saved(book)).texts("region") == ["North", "North", ""]


def test_a_formula_that_was_never_calculated_is_not_an_empty_cell():
    with pytest.raises(InvalidInput, match="cell B3: '=B2\\*2' is a formula with no value"):
        table(saved(workbook(["name", "x"], ["a", 1], ["b", "=B2*2"]))).numbers("x")


def test_a_wrongly_stated_size_loses_no_rows():
    data = saved(workbook(["name", "x"], ["a", 1], ["b", 2]))
    data = repacked(data, {"xl/worksheets/sheet1.xml": lambda xml: xml.replace(b"A1:B3", b"A1:A1")})
    assert table(data).numbers("x") == [1, 2]
