"""What reading claims adds to an ingest. Run `python -m benchmarks.claims FOLDER`.

Reading is compared with parsing and embedding the same files. Both leave out the writes to the graph.
"""

import sys
import time
from pathlib import Path

from becausal.ingest.claims.keyless import load_reader
from becausal.ingest.passages import split_passages
from becausal.ingest.readers import read_file
from becausal.language.embedder import load_embedder
from becausal.schema.documents import ParsedDocument, Passage, ReadOptions
from becausal.schema.limits import Limits
from becausal.schema.retrieval import RetrievalSettings


def passages_of(folder: Path) -> list[Passage]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    read = (
        found for path in files for found in read_file(path.name, path.read_bytes(), ReadOptions(), Limits())
    )
    return [
        passage for found in read if isinstance(found, ParsedDocument) for passage in split_passages(found)
    ]


def main(folder: Path) -> None:
    embedder, reader = load_embedder(RetrievalSettings().embedder), load_reader()
    embedder.embed_passages(["Load the model."])
    reader.read(["Load the model."])
    start = time.process_time()
    passages = passages_of(folder)
    embedder.embed_passages([passage.indexed_text for passage in passages])
    indexed = time.process_time()
    claims = sum(len(reading.claims) for reading in reader.read([passage.text for passage in passages]))
    ratio = (time.process_time() - start) / (indexed - start)
    print(f"{len(passages)} passages, {claims} claims: {ratio:.1f} times the processor time without claims")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
