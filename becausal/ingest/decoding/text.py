"""Bytes to text. The file's own evidence comes first, so one --encoding suits a folder of mixed files."""

import codecs
import re

import charset_normalizer

from becausal.ingest.decoding.faults import Unreadable

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 200_000
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_HIGH_RUN = re.compile(rb"[\x81-\x84\x86-\x90\x98-\x9f\xa1-\xff]+")
_SIGN_IN_WORD = re.compile(r"[A-Za-z][\x81\x8d\x8f\x90\x9d¡¢¤¥¦¨¬¯±³¸¹¼½¾¿ƒ„†‡ˆ‰‚˜][a-z]")
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def decode_text(data: bytes, chosen: str | None = None, declared: str | None = None) -> str:
    """The text of a file, with newlines normalised and no byte-order mark."""
    text = _decode(data, chosen, declared).lstrip("\ufeff")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(3, len(sample) // 20) or (sample and not sample.strip("\0")):
        raise Unreadable("it holds binary data, not text; check that its extension is right")
    return storable(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))


def storable(text: str) -> str:
    """Replace what the graph refuses, one character for one, so that offsets hold."""
    text = text.replace("\0", " ")
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark, or else by a zero in every other byte."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2], data[1:2000:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if len(zeros) > 1 and zeros.count(0) > 0.6 * len(zeros) and letters.count(0) < 0.1 * len(letters):
            return encoding
    return None


def _decode(data: bytes, chosen: str | None, declared: str | None) -> str:
    if wide := wide_encoding(data):
        return data.decode(wide, "replace")
    # The ISO 2022 encodings use only ASCII bytes, so they would pass for UTF-8.
    shifted = "2022" in (chosen or declared or "")
    if not shifted and (text := _strictly(data, "utf-8")) is not None:
        return text
    if chosen:
        if (text := _strictly(data, chosen)) is None:
            raise Unreadable(f"it is not written in {chosen}; give another --encoding")
        return text
    if declared and (text := _strictly(data, declared)) is not None:
        return text
    return _western(data)


def _strictly(data: bytes, encoding: str) -> str | None:
    try:
        # What is labelled Latin-1 or ASCII is Windows-1252 in practice, and browsers read it so.
        western = codecs.lookup(encoding).name in ("iso8859-1", "ascii", "cp1252")
        return _windows(data) if western else data.decode(encoding)
    except (LookupError, ValueError):
        return None


def _windows(data: bytes) -> str:
    return data.decode("cp1252", "surrogateescape").translate(_STRAY_BYTES)


def _western(data: bytes) -> str:
    """Windows-1252, or UTF-8 with some of it pasted in. Any other encoding would be a guess."""
    mixed = data.decode("utf-8", "surrogateescape")
    strays = sum(1 for _ in _SURROGATE.finditer(mixed))
    if len(data) - len(mixed) >= strays:
        return mixed.translate(_STRAY_BYTES)
    text = _windows(data)
    runs = [len(run) for run in _HIGH_RUN.findall(data[:_SAMPLE])]
    another_script = sum(run for run in runs if run >= 4) > 0.4 * sum(runs)
    another_table = len(_SIGN_IN_WORD.findall(text[:_SAMPLE])) > 0.1 * len(runs)
    if (another_script or another_table) and b"\0" not in data[:_SAMPLE]:
        guess = charset_normalizer.from_bytes(data[:_SAMPLE]).best()
        hint = f" (perhaps --encoding {guess.encoding})" if guess else ""
        raise Unreadable(f"it is not UTF-8, UTF-16 or Windows-1252 text; give --encoding NAME{hint}")
    return text
