from becausal.ingest import copies, service
from becausal.ingest.likeness import are_copies
from tests.support import ADMIN, REVIEWER

MEMO = (
    "Since the spring the carrier has missed one pickup in five at the northern depot. Late pickups caused "
    "a rise in refund requests, and the team spent most of April answering them. We propose to move the "
    "northern routes to a second carrier from July, and to review the figures again after the summer."
)
OTHER = (
    "The audit of the southern depot found the loading bay in good order, with two fire doors to be replaced."
)


def forwarded(text):
    return "FYI, see below. Worth a read before Monday.\n\n" + "\n".join(
        f"> {line}." for line in text.split(". ")
    )


def sources(ws):
    found = service.list_documents(ws, ADMIN, None, 0, 100)
    names = {document.id: document.name for document in found}
    return {document.name: names.get(document.independent_source) for document in found}


def test_a_forwarded_or_lightly_edited_text_is_a_copy():
    assert are_copies(MEMO, forwarded(MEMO))
    assert are_copies(MEMO, MEMO.upper().replace("JULY", "AUGUST"))


def test_a_digest_is_no_copy_of_a_memo_that_it_quotes():
    digest = MEMO + " ".join(f"Item {n} concerns depot {n * 7} and route {n * 3}." for n in range(40))
    assert not are_copies(MEMO, digest)
    assert not are_copies("", "")


def test_a_copied_memo_counts_once_whichever_came_in_first(ws, corpus):
    corpus.add({"2026-05-09-fwd.txt": forwarded(MEMO), "audit.txt": OTHER}, source="inbox", claims=False)
    corpus.add({"2026-05-02-memo.txt": MEMO}, claims=False)
    assert sources(ws) == {
        "2026-05-02-memo.txt": "2026-05-02-memo.txt",
        "2026-05-09-fwd.txt": "2026-05-02-memo.txt",
        "audit.txt": "audit.txt",
    }


def test_a_rewritten_document_leaves_its_group(ws, corpus):
    corpus.add({"a.txt": MEMO, "copy.txt": MEMO}, claims=False)
    corpus.add({"a.txt": OTHER}, claims=False)
    assert sources(ws) == {"a.txt": "a.txt", "copy.txt": "copy.txt"}


def test_a_summary_and_its_copies_add_no_source_until_the_mark_is_lifted(ws, corpus):
    corpus.add({"a.txt": MEMO, "copy.txt": forwarded(MEMO)}, claims=False)
    copies.mark_summary(ws, REVIEWER, "a.txt", True)
    corpus.add({"a.txt": MEMO + " Thanks."}, claims=False)
    assert sources(ws) == {"a.txt": None, "copy.txt": None}
    copies.mark_summary(ws, REVIEWER, "a.txt", False)
    assert set(sources(ws).values()) == {"a.txt"}
