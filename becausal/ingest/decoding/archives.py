"""Office files are zip archives of XML. Each is checked here before any parser is given it."""

import copy
import io
import zipfile

from becausal.ingest.decoding.faults import MEGABYTE, Unreadable, over_limit
from becausal.schema.limits import Limits

_MOST_PARTS = 50_000
_ENTITY = b"<!ENTITY"


def checked_archive(data: bytes, limits: Limits) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    size = sum(part.file_size for part in parts)
    if size > limits.unpacked_mb * MEGABYTE:
        raise over_limit(f"its unpacked size, {size / MEGABYTE:,.0f} MB,", limits, "unpacked_mb")
    if len(parts) > _MOST_PARTS:
        raise Unreadable(f"it holds more than {_MOST_PARTS:,} parts; split the file")
    for part in parts:
        _check_part(archive, part)
    return archive


def _check_part(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    if part.flag_bits & 1:
        raise Unreadable("it is encrypted; save a copy without the password")
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("it is packed in a way that Office does not use; save it again from Office")
    # The stated size may be a lie. Asking for one byte more exposes it, without unpacking the rest.
    probe = copy.copy(part)
    probe.file_size += 1
    size, tail = 0, b""
    with archive.open(probe) as stream:
        while chunk := stream.read(MEGABYTE):
            size += len(chunk)
            tail = tail[-len(_ENTITY) :] + chunk.replace(b"\0", b"")
            if _ENTITY in tail and part.filename.lower().endswith((".xml", ".rels")):
                raise Unreadable(
                    "it declares XML entities, which Office never writes; save it again from Office"
                )
    if size > part.file_size:
        raise Unreadable("it unpacks to more than it states; save it again from Office")
