"""A file's format: what its name says, checked against its first bytes."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from becausal.ingest.decoding.faults import Unreadable
from becausal.schema.documents import FORMAT_OF_SUFFIX

_KINDS = {"pdf": "a PDF", "docx": "a Word document", "pptx": "a PowerPoint deck", "xlsx": "an Excel workbook"}
_OFFICE_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_IMAGE = "it is an image; save it as a PDF, which the ocr extra can read"
_ARCHIVE = "it is an archive; unpack it first"
_FOREIGN = {
    b"\x89PNG\r\n": _IMAGE,
    b"\xff\xd8\xff": _IMAGE,
    b"GIF89a": _IMAGE,
    b"II*\0": _IMAGE,
    b"MM\0*": _IMAGE,
    b"\x1f\x8b\x08": _ARCHIVE,
    b"7z\xbc\xaf": _ARCHIVE,
    b"Rar!\x1a": _ARCHIVE,
    b"{\\rtf": "it is Rich Text; save it as .docx",
    b"\0\5\x16\7": "it is the shadow that macOS writes beside a file; give the file itself",
    b"version https://git-lfs": "it is a Git LFS pointer; fetch the real file with `git lfs pull`",
}
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.I)


def format_of(name: str, data: bytes) -> str:
    """The format that the name claims, if the bytes agree."""
    suffix = PurePosixPath(name.strip()).suffix.lower()
    claimed, found = FORMAT_OF_SUFFIX.get(suffix), binary_format(data)
    if found and suffix and found != claimed:
        raise Unreadable(
            f"it is {_KINDS[found]}, although its name ends in {suffix}; rename it to end in .{found}"
        )
    if found:
        return found
    if claimed is None:
        raise Unreadable(f"its kind of file is not read; save it as one of {' '.join(FORMAT_OF_SUFFIX)}")
    if claimed == "pdf" and b"%PDF-" in data[:1024]:
        return claimed
    if claimed in (*_KINDS, "csv", "jsonl") and is_web_page(data):
        raise Unreadable(
            f"it is a web page, although its name ends in {suffix}; download it again, or rename it .html"
        )
    if claimed in _KINDS:
        raise Unreadable(
            f"it is not {_KINDS[claimed]}, although its name ends in {suffix}; correct the extension"
        )
    return claimed


def is_web_page(data: bytes) -> bool:
    return _WEB_PAGE.match(data[:1024]) is not None


def binary_format(data: bytes) -> str | None:
    """One of our binary formats, or None for what may be text. Other known formats are refused."""
    if re.match(rb"%PDF-\d", data):
        return "pdf"
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _office_format(data)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable("it is encrypted; save a copy without the password")
        raise Unreadable("it is in an old Office format; save it as .docx, .pptx, .xlsx or .eml")
    for start, cause in _FOREIGN.items():
        if data.startswith(start):
            raise Unreadable(cause)
    return None


def _office_format(data: bytes) -> str:
    folders = {name.partition("/")[0] for name in zipfile.ZipFile(io.BytesIO(data)).namelist()}
    for folder, kind in _OFFICE_FOLDERS.items():
        if folder in folders and "[Content_Types].xml" in folders:
            return kind
    if "content.xml" in folders:
        raise Unreadable("it is an OpenDocument file; save it as .docx, .pptx or .xlsx")
    raise Unreadable(_ARCHIVE)
