"""E-mail: the message, then what it quotes or forwards, then its attachments, each as a section."""

import email.policy
import email.utils
import mimetypes
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.message import EmailMessage
from email.parser import BytesParser
from itertools import groupby
from typing import cast

from becausal.ingest.decoding.faults import Unreadable, damage_explained, excerpt, require_fair_size
from becausal.ingest.decoding.signatures import format_of
from becausal.ingest.decoding.text import decode_text, storable, wide_encoding
from becausal.ingest.readers.draft import Composer, Draft, File, Heading, one_line
from becausal.ingest.readers.html import html_draft
from becausal.schema.documents import DateOrigin

Reader = Callable[[str, File], Draft]
_SHOWN = ("From", "To", "Cc", "Date", "Subject")
_DEEPEST = 3
_LONGEST_HEADER = 4000
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.M)
_EARLIER = re.compile(
    r"^(?:(?P<forwarded>-{2,12} ?Forwarded message ?-{2,12}|Begin forwarded message:)(?:\n{1,3}From: .*)?"
    r"|-{2,12} ?Original Message ?-{2,12}(?:\n{1,3}From: .*)?"
    r"|(?:On|Am|Le|El) .{5,200}?\n?.{0,100}?(?:wrote|schrieb.{0,80}|a écrit ?|escribió): *$"
    r"|From: .{1,200}\n{1,2}(?:Sent|Date): )",
    re.M | re.I,
)


class _ShortHeaders(email.policy.EmailPolicy):
    """The standard parser takes quadratic time over a header."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_LONGEST_HEADER]


def read_mail(file: File, read: Reader) -> Draft:
    data = decode_text(file.data).encode() if wide_encoding(file.data) else file.data
    parser = BytesParser(policy=_ShortHeaders())
    message = cast(EmailMessage, parser.parsebytes(data.removeprefix(b"\xef\xbb\xbf").lstrip()))
    headers = {name: text for name in _SHOWN if (text := _header(message, name))}
    if not headers:
        raise Unreadable("it has no From, Date or Subject, so it is no e-mail; correct the extension")
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise Unreadable("it is encrypted; save a decrypted copy from your mail program")
    composer = Composer()
    composer.lines(f"{name}: {text}" for name, text in headers.items())
    parts = list(_parts(message))
    for part in parts:
        if _is_body(part):
            composer.include(_body(part, file), below=0)
    warnings = _attach([part for part in parts if not _is_body(part)], composer, file, read)
    draft = composer.draft()
    draft.title, draft.warnings = headers.get("Subject", ""), warnings
    if "Date" in headers:
        sent = email.utils.parsedate(headers["Date"])
        draft.dates[DateOrigin.RECORD] = "{}-{:02}-{:02}".format(*sent[:3]) if sent else headers["Date"]
    return draft


def _header(message: EmailMessage, name: str) -> str:
    """Read as free text: the parser of addresses gives up on many that real mail carries."""
    raw = next((str(value) for key, value in message.raw_items() if key.lower() == name.lower()), "")
    written = decode_text(raw.encode("utf-8", "surrogateescape"), declared="cp1252")
    return one_line(storable(str(email.policy.default.header_factory("Subject", one_line(written)))))


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """Its leaves in order, with only one of several alternatives."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = cast(list[EmailMessage], part.get_payload())
    if part.get_content_subtype() == "alternative" and children:
        # HTML keeps paragraphs and tables that the plain copy wraps and flattens.
        rich = [c for c in children if c.get_content_type() == "text/html" or c.is_multipart()]
        children = (rich or children)[:1]
    for child in children:
        yield from _parts(child)


def _is_body(part: EmailMessage) -> bool:
    is_text = (
        part.get_content_type() in ("text/plain", "text/html") or part.get_content_maintype() == "multipart"
    )
    return is_text and not part.is_attachment() and not part.get_filename()


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():
        return cast(list[EmailMessage], part.get_payload())[0].as_bytes(
            policy=email.policy.compat32.clone(max_line_length=0)
        )
    return cast(bytes, part.get_payload(decode=True) or b"")


def _body(part: EmailMessage, file: File) -> Draft:
    declared = part.get_content_charset()
    text = decode_text(_content(part), None if declared else file.options.encoding, declared)
    if part.get_content_type() == "text/html":
        draft = html_draft(text)
    else:
        draft = Draft(_unquoted(_unwrapped(text, part)).strip())
    draft.headings += [
        Heading("Forwarded message" if match["forwarded"] else "Quoted message", 0, match.start())
        for match in _EARLIER.finditer(draft.text)
    ]
    return draft


def _unwrapped(text: str, part: EmailMessage) -> str:
    """In flowed text, a space at a line's end says that the line goes on."""
    if str(part.get_param("format", "")).lower() != "flowed":
        return text
    gap = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
    return re.sub(r"(?<![->]) \n(?!>*\n)(?:>+ ?)?", gap, text)


def _unquoted(text: str) -> str:
    """Without the marks, which would stand in the middle of sentences; a blank line parts the voices."""
    voices = groupby(text.split("\n"), lambda line: m[0].count(">") if (m := _QUOTE_MARKS.match(line)) else 0)
    return "\n\n".join(
        filter(None, (_QUOTE_MARKS.sub("", "\n".join(lines)).strip("\n") for _, lines in voices))
    )


def _attach(parts: list[EmailMessage], composer: Composer, file: File, read: Reader) -> list[str]:
    """Write each attachment, and name those that cannot be read. Logos and signatures are passed over."""
    parts = [part for part in parts if not _is_decoration(part)]
    # They share one allowance, so that many small bombs are no better than one.
    share = file.limits.model_copy(update={"unpacked_mb": file.limits.unpacked_mb // max(1, len(parts))})
    warnings = []
    for part in parts:
        name = _name(part)
        composer.heading(f"Attachment: {name}", 0)
        try:
            with damage_explained():
                draft = _attachment(replace(file, name=name, data=_content(part), limits=share), read)
        except Unreadable as fault:
            warnings.append(f"the attachment {excerpt(name)} was not read: {fault}")
        else:
            composer.include(draft, below=1)
            warnings += [f"in the attachment {excerpt(name)}, {warning}" for warning in draft.warnings]
    return warnings


def _attachment(file: File, read: Reader) -> Draft:
    if file.depth >= _DEEPEST:
        raise Unreadable("it is attached too many messages deep; save it and ingest it by itself")
    require_fair_size(file.data, file.limits)
    kind = format_of(file.name, file.data)
    return read("text" if kind == "jsonl" else kind, replace(file, depth=file.depth + 1))


def _is_decoration(part: EmailMessage) -> bool:
    is_inline_picture = part.get_content_maintype() == "image" and not part.is_attachment()
    return is_inline_picture or part.get_content_subtype().endswith("-signature")


def _name(part: EmailMessage) -> str:
    name = one_line(storable(part.get_filename() or ""))
    if part.get_content_type() == "message/rfc822":
        return (name.removesuffix(".eml") or "message") + ".eml"
    return name or f"unnamed{mimetypes.guess_extension(part.get_content_type()) or ''}"
