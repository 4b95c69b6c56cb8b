"""Walks the audit ledger, rehashing each entry and each record that it sealed."""

from collections.abc import Iterator

from pydantic import ValidationError

from becausal.graph.database import Reads, Row
from becausal.graph.ledger import record_hash, salted_hash
from becausal.schema.audit import ENCODING, GENESIS, AuditEntry, AuditReport, Seal, digest_of_seals

_PAGE = 100
_MOST_PROBLEMS = 50


def verify(db: Reads, saved_head: str | None = None) -> AuditReport:
    """Check the chain as far as its present head; entries appended meanwhile are left for the next check."""
    head: Row = next(iter(db.read("audit/head")), {"sequence": 0, "hash": GENESIS})
    problems: list[str] = []
    last: Row = {"sequence": 0, "hash": GENESIS}
    count, saw_saved_head = 0, saved_head in (None, GENESIS)
    for row in _entries(db, until=head["sequence"]):
        if len(problems) < _MOST_PROBLEMS:
            problems += [*_link_problems(last, row["entry"]), *_entry_problems(row)]
        last, count = row["entry"], count + 1
        saw_saved_head |= last.get("hash") == saved_head
    if (last["sequence"], last.get("hash")) != (head["sequence"], head["hash"]):
        problems.append(f"The chain ends at entry {last['sequence']}, which is not its recorded head.")
    if not saw_saved_head:
        problems.append("The saved head is not in the chain: it was rewritten or cut, or is another store's.")
    return AuditReport(entries=count, head=head["hash"], problems=[*problems, *_stray_problems(db)])


def _entries(db: Reads, until: int) -> Iterator[Row]:
    after = 0
    while page := db.read("audit/entries_after", after=after, until=until, limit=_PAGE):
        yield from page
        after = page[-1]["entry"]["sequence"]


def _link_problems(last: Row, entry: Row) -> Iterator[str]:
    if entry["sequence"] != last["sequence"] + 1:
        yield f"Entries are missing between {last['sequence']} and {entry['sequence']}."
    elif entry.get("previous") != last.get("hash"):
        yield f"Entry {entry['sequence']} does not follow from the one before it."


def _entry_problems(row: Row) -> Iterator[str]:
    edited = f"Entry {row['entry']['sequence']} was edited or moved."
    try:
        entry = AuditEntry(**row["entry"])
        seals = [Seal(**record["seal"]) for record in row["records"]]
    except ValidationError:
        yield edited
        return
    if entry.encoding != ENCODING or entry.rehash() != entry.hash:
        yield edited
    if digest_of_seals(seals) != entry.seals:
        yield f"A record sealed by entry {entry.sequence} ({entry.action}) was removed, or its seal altered."
    for seal, record in zip(seals, row["records"], strict=True):
        if not _matches(seal, record):
            yield f"Record {seal.record}, sealed by entry {entry.sequence}, was edited."


def _matches(seal: Seal, record: Row) -> bool:
    erased = record["erased"] and all(words is None for words in record["words"])
    return record_hash(record) == seal.hash and (erased or salted_hash(record) == seal.salted_hash)


def _stray_problems(db: Reads) -> Iterator[str]:
    [strays] = db.read("audit/strays", limit=_MOST_PROBLEMS)
    if strays["outside"]:
        yield "There are entries outside the chain."
    for record in strays["unsealed"]:
        yield f"Record {record} is in no entry: it was added outside Becausal, or its entry was removed."
