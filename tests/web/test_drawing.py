from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest

from becausal.schema.documents import ParsedDocument, Section
from becausal.schema.worldmodel import Edge, Scope, WorldModel
from becausal.web import excerpts
from becausal.web.drawing.charts import Level, chart, round_ticks, thinned
from becausal.web.drawing.models import around, draw_model
from becausal.web.wording import without_commands

DAY = datetime(2026, 1, 1, tzinfo=UTC)


def drawn(*edges):
    return draw_model(WorldModel(scope=Scope(domain="shop"), edges=edges), edges, lambda **_: "/")


def test_causes_stand_left_of_their_effects_and_no_boxes_overlap():
    edges = [Edge(cause=f"cause {n}", effect=f"driver {n % 3}") for n in range(97)]
    edges += [Edge(cause=f"driver {n}", effect="sales") for n in range(3)]
    boxes = {placed.box.name: placed for placed in drawn(*edges).boxes}
    assert all(boxes[edge.cause].x + boxes[edge.cause].width < boxes[edge.effect].x for edge in edges)
    for a, b in combinations(boxes.values(), 2):
        assert a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y


def test_a_sign_is_shown_by_a_mark_and_an_arrowhead_and_a_loop_points_back():
    back = Edge(cause="stock", effect="price", sign="-", delayed=True)
    raises, lowers = drawn(Edge(cause="price", effect="stock", sign="+"), back).arrows
    assert (raises.arrow.badge, lowers.arrow.badge) == ("+", "−")
    assert (raises.head.count(","), lowers.head.count(",")) == (3, 4)
    assert float(lowers.head[1:].split(",")[0]) < float(lowers.path[1:].split(",")[0])


def test_a_focus_keeps_what_leads_to_a_variable_and_what_follows_from_it():
    edges = [Edge(cause=cause, effect=effect) for cause, effect in ("ab", "bc", "cd", "xd", "ay")]
    assert {edge.ends for edge in around(edges, "c")} == {("a", "b"), ("b", "c"), ("c", "d")}


def test_a_long_series_keeps_its_spike():
    series = [(DAY + timedelta(hours=n), 900.0 if n == 4321 else 1.0) for n in range(10_000)]
    assert series[4321] in thinned(series) and len(thinned(series)) < 600


@pytest.mark.parametrize("values", [[0], [5, 5], [-3, 0.002], [1e-9, 3e-9], [420, 1e12]])
def test_an_axis_encloses_its_values(values):
    ticks = round_ticks(values)
    assert ticks[0] <= min(values) and max(values) <= ticks[-1] and 2 <= len(ticks) <= 8


def test_the_labels_of_near_levels_do_not_collide():
    levels = chart(
        [(DAY, 1.0)], [Level("Baseline", 10), Level("Predicted", 10.01), Level("Limit", None)]
    ).levels
    assert len(levels) == 2 and levels[1][2] - levels[0][2] >= 14


def test_a_quote_is_marked_whole_across_paragraphs_claims_and_the_end_of_a_part():
    text = "# Title\n\n" + "Filler.\n\n" * 4443 + "One 😀 two.\n\nThree four.\n\nRest."
    document = ParsedDocument(
        name="a.md",
        text=text,
        title="Title",
        format="markdown",
        sections=[Section(title="Title", level=1, start=0, end=len(text))],
    )
    quote = (text.index("One"), text.index(" four"))
    blocks = excerpts.blocks(
        document, excerpts.window(text, quote[0], quote), quote, [(quote[0] + 4, quote[1] + 5)]
    )
    assert quote[0] < excerpts.WINDOW < quote[1] and blocks[0].pieces[0].text == "Title"
    assert (
        "".join(piece.text for block in blocks for piece in block.pieces if piece.quoted)
        == "One 😀 two.Three"
    )


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("No model is named 'x'; see `becausal model list`.", "No model is named 'x'."),
        ("Say which changes you want, with --note.", "Say which changes you want."),
        ("It is too long; split it.", "It is too long; split it."),
        ("It has no column `term`; add one.", "It has no column `term`; add one."),
    ],
)
def test_a_remedy_is_dropped_only_if_it_needs_a_terminal(message, shown):
    assert without_commands(message) == shown


def test_unwrapped_text_has_a_paragraph_on_each_line():
    text = f"Prices\n{'Long. ' * 50}\nWages\n\nWrapped\nby hand."
    document = ParsedDocument(name="a.txt", text=text, title="A", format="text")
    blocks = excerpts.blocks(document, (0, len(text)), None, [])
    assert [block.pieces[0].text[:9] for block in blocks] == ["Prices", "Long. Lon", "Wages", "Wrapped\nb"]


def test_a_focus_stops_before_the_step_that_would_crowd_it():
    own = [Edge(cause=f"driver {n}", effect="sales") for n in range(45)]
    further = [Edge(cause=f"cause {n}", effect="driver 0") for n in range(50)]
    assert around([*further, *own], "sales") == own
    assert around([*further, *own[:3]], "sales") == own[:3]
