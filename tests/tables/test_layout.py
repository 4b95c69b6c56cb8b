import pytest

from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits
from tests.tables.reading import table

CLEAN = "region,net sales,units\nNorth,1234.5,3\nSüd,-20.25,4\n"
HEADER, ROWS = CLEAN.split("\n", 1)
SAVED = {
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "bom": CLEAN.encode("utf-8-sig"),
    "german": "region;net sales;units\nNorth;1.234,5;3\nSüd;-20,25;4",
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "title rows": "Sales report,,\nRegion\n,,\n" + CLEAN,
    "settings": "Exported:,2026-03-04\nOwner,Ann\n\n" + CLEAN,
    "comments": f"# made by hand, in March\n{HEADER}\n# checked\n{ROWS}",
    "two header rows": "Where,Figures,Figures\n" + CLEAN,
    "units row": f"{HEADER}\n,EUR,pcs\n{ROWS}",
    "empty rows": CLEAN.replace("\n", "\n,,\n  \n"),
    "repeated header": CLEAN.replace("Süd", f"{HEADER}\nSüd"),
    "total and source": CLEAN + "Total,1214.25,7\n\nSource: the ledger\n",
    "padding": "".join(f", {line.replace(',', ' , ')},\n" for line in CLEAN.splitlines()),
    "header spelling": f" REGION,Net_Sales (EUR),Units\n{ROWS}",
}


@pytest.mark.parametrize("wanted", [(), ("region", "net sales")])
@pytest.mark.parametrize("way", SAVED)
def test_a_table_as_people_save_it_reads_like_a_clean_one(way, wanted):
    read = table(SAVED[way], wanted)
    assert (read.texts("region"), read.numbers("net sales")) == (["North", "Süd"], [1234.5, -20.25])
    assert len(read.columns) == 3


def test_a_row_that_is_left_out_is_noted():
    assert table(CLEAN + "Total,1214.25,7").notes == (
        "t.csv, row 4 ('Total 1214.25 7') is not data and was left out",
    )


def test_rows_that_only_look_like_totals_or_comments_are_data():
    assert table("cause,effect,sign\n# of staff,cost,+\nprice,sales,\ntotal,tax,+").texts("cause") == [
        *("# of staff", "price", "total")
    ]
    assert len(table("kind,n\nTotal,3\nNew,1\nTotal,4")) == 3


def test_quoted_cells_keep_their_delimiters_and_lines():
    records = table('id,note\n1,"Late, again;\n""very"" late"\n2,a 5" pipe\n3,"Big" one').records()
    assert [record["note"] for record in records] == ['Late, again;\n"very" late', 'a 5" pipe', "Big one"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a,b\n1,2\n3,4,5\n6,7", "t.csv: row 3 has 3 cells and the header 2"),
        ('a,b\n1,"open\n2,x\n', "quote opened on line 2"),
        ('a,b\n1,"open\n2,"x"\n', "quote opened on line 2"),
        ("a,b\n", "a header but no rows"),
        ("1,2\n3,4", "no header row"),
        ("\n\n", "no rows"),
        ("b,c\n1,2", "no column 'a'; its columns are 'b', 'c'"),
        ("a,a\n1,2", "columns A and B are both named 'a'"),
        ("%PDF-1.7", "not a table"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(data, message):
    with pytest.raises(InvalidInput, match=message):
        table(data, ["a"])


@pytest.mark.parametrize("limit", ["rows", "cells"])
def test_a_table_over_a_limit_is_refused(limit):
    with pytest.raises(InvalidInput, match=f"BECAUSAL_MAX_{limit.upper()}"):
        table(CLEAN, limits=Limits(**{limit: 2}))
