"""Do time and memory grow linearly with a file's size, and is a file over a limit refused quickly?

Run `python benchmarks/readers.py`. Each format is read at one size and at four times that size, in one run.
A growth of 1.0 is linear and 4.0 is quadratic. Memory is the peak of a fresh process, above its peak before
reading, so that what native libraries allocate counts too. Needs the dev dependencies, and Linux or macOS.
"""

import io
import json
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from email.message import EmailMessage

import docx
import openpyxl
import pptx
from reportlab.pdfgen.canvas import Canvas

from becausal.ingest.readers import read_file
from becausal.schema.documents import ReadFailure, ReadOptions
from becausal.schema.limits import Limits

FACTOR = 4
MOST_GROWTH = 1.6
REPEATS = 2


def sentence(index: int) -> str:
    return (
        f"In region {index * 7919 % 100_003}, higher prices reduced demand, and late deliveries raised churn."
    )


def joined(template: str, head: str = "") -> Callable[[int], bytes]:
    return lambda count: (head + "".join(template.format(n, sentence(n)) for n in range(count))).encode()


def records(count: int) -> bytes:
    return "\n".join(
        json.dumps({"id": n, "text": sentence(n), "date": "2026-03-04"}) for n in range(count)
    ).encode()


def mail(count: int) -> bytes:
    message = EmailMessage()
    message["Subject"] = "Prices"
    message.set_content("".join(f"{sentence(n)}\n\n> {sentence(-n)}\n\n" for n in range(count)))
    return bytes(message)


def pdf(count: int) -> bytes:
    canvas = Canvas(io.BytesIO(), pageCompression=1)
    for page in range(count):
        for line in range(45):
            canvas.drawString(40, 780 - 15 * line, sentence(45 * page + line))
        canvas.showPage()
    return canvas.getpdfdata()


def saved(book) -> bytes:
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def word(count: int) -> bytes:
    file = docx.Document()
    last = file.add_paragraph()
    for index in range(count):
        last.insert_paragraph_before(sentence(index))
    return saved(file)


def slides(count: int) -> bytes:
    deck = pptx.Presentation()
    for index in range(count):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = f"Region {index}"
        slide.placeholders[1].text = "\n".join(map(sentence, range(20)))
    return saved(deck)


def workbook(count: int) -> bytes:
    book = openpyxl.Workbook()
    book.active.append(["id", "note", "units"])
    for index in range(count):
        book.active.append([index, sentence(index), index / 8])
    return saved(book)


CASES = {
    "txt": (joined("1.2 Part {}\n\n{}\n\n"), 10_000),
    "md": (joined("## Part {}\n\n{}\n\n"), 2_000),
    "rst": (joined("Part {}\n==========\n\n{}\n\n"), 10_000),
    "html": (joined("<h2>Part {}</h2><p>{}</p>"), 4_000),
    "eml": (mail, 10_000),
    "jsonl": (records, 3_000),
    "csv": (joined('{},"{}",1.5\n', head="id,note,units\n"), 8_000),
    "xlsx": (workbook, 3_000),
    "docx": (word, 2_000),
    "pptx": (slides, 80),
    "pdf": (pdf, 50),
}


def seconds_to_read(name: str, data: bytes, limits: Limits) -> tuple[float, bool]:
    start = time.process_time()
    found = list(read_file(name, data, ReadOptions(), limits))
    return time.process_time() - start, isinstance(found[0], ReadFailure)


def peak() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def measure(name: str, data: bytes) -> tuple[float, int]:
    before = peak()
    first, refused = seconds_to_read(name, data, Limits())
    memory = peak() - before
    assert not refused, name
    return min(first, *(seconds_to_read(name, data, Limits())[0] for _ in range(REPEATS - 1))), memory


def main() -> int:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["__main__"])
    tight = {"pdf": Limits(pages=1), "pptx": Limits(pages=1), "csv": Limits(rows=1), "jsonl": Limits(rows=1)}
    worst = 0.0
    print(f"{'format':8}{'time growth':>13}{'memory growth':>15}{'refusal / read':>16}")
    for suffix, (make, count) in CASES.items():
        name, large = f"a.{suffix}", make(FACTOR * count)
        with context.Pool(1, maxtasksperchild=1) as pool:
            small_time, small_memory = pool.apply(measure, (name, make(count)))
            large_time, large_memory = pool.apply(measure, (name, large))
        limits = tight.get(suffix, Limits(unpacked_mb=0) if suffix.endswith("x") else Limits(file_mb=0))
        refusal, refused = seconds_to_read(name, large, limits)
        assert refused, name
        growth = large_time / small_time / FACTOR, large_memory / max(1, small_memory) / FACTOR
        worst = max(worst, *growth)
        print(f"{suffix:8}{growth[0]:13.2f}{growth[1]:15.2f}{refusal / large_time:16.1%}", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
