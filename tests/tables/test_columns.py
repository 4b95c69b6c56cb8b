import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becausal.ingest.tables import parse_moment
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from tests.tables.reading import column, table


def days(read):
    return [str(day) for day in read.dates("x")]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *(("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1\u202f234,5", 1234.5), ("1’234.5", 1234.5)),
        *(("12,34,567", 1234567), ("1.234.567", 1234567), ("0,125", 0.125), ("1,5E+03", 1500), (".5", 0.5)),
        *(("(12.5)", -12.5), ("12.5-", -12.5), ("−3", -3), ("-$1,200", -1200), ("$(4.50)", -4.5)),
        *(("12,5 %", 12.5), ("9 kg", 9), ("１２", 12), ("0", 0), ("n/a", None), ("", None)),
    ],
)
def test_numbers_are_read_as_people_write_them(cell, value):
    assert column(cell).numbers("x") == [value]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=5), st.sampled_from([",.", ".,", " ,"]))
def test_money_survives_every_locale(cents, marks):
    cells = [f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks)) for amount in cents]
    assert column(*cells).numbers("x") == [amount / 100 for amount in cents]


def test_the_decimal_mark_comes_from_the_column_the_flag_or_the_table():
    assert column("1,234", "2,5").numbers("x") == [1.234, 2.5]
    assert column("1,234", decimal=".").numbers("x") == [1234]
    assert table("x;y\n1.234;2,5").numbers("x") == [1234]
    assert table("x,y\n1.234,a").numbers("x") == [1.234]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("7", "1.234"), r"t.csv, cell B3: '1.234' is ambiguous.*--decimal"),
        (("1.5", "2,5"), "cell B3: '2,5' has another decimal mark than B2"),
        (("15%", "0.12"), "cell B3: '0.12' is not in '%'"),
        (("$5", "€5"), "cell B3"),
        (("900", "1.2k"), "cell B2"),
        *(
            (("1", bad), "cell B3: .* is not a number")
            for bad in ("#DIV/0!", "inf", "1e999", "12¹", "1,2,3", "(5")
        ),
    ],
)
def test_a_doubtful_number_names_its_cell(cells, message):
    with pytest.raises(InvalidInput, match=message):
        column(*cells).numbers("x")


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-03-25", "2026/3/25", "20260325", "25/03/2026", "3/25/26", "25.03.2026", "25-Mar-26", "46106"),
        *("March 25th, 2026", "Wed, 25 Mar 2026 10:00:00 +0100", "25. März 2026", "25 de marzo de 2026"),
        *("1774432800", "1774432800000", "3/25/2026 11:30 PM", "2026-03-25T23:30:00.5-05:00"),
    ],
)
def test_dates_are_read_as_people_write_them(cell):
    assert days(column(cell)) == ["2026-03-25"]


def test_a_period_is_its_first_day():
    periods = column(
        "2026-04", "Apr-26", "April 2026", "04/2026", "Q22026", "2026-Q2", "202604", "1871", "2026-W14"
    )
    assert days(periods) == ["2026-04-01"] * 7 + ["1871-01-01", "2026-03-30"]


def test_moments_are_in_utc():
    moments = column("2026-03-25T23:30:00-05:00", "2026-03-26 4:30 am").moments("x")
    assert [moment.isoformat() for moment in moments] == ["2026-03-26T04:30:00+00:00"] * 2


def test_an_ambiguous_date_names_its_cell_and_the_flag():
    with pytest.raises(
        InvalidInput, match="cell B3: '03/04/2026' may be 3 April or 4 March; give --date-order"
    ):
        column("01/01/2026", "03/04/2026").dates("x")
    assert days(column("03/04/2026", date_order="mdy")) == ["2026-03-04"]


def test_the_order_of_dates_comes_from_the_column_the_table_or_their_rhythm():
    assert days(column("03/04/2026", "25/04/2026"))[0] == "2026-04-03"
    assert days(table("x,due\n03/04/2026,04/25/2026")) == ["2026-03-04"]
    assert days(column("01/11/2025", "01/12/2025", "01/01/2026", "01/02/2026"))[0] == "2025-11-01"


def test_dates_that_fall_evenly_either_way_stay_ambiguous():
    with pytest.raises(InvalidInput, match="--date-order"):
        column(*(f"01/{month:02}/2026" for month in range(1, 13))).dates("x")


def test_dates_in_both_orders_or_against_the_flag_are_refused():
    with pytest.raises(InvalidInput, match="cell B3"):
        column("25/04/2026", "04/26/2026").dates("x")
    with pytest.raises(InvalidInput, match="--date-order"):
        column("25/04/2026", date_order="mdy").dates("x")


def test_a_typed_date_follows_the_same_rules():
    assert parse_moment("3/4/2026", ReadOptions(date_order="dmy")) == dt.datetime(2026, 4, 3, tzinfo=dt.UTC)
    with pytest.raises(InvalidInput, match="--date-order"):
        parse_moment("3/4/2026", ReadOptions())


def test_booleans_are_read_in_any_case():
    assert column("YES", "false", "", "0").booleans("x") == [True, False, None, False]
