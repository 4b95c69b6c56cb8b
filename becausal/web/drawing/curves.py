"""The geometry of an arrow. A curve is a chain of cubic Béziers: a start, then three points for each."""

import math
from collections.abc import Sequence

Point = tuple[float, float]


def path_through(curve: Sequence[Point]) -> str:
    return f"M{_pairs(curve[:1])}C{_pairs(curve[1:])}"


def along(curve: Sequence[Point], share: float) -> Point:
    pieces = (len(curve) - 1) // 3
    piece, t = divmod(share * pieces, 1)
    points = curve[3 * int(piece) : 3 * int(piece) + 4]
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    x, y = (sum(w * point[axis] for w, point in zip(weights, points, strict=True)) for axis in (0, 1))
    return round(x, 1), round(y, 1)


def arrowhead(end: Point, tip: Point, *, blunt: bool) -> tuple[str, str]:
    """What the line still needs to reach its head, and the head's outline."""
    length = math.dist(end, tip) or 1
    dx, dy = (tip[0] - end[0]) / length, (tip[1] - end[1]) / length

    def at(back: float, aside: float) -> Point:
        return round(tip[0] - back * dx - aside * dy, 1), round(tip[1] - back * dy + aside * dx, 1)

    if blunt:
        return f"L{_pairs([at(5, 0)])}", f"M{_pairs([at(6, 7), at(3, 7), at(3, -7), at(6, -7)])}Z"
    return "", f"M{_pairs([at(0, 0), at(11, 5), at(11, -5)])}Z"


def _pairs(points: Sequence[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
