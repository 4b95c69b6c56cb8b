"""What loading signals costs beside a bare batched Cypher load of the same nodes.

    python benchmarks/signals.py [--signals 1000000]

It times the installed command on a CSV file, in a new home. The bare load starts from rows that are already
in memory, and checks nothing. The signals are dealt into rounds, and each round is timed both ways, so that
a busy spell on the machine slows both alike.
"""

import argparse
import datetime as dt
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import neo4j

from becausal import stack
from becausal.stack.home import Home

ROUNDS = 4
METRICS_A_ROUND = 25
WARM_UP = 20_000
BATCH = 10_000
START = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)
BECAUSAL = Path(sys.executable).with_name("becausal")
BARE = """MERGE (metric:BareMetric {id: $metric}) WITH metric
UNWIND $rows AS row
CREATE (:BareSignal {
  id: row.id, at: datetime({epochSeconds: row.at}), value: row.value, source: 'bare', received_at: datetime()
})-[:MEASURES]->(metric)"""


def becausal(*arguments):
    subprocess.run([BECAUSAL, *arguments, "--json"], check=True, stdout=subprocess.DEVNULL)


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def load_bare(driver, metrics):
    for name, rows in metrics.items():
        waiting = iter(rows)
        while batch := list(islice(waiting, BATCH)):
            driver.execute_query(BARE, metric=name, rows=batch)


def time_round(driver, file, count):
    draw = random.Random(file.stem)
    hours = [START + dt.timedelta(hours=hour) for hour in range(count // METRICS_A_ROUND)]
    names = [f"{file.stem} line {number}" for number in range(METRICS_A_ROUND)]
    values = [(at, name, round(draw.gauss(100, 10), 2)) for at in hours for name in names]
    file.write_text("time,metric,value\n" + "".join(f"{at:%Y-%m-%d %H:%M},{m},{v}\n" for at, m, v in values))
    rows = {name: [] for name in names}
    for at, name, value in values:
        rows[name].append({"id": f"{name} {at:%Y%m%dT%H%M%S}", "at": int(at.timestamp()), "value": value})
    return {"bare": seconds(load_bare, driver, rows), "command": seconds(becausal, "signals", "load", file)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--signals", type=int, default=1_000_000)
    count = parser.parse_args().signals
    with tempfile.TemporaryDirectory() as name:
        scratch, total = Path(name), Counter()
        os.environ["BECAUSAL_HOME"] = str(scratch / "home")
        try:
            becausal("up")
            store = stack.start_stores(Home.from_environment())
            sign_in = (store["NEO4J_USERNAME"], store["NEO4J_PASSWORD"])
            with neo4j.GraphDatabase.driver(store["NEO4J_URI"], auth=sign_in) as driver:
                for label in ("BareMetric", "BareSignal"):
                    driver.execute_query(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.id IS UNIQUE")
                time_round(driver, scratch / "warm-up.csv", WARM_UP)
                for number in range(ROUNDS):
                    total.update(time_round(driver, scratch / f"round {number}.csv", count // ROUNDS))
                again = seconds(becausal, "signals", "load", scratch / "round 0.csv") * ROUNDS
                [[stored]] = driver.execute_query("MATCH (n:Signal) RETURN count(n)").records
        finally:
            becausal("down")
    print(f"{stored - WARM_UP:,} signals: command {total['command']:.1f} s, bare {total['bare']:.1f} s")
    print(f"command over bare       {total['command'] / total['bare']:.2f}")
    print(f"second load over first  {again / total['command']:.2f}")


if __name__ == "__main__":
    main()
