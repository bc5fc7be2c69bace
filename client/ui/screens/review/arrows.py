"""The arrows of a costly move. The played one is dashed, so that no colour need be told apart."""

from collections.abc import Iterator
from dataclasses import replace
from math import copysign

from eightoff.client.table.geometry import Box, Point
from eightoff.client.table.layout import Layout
from eightoff.client.ui.art.theme import MISTAKE, TARGET
from eightoff.client.ui.parts.board import Arrow
from eightoff.shared.coaching.costly_moves import CostlyMove

_THIN = 0.55


def arrows_of(costly: CostlyMove, layout: Layout) -> Iterator[Arrow]:
    """Thin ones for any cards that must go up first, then the played move, and the better."""
    *ups, decisive = costly.better_moves
    for up in ups:
        yield replace(Arrow.of(up, layout, TARGET), weight=_THIN)
    played = Arrow.of(costly.played, layout, MISTAKE)
    better = Arrow.of(decisive, layout, TARGET, after=ups)
    if played.end == better.end:  # where one would hide the other
        aside = copysign(layout.card_width / 4, played.start.x - better.start.x)
        played, better = _aimed_aside(played, aside), _aimed_aside(better, -aside)
    yield replace(played, dashed=True)
    yield better


def _aimed_aside(arrow: Arrow, by: float) -> Arrow:
    return Arrow.between(arrow.start, Point(arrow.end.x + by, arrow.end.y), arrow.colour)


def sample_arrow(box: Box, *, played: bool) -> Arrow:
    """Down a box, to stand beside the words about its move."""
    top, bottom = Point(box.centre.x, box.y + 4), Point(box.centre.x, box.bottom - 2)
    return Arrow(box, top, bottom, MISTAKE if played else TARGET, dashed=played, weight=_THIN)
