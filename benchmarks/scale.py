"""The whole stack at a usual size and at ten times it, then under twenty clients and during an ingest.

    python benchmarks/scale.py DOCUMENTS QUESTIONS.jsonl [--minutes 5]

Each question is a line such as {"text": "...", "outcome": "..."}. A tenth of DOCUMENTS is the usual size,
with eight decisions made from each one's sentences. It starts a throwaway home with the search cache off,
and calls it over HTTP. Each time is divided by that of fixed arithmetic done between the calls, so a busy
spell at one size is not taken for growth. Exits 1 if a target is missed.
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from becausal import stack
from becausal.client import BecausalError, Client
from becausal.language.weights import IDLE_SECONDS
from becausal.stack.home import Home
from becausal.stack.status import status

BECAUSAL = Path(sys.executable).with_name("becausal")
QUERIES = {
    "search": "query ($text: String!) { search(text: $text) { bundles { evidence { quote } } } }",
    "ask": "mutation ($text: String!) { ask(text: $text) { id } }",
    "precedents": "query ($text: String!) { precedents(request: {text: $text}) { precedents { id } } }",
    "lineage": "query ($text: ID!) { lineage(id: $text) { nodes { id } } }",
}
CLIENTS, DECISIONS_A_DOCUMENT = 20, 8


def becausal(*arguments):
    done = subprocess.run([BECAUSAL, *arguments, "--json"], check=True, stdout=subprocess.PIPE, text=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def timed(work, *arguments, **named):
    began = time.perf_counter()
    result = work(*arguments, **named)
    return time.perf_counter() - began, result


def yardstick():
    return timed(lambda: sum(number * number for number in range(300_000)))[0]


def p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def _resident(process):
    """A library that two processes share counts half for each, where the system can tell."""
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss)


class Bench:
    def __init__(self, scratch, questions):
        self.scratch, self.home = scratch, Home.from_environment()
        self.texts = [question["text"] for question in questions]
        self.scope = [
            word for name in sorted({q["outcome"] for q in questions}) for word in ("--outcome", name)
        ]
        self.server = stack.start(self.home)
        self.client = Client(self.server.url, self.server.token)
        self.answers = []

    def processes(self):
        return {one.name: psutil.Process(one.pid) for one in status(self.home).services if one.pid}

    def gigabytes(self):
        return {name: _resident(process) / 1e9 for name, process in self.processes().items()}

    def cpu_seconds(self, *arguments):
        """That all four services spend on a command."""

        def spent():
            return sum(sum(process.cpu_times()[:2]) for process in self.processes().values())

        before, lines = spent(), becausal(*arguments)
        return spent() - before, lines

    def folder(self, name, files):
        (self.scratch / name).mkdir()
        for file in files:
            shutil.copy(file, self.scratch / name)
        return self.scratch / name

    def grow(self, name, files):
        """Returns CPU seconds for each passage."""
        seconds, added = self.cpu_seconds("ingest", self.folder(name, files))
        decisions = [
            {"id": f"{file.name} {number}", "rationale": text[:400]}
            for file in files
            for number, text in enumerate(
                sorted(file.read_text().split(". "), key=len)[-DECISIONS_A_DOCUMENT:]
            )
            if text.strip()
        ]
        (self.scratch / "decisions.jsonl").write_text("".join(json.dumps(one) + "\n" for one in decisions))
        becausal("decision", "import", self.scratch / "decisions.jsonl")
        passages = sum(document["passages"] for document in added)
        print(f"{name}: {len(files)} more documents, {passages:,} passages, {len(decisions):,} decisions")
        return seconds / passages

    def call(self, kind, text, client=None):
        return timed((client or self.client).graphql, QUERIES[kind], text=text)

    def measure(self, domain):
        builds = [self.cpu_seconds("model", "build", domain, *self.scope) for _ in range(2)]
        becausal("model", "approve", builds[-1][1][0]["version"])
        figures = {"build": min(seconds for seconds, _ in builds)}
        self.answers = [self.call("ask", text)[1]["ask"]["id"] for text in self.texts]
        for kind in QUERIES:
            inputs = self.answers if kind == "lineage" else self.texts
            for text in inputs * 3 if kind != "ask" else ():
                self.call(kind, text)  # The database compiles its hot paths while it runs.
            times, sticks = zip(*((self.call(kind, text)[0], yardstick()) for text in inputs), strict=True)
            figures[kind] = statistics.median(times) / statistics.median(sticks)
            print(f"  {kind:11} median {1000 * statistics.median(times):6.0f} ms")
        return figures

    def crowd(self, seconds):
        """Returns how many calls were made, and their errors."""
        until = time.monotonic() + seconds

        def visit(number):
            client, calls, errors = Client(self.server.url, self.server.token), 0, []
            for turn in itertools.takewhile(lambda _: time.monotonic() < until, itertools.count(number)):
                kind = list(QUERIES)[turn % len(QUERIES)]
                inputs = self.answers if kind == "lineage" else self.texts
                try:
                    self.call(kind, inputs[turn % len(inputs)], client)
                except BecausalError as error:
                    errors.append(f"{kind}: {error}")
                calls += 1
            return calls, errors

        with ThreadPoolExecutor(CLIENTS) as pool:
            visits = list(pool.map(visit, range(CLIENTS)))
        return sum(calls for calls, _ in visits), [error for _, errors in visits for error in errors]

    def slowdown(self, files):
        """The p95 of a search during an ingest, over its p95 just before and after."""
        texts = itertools.cycle(self.texts)

        def quiet():
            return [self.call("search", next(texts))[0] for _ in range(100)]

        before, during = quiet(), []
        ingest = threading.Thread(target=becausal, args=("ingest", self.folder("again", files)))
        ingest.start()
        while ingest.is_alive():
            during.append(self.call("search", next(texts))[0])
            time.sleep(0.05)
        return p95(during) / p95(before + quiet())


def run(bench, files, minutes):
    """Each figure, with the most that it may be."""
    yield "idle memory at the start, GB", sum(bench.gigabytes().values()), 4
    tenth = files[::10]
    bench.grow("warm-up", tenth[:2])
    first = bench.grow("usual", tenth[2:])
    usual, memory = bench.measure("scale"), bench.gigabytes()
    later = bench.grow("ten times", [file for file in files if file not in tenth])
    larger, grown = bench.measure("scale"), bench.gigabytes()
    yield "ingest, CPU for each passage: ten times over usual", later / first, 1.25
    yield "build, CPU: ten times over usual", larger["build"] / usual["build"], 10
    for kind in QUERIES:
        yield f"{kind}: ten times over usual", larger[kind] / usual[kind], 2
    for name in ("api", "worker"):
        yield f"{name} memory: ten times over usual", grown[name] / memory[name], 1.25
    print(f"memory with every model loaded: {sum(grown.values()):.2f} GB")
    yield "search p95: during an ingest over quiet", bench.slowdown(tenth), 3
    calls, errors = bench.crowd(60 * minutes)
    print(*set(errors), sep="\n")
    yield f"errors in {calls:,} calls by {CLIENTS} clients in {minutes:g} minutes", len(errors), 0
    time.sleep(1.2 * IDLE_SECONDS)
    idle = bench.gigabytes()
    print("idle:", *(f"{name} {size:.2f}" for name, size in idle.items()))
    yield "idle memory after all that, GB", sum(idle.values()), 4


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--minutes", type=float, default=5)
    given = parser.parse_args()
    questions = [json.loads(line) for line in given.questions.read_text().splitlines()]
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(BECAUSAL_HOME=f"{scratch}/home", BECAUSAL_SEARCH_CACHE_SECONDS="0")
        try:
            bench = Bench(Path(scratch), questions)
            for name, figure, most in run(bench, sorted(given.documents.iterdir()), given.minutes):
                print(f"{name:56} {figure:6.2f}   at most {most}", flush=True)
                missed |= figure > most
        finally:
            stack.stop(Home.from_environment())
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
