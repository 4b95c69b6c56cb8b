"""The XML parts of an Office file, and what its properties say about it."""

import io
import zipfile
from typing import Any, Self

from lxml import etree

from becausal.ingest.decoding.archives import checked_archive
from becausal.ingest.readers.draft import Draft, File
from becausal.ingest.readers.front_matter import describe
from becausal.ingest.readers.metadata import meaningful_title
from becausal.schema.documents import DateOrigin


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    @classmethod
    def checked(cls, file: File) -> Self:
        return cls(checked_archive(file.data, file.limits))

    @classmethod
    def trusted(cls, data: bytes) -> Self:
        """For an archive that has been checked already."""
        return cls(zipfile.ZipFile(io.BytesIO(data)))

    def part(self, name: str) -> Any:
        """An absent part reads as an empty one."""
        if name not in self._archive.namelist():
            return etree.Element("absent")
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        return etree.fromstring(self._archive.read(name), parser)

    def main_part(self) -> Any:
        targets = [
            r.get("Target") for r in self.part("_rels/.rels") if r.get("Type", "").endswith("/officeDocument")
        ]
        return self.part(targets[0].lstrip("/") if targets else "")

    def describe(self, draft: Draft) -> None:
        core = self.part("docProps/core.xml")
        draft.title = draft.title or meaningful_title(core.findtext("{*}title"))
        describe(draft, {"type": core.findtext("{*}category", "")}, DateOrigin.METADATA)
        # A file's creation date is handed down from its template, so only the last save says anything.
        saved = core.findtext("{*}modified") or core.findtext("{*}created")
        if saved:
            draft.dates[DateOrigin.METADATA] = saved
