"""A race at a glance, on its results: the margin, the turning point and a small chart."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import pygame

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.raster import rasterise
from eightoff.client.ui.art.shapes import paint
from eightoff.client.ui.art.theme import SMALL, STRONG, Palette
from eightoff.client.ui.parts.standings import RacerLine
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Label, Look, Widget
from eightoff.client.ui.words.language import say
from eightoff.shared.race.headway import DONE
from eightoff.shared.race.story import Story
from eightoff.shared.race.summing_up import Recap


def story_panel(
    box: Box, everyone: list[RacerLine], recap: Recap | None, story: Story | None
) -> Iterator[Widget]:
    if recap is None:
        return
    rows = Cutter(box)
    yield Label(rows.top(24), say(recap.margin), STRONG)
    if story:
        yield Label(rows.top(22, 6), say(recap.turning_point), SMALL, "muted")
        colours = {line.player: line.colour for line in everyone}
        yield _Sketch(rows.rest, story, tuple(colours.get(player, 0) for player, _ in story.lines))


@dataclass
class _Sketch(Widget):
    story: Story
    colours: tuple[int, ...]

    def draw(self, painter: Painter, look: Look) -> None:
        painter.box(self.box, painter.palette.well)
        rect = painter.rect(self.box)
        picture = _lines(self.story, self.colours, rect.size, painter.scale, painter.palette)
        painter.surface.blit(picture, rect)


@lru_cache(maxsize=1)
def _lines(
    story: Story, colours: tuple[int, ...], size: tuple[int, int], scale: float, palette: Palette
) -> pygame.Surface:
    margin = 8 * scale
    width, height = size[0] - 2 * margin, size[1] - 2 * margin
    shapes = []
    if story.turn_ms:
        x = margin + width * story.turn_ms / max(story.length_ms, 1)
        pen = f'stroke-width="{1.5 * scale}" {paint(palette.muted, "stroke")}'
        shapes.append(
            f'<path d="M{x:.1f} {margin}v{height}" stroke-dasharray="{3 * scale}" {pen}/>'
        )
    for rank, (_, figures) in reversed(list(enumerate(story.lines))):
        step = width / (len(figures) - 1)
        heights = (margin + height * (1 - done / DONE) for done in figures)
        points = " ".join(f"{margin + n * step:.1f},{y:.1f}" for n, y in enumerate(heights))
        ink = paint(palette.tone(colours[rank]), "stroke")
        pen = f'stroke-width="{(3 if rank < 2 else 1.3) * scale}" stroke-linejoin="round" {ink}'
        shapes.append(f'<polyline points="{points}" fill="none" {pen}/>')
    return rasterise("".join(shapes), *size)
