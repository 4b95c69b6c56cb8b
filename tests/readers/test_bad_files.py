import functools
import struct
import zlib

import docx
import openpyxl
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from becausal.schema.documents import READABLE_SUFFIXES, ParsedDocument, ReadOptions
from becausal.schema.limits import Limits
from tests.readers.making import Pdf, refusal, repacked, results, saved

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
BLANKS = {"a.docx": docx.Document, "a.pptx": pptx.Presentation, "a.xlsx": openpyxl.Workbook}
PIECES = [
    *(
        "\n",
        "\n\n",
        "\r",
        "\f",
        " ",
        "\0",
        "# ",
        "---",
        "===",
        "1.2 Scope",
        "Date: ",
        "03/04/2026",
        "é",
        "😀",
    ),
    *(",", ";", '"', "1,5", "Total", "<h1>", "<table><tr><td>", "<td>", "</table>", "Subject: ", "> "),
]


@functools.cache
def blank(name):
    return saved(BLANKS[name]())


@pytest.mark.parametrize("suffix", sorted(READABLE_SUFFIXES))
def test_an_empty_or_binary_file_fails_by_name(suffix):
    assert "empty" in refusal(f"a{suffix}", b"")
    assert ";" in refusal(f"a{suffix}", bytes(range(256)) * 9)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b" \n\n", "no text"),
        ("a.txt", b"%PDF-1.7\n", "it is a PDF"),
        ("a.pdf", b"%PDF-1.7\n1 0 obj", "damaged"),
        ("a.pdf", b"<!DOCTYPE html><p>Sign in", "web page"),
        ("a.pdf", b"\x89PNG\r\n\x1a\n", "image"),
        ("a.docx", b"Plain words.", "not a Word document"),
        ("a.docx", b"PK\3\4cut short", "damaged"),
        ("a.docx", OLD_OFFICE, "old Office format"),
        ("a.xlsx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.exe", b"Plain words.", ".docx"),
    ],
)
def test_a_refusal_names_its_cause(name, data, cause):
    assert cause in refusal(name, data)


def test_a_workbook_under_another_name_is_told_apart():
    assert "rename it to end in .xlsx" in refusal("a.docx", blank("a.xlsx"))


def test_a_file_over_the_limit_is_refused():
    assert "BECAUSAL_MAX_FILE_MB" in refusal("a.txt", b"a" * (2**20 + 1), limits=Limits(file_mb=1))


@pytest.mark.parametrize("name", BLANKS)
def test_a_zip_bomb_is_refused(name):
    bomb = repacked(blank(name), {"padding.xml": b" " * 3_000_000})
    assert "BECAUSAL_MAX_UNPACKED_MB" in refusal(name, bomb, limits=Limits(unpacked_mb=2))


def test_a_zip_bomb_that_understates_its_size_is_refused():
    bomb = bytearray(repacked(blank("a.docx"), {"padding.xml": b" " * 3_000_000}))
    entry = bomb.rindex(b"PK\1\2")
    struct.pack_into("<I", bomb, entry + 16, zlib.crc32(b" " * 11))
    struct.pack_into("<I", bomb, entry + 24, 10)
    assert "more than it states" in refusal("a.docx", bytes(bomb), limits=Limits(unpacked_mb=2))


def test_a_pdf_bomb_is_refused():
    stream = b"\n9 0 obj <</Filter/FlateDecode>> stream\n" + zlib.compress(b" " * 3_000_000)
    data = Pdf().lines("Prices rose.").data() + stream
    assert "BECAUSAL_MAX_UNPACKED_MB" in refusal("a.pdf", data, limits=Limits(unpacked_mb=2))


@pytest.mark.parametrize("name", BLANKS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_entities_are_refused(name, encoding):
    xml = '<!DOCTYPE a [<!ENTITY laugh "ha">]><a>&laugh;</a>'.encode(encoding)
    assert "XML entities" in refusal(name, repacked(blank(name), {"docProps/core.xml": xml}))


@pytest.mark.parametrize("option", [{"decimal": ";"}, {"encoding": "klingon"}, {"encoding": "zlib"}])
def test_an_option_that_means_nothing_is_refused(option):
    with pytest.raises(ValidationError):
        ReadOptions(**option)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_sound_document_or_a_known_cause(text):
    for suffix in ("md", "rst", "txt", "html", "csv", "eml", "jsonl"):
        for result in results(f"a.{suffix}", text):
            if isinstance(result, ParsedDocument):
                assert "\0" not in result.text + result.title
                assert all(0 <= s.start <= s.end <= len(result.text) for s in result.sections + result.pages)
            else:
                assert "damaged" not in result.error
