"""Widgets with time along them: the chart of a race, and the scrubber of a replay."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import ClassVar, NamedTuple

import pygame

from eightoff.client.table.geometry import Box, Point
from eightoff.client.ui.art.raster import rasterise
from eightoff.client.ui.art.shapes import paint
from eightoff.client.ui.art.theme import MISTAKE, Palette, Style, faded
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Control, Look
from eightoff.shared.race.headway import DONE
from eightoff.shared.race.review import Course
from eightoff.shared.text import format_time

Span = tuple[int, int]  # from and to, in ms
_AXIS = Style(13)
_TICK_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600)
_MOST_TICKS = 9
_TALLEST_PIN, _PIN_REACH = 4, 8  # in moves, and in units


@dataclass
class _Timeline(Control):
    length_ms: int
    lost: tuple[Span, ...]  # when one player's game could not be won
    seek: Callable[[float], object] = field(compare=False)

    @property
    def plot(self) -> Box:
        return self.box

    def _x(self, time_ms: float) -> float:
        return self.plot.x + self.plot.w * time_ms / max(self.length_ms, 1)

    def _span(self, span: Span, row: Box) -> Box:
        return row._replace(x=self._x(span[0]), w=max(self._x(span[1]) - self._x(span[0]), 4))

    def _seek(self, point: Point) -> None:
        self.seek(self.length_ms * min(max((point.x - self.plot.x) / self.plot.w, 0), 1))


@dataclass
class HeadwayChart(_Timeline):
    """Everyone's headway over time. The band under it has the colour of whoever led."""

    course: Course
    colours: tuple[int, ...]  # of each player
    chosen: int

    @property
    def plot(self) -> Box:
        return Box(self.box.x + 30, self.box.y + 8, self.box.w - 44, self.box.h - 44)

    def draw(self, painter: Painter, look: Look) -> None:
        plot, palette = self.plot, painter.palette
        for span in self.lost:
            painter.box(self._span(span, plot), faded(MISTAKE, 0.33), 0)
        for done in range(0, DONE + 1, DONE // 4):
            y = plot.bottom - plot.h * done / DONE
            painter.box(Box(plot.x, y, plot.w, 1 / painter.scale), palette.line, 0)
            painter.text(
                str(done), Box(self.box.x - 2, y - 9, 26, 18), _AXIS, palette.muted, "right"
            )
        least = self.length_ms / 1000 / _MOST_TICKS
        step = next((s for s in _TICK_SECONDS if s >= least), 3600 * (int(least / 3600) + 1))
        for time_ms in range(0, self.length_ms + 1, 1000 * step):
            label = Box(self._x(time_ms) - 30, plot.bottom + 17, 60, 18)
            painter.text(format_time(time_ms), label, _AXIS, palette.muted, "centre")
        band = Box(plot.x, plot.bottom + 7, plot.w, 7)
        for (since, player), (until, _) in pairwise([*self.course.leads, (self.length_ms, 0)]):
            painter.box(self._span((since, until), band), palette.tone(self.colours[player]), 0)
        rect = painter.rect(plot.inset(-8))
        drawn = (self.course, self.colours, self.chosen, self.length_ms)
        painter.surface.blit(_lines(*drawn, rect.size, painter.scale, palette), rect)
        self._draw_focus(painter, look)

    def click(self, point: Point) -> None:
        self._seek(point)

    def key(self, key: Key) -> bool:
        if used := key.name in ("enter", "space"):
            self.seek(0)
        return used


@lru_cache(maxsize=2)
def _lines(
    course: Course,
    numbers: tuple[int, ...],
    chosen: int,
    length_ms: int,
    size: tuple[int, int],
    scale: float,
    palette: Palette,
) -> pygame.Surface:
    margin = 8 * scale

    def place(time_ms: int, done: int) -> tuple[float, float]:
        across, up = time_ms / max(length_ms, 1), 1 - done / DONE
        return margin + across * (size[0] - 2 * margin), margin + up * (size[1] - 2 * margin)

    colours, shapes = [palette.tone(number) for number in numbers], []
    for player in sorted(range(len(colours)), key=lambda player: player == chosen):
        (x, y), *corners = (place(*point) for point in course.progress[player])
        path = f"M{x:.1f} {y:.1f}" + "".join(f"H{x:.1f}V{y:.1f}" for x, y in corners)
        width, ink = (
            (3.2, colours[player]) if player == chosen else (1.7, faded(colours[player], 0.8))
        )
        style = f'fill="none" stroke-linejoin="round" stroke-width="{width * scale}"'
        shapes.append(f'<path d="{path}" {style} {paint(ink, "stroke")}/>')
    ring = f'r="{4.5 * scale}" stroke-width="{1.5 * scale}" {paint(palette.dialog, "stroke")}'
    for time_ms, player in course.leads[1:]:
        done = next(done for at, done in reversed(course.progress[player]) if at <= time_ms)
        x, y = place(time_ms, done)
        shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" {ring} {paint(colours[player])}/>')
    return rasterise("".join(shapes), *size)


class Pin(NamedTuple):
    """A costly move on a replay's slider."""

    time_ms: int
    step: int  # how many actions came before it
    cost: int | None  # none for the move that lost


@dataclass
class Scrubber(_Timeline):
    """A replay's slider. Over it stands a pin for each costly move, the taller the costlier."""

    time_ms: float
    pins: tuple[Pin, ...]
    go_to: Callable[[int], object] = field(compare=False)  # a pin's step
    overflow: ClassVar[float] = 10

    @property
    def plot(self) -> Box:
        return self.box.inset(10, 0).centred(self.box.w - 20, 8)

    def draw(self, painter: Painter, look: Look) -> None:
        palette, track = painter.palette, self.plot
        painter.box(track, palette.line, 4)
        painter.box(self._span((0, round(self.time_ms)), track), palette.accent, 4)
        for span in self.lost:
            painter.box(self._span(span, track), palette.bad, 2)
        # A long game can have thousands, most of them on top of each other.
        for pin in {(round(self._x(pin.time_ms)), pin.cost): pin for pin in self.pins}.values():
            painter.box(self._pin_box(pin), palette.bad, 2)
        knob = Box(self._x(self.time_ms), track.centre.y, 0, 0).inset(-10 if look.hovered else -9)
        painter.box(knob, palette.text, knob.w / 2)
        self._draw_focus(painter, look)

    def press(self, point: Point, clicks: int, painter: Painter) -> None:
        self.drag(point, painter)

    def drag(self, point: Point, painter: Painter) -> None:
        """Over the track, a pin nearby catches the pointer."""
        nearest = min(self.pins, key=lambda pin: abs(self._x(pin.time_ms) - point.x), default=None)
        if (
            nearest
            and point.y < self.plot.y
            and abs(self._x(nearest.time_ms) - point.x) < _PIN_REACH
        ):
            self.go_to(nearest.step)
        else:
            self._seek(point)

    def _pin_box(self, pin: Pin) -> Box:
        height = 5 + 3 * min(pin.cost or _TALLEST_PIN, _TALLEST_PIN)
        return Box(self._x(pin.time_ms) - 2, self.plot.y - 3 - height, 4, height)
