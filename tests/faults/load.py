"""Callers who keep writing and reading through both APIs, and remember what was acknowledged."""

import base64
import itertools
import random
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from datetime import date, timedelta

from becausal.client import Client, Conflict, Unavailable

STORE = "mutation ($contents: [Base64!]!) { storeFiles(contents: $contents) }"
INGEST = 'mutation ($files: [StoredFile!]!) { ingest(source: "notes", files: $files) { id } }'
BUILD = 'mutation { buildModel(domain: "sales", outcomes: ["churn"]) { id } }'
RUN = "query ($id: ID!) { run(id: $id) { state result error } }"
APPROVE = "mutation ($name: String!) { approveModel(name: $name) { id } }"
ASK = 'mutation { ask(text: "What happens to churn if we raise prices?") { id } }'
DECIDE = "mutation ($decisions: [JSON!]!) { recordDecisions(decisions: $decisions) { status error } }"
MEASURE = "mutation ($signals: [SignalInput!]!) { recordSignals(signals: $signals) { __typename } }"
SEARCH = '{ search(text: "prices and churn") { __typename } }'

FILES_AT_ONCE, SIGNALS_AT_ONCE = 3, 5


class Load:
    def __init__(self, installation, seed):
        self._clients = [Client(url, installation.token, timeout=180) for url in installation.urls]
        self._chance = random.Random(seed)
        self._stop = threading.Event()
        self.acknowledged = defaultdict(list)
        self.retried = Counter()
        self.unexpected = []

    def call(self, operation, **variables):
        """As a careful caller does: the same request again, for as long as the error says to try again."""
        deadline = time.monotonic() + 600
        while True:
            try:
                [value] = self._chance.choice(self._clients).graphql(operation, **variables).values()
                return value
            except Unavailable as error:
                assert "try again" in str(error) and time.monotonic() < deadline, error
                self.retried["Neo4j" if "Neo4j" in str(error) else "other"] += 1
                time.sleep(0.3)

    def wait(self, run_id):
        while (run := self.call(RUN, id=run_id))["state"] in ("queued", "running"):
            time.sleep(0.5)
        return run

    @contextmanager
    def running(self):
        kinds = (self.ingest, self.remodel, self.ask, self.decide, self.measure)
        threads = [threading.Thread(target=self._repeat, args=(kind,), daemon=True) for kind in kinds]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stop.set()
        for thread in threads:
            thread.join()

    def _repeat(self, kind):
        for number in itertools.count(1):
            try:
                kind(number)
            except Exception as error:
                self.unexpected.append(f"{kind.__name__}: {error!r}")
            if self._stop.wait(self._chance.uniform(0.5, 3)):
                return

    def ingest(self, number):
        names = [f"{number}-{part}.md" for part in range(FILES_AT_ONCE)]
        texts = [f"# Region {name}\n\nHigher prices increased churn in region {name}." for name in names]
        hashes = self.call(STORE, contents=[base64.b64encode(text.encode()).decode() for text in texts])
        run = self.call(INGEST, files=[{"name": n, "hash": h} for n, h in zip(names, hashes, strict=True)])
        self.acknowledged["documents"] += names
        self.acknowledged["runs"].append(run["id"])
        self.wait(run["id"])

    def remodel(self, _):
        self.acknowledged["runs"].append(run_id := self.call(BUILD)["id"])
        version = self.wait(run_id)["result"]["version"]
        try:
            self.call(APPROVE, name=version)
        except Conflict as error:
            assert "active" in str(error), "only an approval whose reply was lost may conflict"
        self.acknowledged["approvals"].append(version)
        self._stop.wait(4)

    def ask(self, _):
        self.acknowledged["answers"].append(self.call(ASK)["id"])
        self.call(SEARCH)
        self._stop.wait(2)

    def decide(self, number):
        decision = {"id": f"case-{number}", "rationale": f"The customer of case {number} was at risk."}
        [receipt] = self.call(DECIDE, decisions=[decision])
        assert not receipt["error"], receipt
        self.acknowledged["decisions"].append(decision["id"])

    def measure(self, number):
        days = [date(2000, 1, 1) + timedelta(number * SIGNALS_AT_ONCE + n) for n in range(SIGNALS_AT_ONCE)]
        self.call(MEASURE, signals=[{"metric": "churn", "at": str(day), "value": number} for day in days])
        self.acknowledged["signals"] += days
