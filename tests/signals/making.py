"""Series and tables for the tests."""

import datetime as dt
import random

from becausal.schema.signals import Reading

START = dt.datetime(2026, 1, 5, tzinfo=dt.UTC)


def on(day):
    return START + dt.timedelta(days=day)


def daily(values, first=0):
    return [(on(first + day), value) for day, value in enumerate(values)]


def readings(metric, values, first=0, unit=None):
    return [Reading(metric, at, value, unit) for at, value in daily(values, first)]


def business(step=0.0, *, slope=0.03, seed=1, before=70, after=35, level=50):
    """A trend, a strong weekly season and AR(1) noise with a deviation of 1; then a step."""
    draw, noise, values = random.Random(seed), 0.0, []
    for day in range(before + after):
        noise = 0.5 * noise + draw.gauss(0, 0.75**0.5)
        values.append(round(level + slope * day + 4 * (day % 7 > 4) + noise + step * (day >= before), 2))
    return daily(values)


def csv_of(**columns):
    rows = zip(*columns.values(), strict=True)
    lines = (f"{row[0][0]:%Y-%m-%d}," + ",".join(str(value) for _, value in row) for row in rows)
    return "\n".join([f"date,{','.join(columns)}", *lines])


def written(folder, text, name="values.csv"):
    (folder / name).write_text(text)
    return folder / name
