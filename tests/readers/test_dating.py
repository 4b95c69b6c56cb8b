import pytest

from tests.readers.making import read


def dated(name, text, **options):
    document = read(name, text, **options)
    return document.date and f"{document.date} {document.date_origin} {document.date_precision}"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("2020-01-02.md", "---\ndate: 2026-03-04\n---\n# On 5 May 2021", "2026-03-04 front_matter day"),
        ("a.rst", "Title: Plan\nCreated: 15-Mar-2001\n\nText", "2001-03-15 front_matter day"),
        ("2020-01-02.md", "# Outage on May 5th, 2021\n\nText", "2021-05-05 heading day"),
        ("a.md", "# Plan\n\n**Date:** 28/03/2018\n\nText", "2018-03-28 heading day"),
        ("a.md", "# Plan\n\n3. März 2026\n\nText", "2026-03-03 heading day"),
        ("minutes 20120313.txt", "Text", "2012-03-13 file_name day"),
        ("2018-05-at.txt", "Text", "2018-05-01 file_name month"),
        ("2024/03/15/notes.txt", "Text", "2024-03-15 file_name day"),
    ],
)
def test_the_most_deliberate_date_wins_and_says_where_it_stood(name, text, expected):
    assert dated(name, text) == expected


@pytest.mark.parametrize(
    "name",
    ["ACME_2017_10K.txt", "acme-2017-10-K.txt", "budget 2011-12.txt", "rfc-2045.txt", "v1.2.2020.1.txt"],
)
def test_a_number_in_a_file_name_is_not_a_date(name):
    assert dated(name, "The plant opened on 3 May 2019, and prices fell.") is None


def test_an_ambiguous_date_stays_unknown_and_names_the_flag():
    document = read("a.md", "# Plan\n\nDate: 03/04/2026")
    assert document.date is None
    assert "'03/04/2026'" in document.warnings[0]
    assert "--date-order" in document.warnings[0]
    assert dated("a.md", document.text, date_order="mdy") == "2026-03-04 heading day"


def test_another_date_settles_an_ambiguous_one():
    assert dated("a.md", "Date: 03/04/2026\n\nDue by 25/04/2026.") == "2026-04-03 heading day"
    assert dated("2026-03-04.md", "Date: 03/04/2026") == "2026-03-04 heading day"


def test_a_stated_date_that_is_not_one_is_reported():
    document = read("a.md", "---\ndate: 2026-02-31\n---\nText")
    assert document.date is None
    assert "not understood" in document.warnings[0]
