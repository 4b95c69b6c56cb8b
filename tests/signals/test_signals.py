"""Taking signals in, by every route, and the alerts that follow."""

import io
import random
import sqlite3

import httpx
import openpyxl
import pytest

from becausal.reasoning.nudges.service import list_nudges
from becausal.reasoning.signals import service, sources
from becausal.reasoning.signals.episodes import episodes
from becausal.schema.errors import Conflict, Forbidden, InvalidInput
from becausal.schema.signals import Reading, Threshold
from becausal.workspace import audit
from tests.signals.making import business, csv_of, daily, on, readings, written
from tests.support import ADMIN, CONTRIBUTOR, READER, carry_out, cypher, token_for


def record(ws, values, first=0, unit=None, metric="error rate"):
    return service.record_signals(ws, CONTRIBUTOR, readings(metric, values, first, unit))


def counts(receipt):
    return receipt.metrics[0].model_dump(
        include={"added", "late", "repeated", "corrected", "missing"}, exclude_defaults=True
    )


def test_late_repeated_corrected_and_missing_values_are_each_handled(ws):
    assert counts(record(ws, [3.1, None, 3.3], unit="%")) == {"added": 2, "missing": 1}
    entries = cypher(ws, "MATCH (entry:AuditEntry) RETURN count(entry) AS count")
    assert counts(record(ws, [0.031], unit="fraction")) == {"repeated": 1}
    assert cypher(ws, "MATCH (entry:AuditEntry) RETURN count(entry) AS count") == entries
    assert counts(record(ws, [3.2, 3.9], 1, metric="Error_Rate")) == {"added": 1, "late": 1, "corrected": 1}

    assert service.get_series(ws, READER, "error rate") == daily([3.1, 3.2, 3.9])
    assert service.get_series(ws, READER, "error rate", on(1), on(2)) == daily([3.2], 1)
    [metric] = service.list_metrics(ws, READER)
    assert (metric.signal_count, metric.first_at, metric.latest_at, metric.latest_value) == (
        3,
        on(0),
        on(2),
        3.9,
    )
    assert cypher(ws, "MATCH (s:Signal {value: 3.9}) RETURN s.earlier_values AS was") == [{"was": [3.3]}]

    good = readings("orders", [1])
    for bad, message in (
        (Reading("error rate", on(9), 5, "kg"), "kept in %, not kg"),
        (Reading("x", on(900), 5), "still to come"),
    ):
        with pytest.raises(InvalidInput, match=message):
            service.record_signals(ws, CONTRIBUTOR, [*good, bad])
    assert service.list_metrics(ws, READER) == [metric]
    with pytest.raises(Forbidden):
        service.record_signals(ws, READER, good)


def test_an_alert_fires_once_an_episode_and_a_correction_withdraws_it(ws):
    record(ws, [3, 3, 3, 3, 3], unit="%")
    service.start_watch(ws, CONTRIBUTOR, "error rate", Threshold(above=4))

    fired = [len(record(ws, [value], day).alerts) for day, value in enumerate([4.2, 4.5, 3.9, 4.4], 5)]
    assert fired == [1, 0, 0, 0]
    [nudge] = list_nudges(ws, READER)
    assert nudge.title == "error rate went above 4% on 2026-01-10"
    assert nudge.message.startswith("The 5 values before this were all within")

    assert len(record(ws, [*[3] * 8, 43], 9).alerts) == 1
    assert record(ws, [3.4], 17).alerts == ()
    assert [(a.state, a.breaches) for a in service.list_alerts(ws, READER)] == [
        ("withdrawn", 1),
        ("ended", 3),
    ]
    assert {each.state for each in list_nudges(ws, READER)} == {"superseded"}
    with pytest.raises(Conflict, match="rests on it"):
        service.remove_metric(ws, ADMIN, "error rate")
    assert audit.verify(ws, ADMIN).intact


def test_the_alerts_do_not_depend_on_the_order_of_arrival(ws):
    draw = random.Random(4)
    series = daily([draw.choice([1, 1, 9]) for _ in range(60)])
    threshold = Threshold(above=4, in_a_row=2, calm_days=3)
    service.set_metric(ws, CONTRIBUTOR, "load")
    service.start_watch(ws, CONTRIBUTOR, "load", threshold, on(0))
    arriving = draw.sample(series, len(series))
    for start in range(0, 60, 5):
        service.record_signals(
            ws, CONTRIBUTOR, [Reading("load", *point) for point in arriving[start : start + 5]]
        )

    standing = [(a.fired_at, a.ended_at) for a in service.list_alerts(ws, READER) if a.state != "withdrawn"]
    assert standing[::-1] == [(e.fired_at, e.ended_at) for e in episodes(series, threshold)]
    assert len(standing) > 2


