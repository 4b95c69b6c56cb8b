"""A few small documents, and a short way to search them."""

import io

from becausal.reasoning.retrieval.search import search
from becausal.schema.retrieval import Filters, SearchRequest
from tests.support import READER

POLICY = """---
date: 2025-03-01
---
# Pricing policy

## 1 Purpose

This policy says how list prices are set and who may change them.

## 3 Discounts

### 3.1 Volume

Orders above 500 units earn five percent off.

### 3.2 Approval

A director signs every discount above fifteen percent.

### 3.20 Records

Finance keeps each signed form for seven years.

## 4 Refunds

Customers get their money back within thirty days.
"""

SHELF = {
    "pricing-policy.md": POLICY,
    "travel-policy.md": "# Travel policy\n## 3.1 Trains\nBook early.\n\n## 3.2 Flights\n\nFly economy.",
    "2024-05-02 outage.md": "# Checkout outage\n\nThe C++ gateway returned ERR-4012 for an hour.",
    "2026-01-10 staff.md": "# Staff survey\n\nMany employees resigned because their pay was too low.",
}


def found(ws, text, top=10, route=None, rerank=False, **filters):
    request = SearchRequest(text=text, top=top, route=route, rerank=rerank, filters=Filters(**filters))
    return search(ws, READER, request)


def names(result):
    return [evidence.document for evidence in result.evidence]


def pdf_of(*pages):
    """Each page is a heading and a sentence."""
    from reportlab.pdfgen.canvas import Canvas

    file = io.BytesIO()
    canvas = Canvas(file, invariant=True)
    for heading, sentence in pages:
        canvas.setFont("Helvetica-Bold", 18)
        canvas.drawString(72, 700, heading)
        canvas.setFont("Helvetica", 11)
        for line, words in enumerate(
            [sentence, f"That is the whole of what the firm has settled on {heading}."]
        ):
            canvas.drawString(72, 660 - 14 * line, words)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


HANDBOOK = pdf_of(
    ("1 Leave", "Everyone has twenty-five days of holiday a year."),
    ("2 Expenses", "Receipts are handed in within a month."),
    ("3 Security", "Laptops are locked when nobody is at the desk."),
)
