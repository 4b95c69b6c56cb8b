"""What ingest costs beside its models alone, what claim reading adds, and what a second ingest costs.

    python benchmarks/ingest.py FOLDER [--files N]

It runs the installed command, as a user would, in a new home. The files are dealt into rounds, and each
round is timed in every way in turn, so that a busy spell on the machine slows all the ways alike.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from becausal.ingest.claims.keyless import load_reader
from becausal.ingest.passages import split_passages
from becausal.ingest.readers import read_file
from becausal.language.embedder import load_embedder
from becausal.schema.documents import ParsedDocument, Passage, ReadOptions
from becausal.schema.limits import Limits
from becausal.schema.retrieval import RetrievalSettings

ROUNDS = 2
WARM_UP_FILES = 8
BECAUSAL = Path(sys.executable).with_name("becausal")


def becausal(*arguments: str | Path) -> None:
    subprocess.run([BECAUSAL, *arguments, "--json"], check=True, stdout=subprocess.DEVNULL)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def passages_of(files: list[Path]) -> list[Passage]:
    records = (r for file in files for r in read_file(file.name, file.read_bytes(), ReadOptions(), Limits()))
    return [passage for r in records if isinstance(r, ParsedDocument) for passage in split_passages(r)]


def copied(files: list[Path], folder: Path) -> Path:
    folder.mkdir(parents=True)
    for file in files:
        shutil.copy(file, folder)
    return folder


def time_round(files: list[Path], scratch: Path) -> dict[str, float]:
    passages, embedder = passages_of(files), load_embedder(RetrievalSettings().embedder)
    return {
        "embedding": seconds(embedder.embed_passages, [passage.indexed_text for passage in passages]),
        "reading": seconds(load_reader().read, [passage.text for passage in passages]),
        "ingest": seconds(becausal, "ingest", copied(files, scratch / "with claims")),
        "ingest --no-claims": seconds(becausal, "ingest", copied(files, scratch / "without"), "--no-claims"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, help="use only this many")
    given = parser.parse_args()
    files = sorted(file for file in given.folder.iterdir() if file.is_file())[: given.files]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["BECAUSAL_HOME"] = str(scratch / "home")
        try:
            time_round(files[:WARM_UP_FILES], scratch / "warm-up")
            timed, total = files[WARM_UP_FILES:], Counter[str]()
            for number in range(ROUNDS):
                total.update(time_round(timed[number::ROUNDS], scratch / str(number)))
            again = seconds(becausal, "ingest", *(scratch / str(n) / "with claims" for n in range(ROUNDS)))
        finally:
            becausal("down")
    print(f"{len(timed)} files:", ", ".join(f"{way} {spent:.1f} s" for way, spent in total.items()))
    print(f"speed beside the models alone  {(total['embedding'] + total['reading']) / total['ingest']:.2f}")
    print(f"the same, with --no-claims     {total['embedding'] / total['ingest --no-claims']:.2f}")
    print(f"time with claims over without  {total['ingest'] / total['ingest --no-claims']:.2f}")
    print(f"second ingest over first       {again / total['ingest']:.3f}")


if __name__ == "__main__":
    main()