def test_files_of_any_shape_load_alike_through_the_command(ws, becausal, tmp_path, monkeypatch):
    monkeypatch.setattr("becausal.reasoning.signals.loading.MOST_SIGNALS_A_CALL", 80)
    wait, orders = business(-9), business(level=400)
    wide = written(tmp_path, csv_of(**{"Wait (min)": wait, "orders": orders}))
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["Metric", "Date", "Value", "Unit"], *(["wait", at.date(), v * 60, "s"] for at, v in wait)):
        book.active.append(row)
    book.save(data)
    (tmp_path / "long.xlsx").write_bytes(data.getvalue())

    assert [(m["metric"], m["unit"], m["added"]) for m in becausal.json("signals", "load", wide)] == [
        ("Wait", "min", 105),
        ("orders", None, 105),
    ]
    [again] = becausal.json("signals", "load", tmp_path / "long.xlsx")
    assert (again["repeated"], again["notes"]) == (105, ["Converted 105 from s to min."])
    bad = becausal("signals", "load", written(tmp_path, "date,new\n2026-01-01,1\n2026-01-02,2\n2026-01-03,x"))
    assert (bad.code, "cell B4" in bad.err) == (2, True)

    assert becausal.json("impact", "--metric", "wait", "--since", "16 March 2026")[0]["direction"] == "down"
    becausal.json("metrics", "set", "wait", "--better", "down")
    [watch] = becausal.json("metrics", "watch", "wait", "--below", "0")
    assert (
        "Alert: Wait went below 0 min"
        in becausal("signals", "record", "wait", "-1", "--at", "2026-04-20").out
    )
    becausal.json("signals", "observe", "wait", "The new rota began.", "--at", "2026-03-16")
    shown = becausal("metrics", "show", "wait", "--since", "2026-03-16").out
    assert all(
        part in shown
        for part in ("Wait: improved and stabilized", "The new rota began.", watch["id"], "open")
    )
    becausal.json("metrics", "unwatch", watch["id"])
    assert becausal.json("metrics", "alerts") == []
    assert becausal.json("metrics", "remove", "orders")[0]["signal_count"] == 105
    assert [metric["name"] for metric in becausal.json("metrics", "list")] == ["Wait"]
    assert becausal.json("audit", "verify")[0]["intact"]


def test_the_rest_hook_takes_json_from_a_contributor(ws, api):
    def post(role, **body):
        headers = {"Authorization": f"Bearer {token_for(ws, role)}"} if role else {}
        return httpx.post(f"{api}/signals?source=wms", headers=headers, **body)

    sent = [
        {"metric": "idle", "at": "2026-03-14T23:00:00+01:00", "value": "8%"},
        {"metric": "idle", "value": 7},
    ]
    assert [post(role, json=sent).status_code for role in (None, "reader")] == [401, 403]
    assert post("admin", content=b"{oops").status_code == 400
    assert post("contributor", json=sent).json()["metrics"][0]["added"] == 2
    stored = cypher(ws, "MATCH (s:Signal) RETURN s.at.hour AS hour, s.source AS source ORDER BY s.at")
    assert stored == [{"hour": 22, "source": "wms"}, {"hour": 9, "source": "wms"}]


def test_a_sql_source_runs_once_a_tick_and_shows_its_failure(ws, clock, becausal, tmp_path):
    with sqlite3.connect(tmp_path / "wms.db") as database:
        database.execute("CREATE TABLE days AS SELECT '2026-05-30' AS day, 1.234 AS cost, 498 AS orders")
    address = f"sqlite:///{tmp_path / 'wms.db'}"
    with pytest.raises(Forbidden):
        sources.add_source(ws, CONTRIBUTOR, "wms", address, "SELECT * FROM days")
    assert becausal("signals", "source", "add", "wms", address, "--query", "DELETE FROM days").code == 2
    becausal.json(
        "signals", "source", "add", "wms", address, "--query", "SELECT * FROM days", "--schedule", "@daily"
    )
    assert sources.start_due_syncs(ws) == []

    clock.advance(days=3)
    for run in [*sources.start_due_syncs(ws), *sources.start_due_syncs(ws)]:
        carry_out(ws, run).result_or_raise()
    assert cypher(ws, "MATCH (run:Run {kind: 'signals.sync'}) RETURN count(run) AS runs") == [{"runs": 1}]
    assert [each["repeated"] + each["added"] for each in becausal.json("signals", "source", "sync")] == [1, 1]
    assert [metric.latest_value for metric in service.list_metrics(ws, READER)] == [1.234, 498]

    with database:
        database.execute("DROP TABLE days")
    database.close()
    assert becausal("signals", "source", "sync", "wms").code == 1
    assert "no such table" in becausal.json("signals", "source", "list")[0]["error"]
    becausal.json("signals", "source", "remove", "wms")
    assert becausal.json("signals", "source", "list") == []
