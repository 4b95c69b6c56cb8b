"""A PDF's pages are compressed too, and PDFium would unpack a bomb whole before saying a word."""

import re
import zlib

from becausal.ingest.decoding.faults import MEGABYTE, over_limit
from becausal.schema.limits import Limits

_DEFLATED = re.compile(rb"stream\r?\n(?=[\x48\x58\x68\x78])")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_PIECE = 4096


def require_fair_streams(data: bytes, limits: Limits) -> None:
    """Pictures are left out of the count: they are large by nature, and reading text never unpacks them."""
    room = limits.unpacked_mb * MEGABYTE
    position = 0
    while match := _DEFLATED.search(data, position):
        described = data[max(position, match.start() - 600) : match.start()].rpartition(b" obj")[2]
        position = match.end()
        if not _PICTURE.search(described):
            size, position = _inflated(data, position, room)
            room -= size
        if room < 0:
            raise over_limit("its unpacked size", limits, "unpacked_mb")


def _inflated(data: bytes, start: int, room: int) -> tuple[int, int]:
    """A stream's size, counted no further than `room`, and where the count stopped."""
    stream, size = zlib.decompressobj(), 0
    while start < len(data) and size <= room:
        try:
            size += len(stream.decompress(data[start : start + _PIECE]))
        except zlib.error:
            break
        if stream.eof:
            return size, min(len(data), start + _PIECE) - len(stream.unused_data)
        start += _PIECE
    return size, start
