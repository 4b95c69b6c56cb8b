import pytest

from becausal.ingest.tables.series import read_readings
from becausal.schema.errors import InvalidInput
from tests.tables.reading import table


@pytest.mark.parametrize(
    "data",
    [
        "Date,Metric,Value\n2026-02-01,churn,4\n2026-01-01,churn,3\n2026-01-01,sales,10\n2026-02-01,sales,",
        "note,as of,churn,sales\nfine,2026-01-01,3,10\n,2026-02-01,4,n/a",
        "Monthly figures\nKPI,Jan 2026,Feb 2026\nchurn,3,4\nsales,10,",
    ],
)
def test_every_shape_gives_the_same_series(data):
    series = {}
    for name, at, value, _ in sorted(read_readings(table(data)), key=lambda reading: reading.at):
        if value is not None:
            series.setdefault(name, []).append((f"{at:%Y-%m-%d}", value))
    assert series == {"churn": [("2026-01-01", 3), ("2026-02-01", 4)], "sales": [("2026-01-01", 10)]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("date,churn\n2026-01-01,3\n2026-01-01,4", "cell B3 is a second, different value of 'churn'"),
        ("date,churn\n2026-01-01,3\n,4", "cell B3 has a value but no date"),
        ("date,churn\n2026-01-01,3\n2026-02-01,4\n2026-03-01,fiv", "cell B4: 'fiv' is not a number"),
        ("region,churn\nNorth,3", "no column of dates"),
    ],
)
def test_a_value_is_never_dropped_or_overwritten_silently(data, message):
    with pytest.raises(InvalidInput, match=message):
        read_readings(table(data))


def test_metrics_that_share_a_column_keep_their_own_units():
    data = "date,metric,value,unit\n2026-01-01,errors,3.1%,\n2026-01-01,cost,$420,\n2026-01-01,wait,9,min"
    found = [(name, value, unit) for name, _, value, unit in read_readings(table(data))]
    assert found == [("errors", 3.1, "%"), ("cost", 420, "$"), ("wait", 9, "min")]
