"""Runs every benchmark, one at a time, and writes one table with the method and the hardware.

    make bench DATA=FOLDER [ONLY="search scale"]

docs/figures.md says what FOLDER holds. A benchmark whose data is missing is listed as not run. It takes about
two hours on two cores, and the machine should be doing nothing else.
"""

import argparse
import ast
import gzip
import json
import os
import platform
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import psutil

HERE = Path(__file__).parent
BECAUSAL = Path(sys.executable).with_name("becausal")
EXTRAS = HERE.parent / ".venv-extras/bin/python"
REPORTS, QUESTIONS = "@beige-book/documents", "@business-questions/questions.jsonl"

# A word that begins with @ is a path in the data folder.
BENCHMARKS = {
    "status": ["status"],
    "readers": ["readers"],
    "ingest": ["ingest", REPORTS, "--files", "48"],
    "claims": ["claims", REPORTS],
    "variables": ["variables"],
    "search": ["search", "@scifact/queries.jsonl"],
    "graphs": ["graphs", "@bnlearn/graphs.jsonl"],
    "validation": ["validation"],
    "ask": ["ask", QUESTIONS],
    "precedent-quality": ["precedents", "quality", "@python-peps"],
    "precedent-scale": ["precedents", "scale", "@python-peps", "--size", "100000"],
    "policy-learning": ["policy_learning"],
    "research": ["research", REPORTS],
    "impact": ["impact"],
    "signals": ["signals"],
    "lineage": ["lineage"],
    "reader-learning": ["learning", "reader", "@business-claims/train.jsonl"],
    "ranking-learning": ["learning", "ranking", "@python-peps"],
    "scale": ["scale", REPORTS, QUESTIONS],
}
FILLED_FROM = {"search": "@scifact/corpus.jsonl.gz", "ask": REPORTS}
NEED_EXTRAS = {"graphs", "validation"}


def becausal(*arguments):
    subprocess.run([BECAUSAL, *arguments, "--json"], check=True, stdout=subprocess.DEVNULL)


def fill(name, data, scratch):
    """Two benchmarks measure a store that is already there."""
    if name == "search":
        with (
            gzip.open(data / FILLED_FROM[name][1:]) as lines,
            (scratch / "corpus.jsonl").open("w") as out,
        ):
            for paper in map(json.loads, lines):
                print(
                    json.dumps({"id": paper["doc_id"], "title": paper["title"], "text": paper["text"]}),
                    file=out,
                )
        becausal("ingest", scratch / "corpus.jsonl", "--no-claims")
    elif name == "ask":
        outcomes = {json.loads(line)["outcome"] for line in (data / QUESTIONS[1:]).read_text().splitlines()}
        becausal("ingest", data / REPORTS[1:])
        becausal("model", "build", "economy", *(f"--outcome={outcome}" for outcome in sorted(outcomes)))
        becausal("model", "approve", "economy")


def with_peer(folder):
    """It has to share our driver and embedder, so it gets a folder to itself, and not a whole environment."""
    uv = Path(sys.executable).with_name("uv")
    install = [uv, "pip", "install", "--quiet", "--no-deps", "--target", folder, "neo4j-graphrag"]
    subprocess.run(install, check=True)
    return str(folder)


@contextmanager
def throwaway_home():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BECAUSAL_HOME"] = f"{scratch}/home"
        try:
            yield Path(scratch)
        finally:
            becausal("down")


def run(name, data):
    """The verdict, and what the benchmark printed."""
    module, *words = BENCHMARKS[name]
    arguments = [data / word[1:] if word.startswith("@") else word for word in words]
    needed = [word[1:] for word in (*words, FILLED_FROM.get(name, "")) if word.startswith("@")]
    if missing := [path for path in needed if not (data / path).exists()]:
        return "not run", f"{missing[0]} is missing"
    python = EXTRAS if name in NEED_EXTRAS else sys.executable
    with throwaway_home() as scratch:
        fill(name, data, scratch)
        environment = os.environ | {"PYTHONPATH": with_peer(scratch / "peer")} if name == "search" else None
        command = [python, "-m", f"benchmarks.{module}", *arguments]
        done = subprocess.run(command, cwd=HERE.parent, env=environment, stdout=subprocess.PIPE, text=True)
    return "missed or failed" if done.returncode else "ran", done.stdout


def method(name):
    source = (HERE / f"{BENCHMARKS[name][0]}.py").read_text()
    return f"{ast.get_docstring(ast.parse(source)).splitlines()[0]} (`{BENCHMARKS[name][0]}.py`)"


def hardware():
    cpu = Path("/proc/cpuinfo")
    names = [line for line in cpu.read_text().splitlines() if "model name" in line] if cpu.exists() else []
    processor = names[0].partition(":")[2].strip() if names else platform.machine()
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{datetime.now(UTC):%Y-%m-%d}: {os.cpu_count()} cores of {processor}, {memory:.0f} GiB, {system}."


def cell(text):
    return "<br>".join(
        " ".join(line.split()).replace("|", "\\|") for line in text.splitlines() if line.strip()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("only", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--output", type=Path, default=Path("build/benchmarks.md"))
    given = parser.parse_args()
    if unknown := set(given.only) - set(BENCHMARKS):
        parser.error(f"no benchmark is called {unknown.pop()}")
    # A benchmark writes to the store that it is pointed at, and that must never be a real one.
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "REDIS_URL", "BECAUSAL_URL"))]:
        del os.environ[name]
    given.output.parent.mkdir(parents=True, exist_ok=True)
    lines = [hardware(), "", "| Benchmark | Method | Figures | Result |", "|---|---|---|---|"]
    for name in given.only or BENCHMARKS:
        try:
            verdict, printed = run(name, given.data.resolve())
        except (subprocess.CalledProcessError, OSError) as error:
            verdict, printed = "could not be set up", str(error)
        print(f"\n{name}: {verdict}\n{printed}", flush=True)
        lines.append(f"| {name} | {method(name)} | {cell(printed)} | {verdict} |")
        given.output.write_text("\n".join(lines) + "\n")
    print(f"The table is in {given.output}.")


if __name__ == "__main__":
    main()
