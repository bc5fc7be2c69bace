"""Keeps the surface in step with a list of widgets, redrawing only what has changed."""

from itertools import zip_longest

import pygame

from eightoff.client.ui.painter import Painter
from eightoff.client.ui.widgets import Look, Widget

Shown = tuple[Widget, Look]


class Stage:
    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._shown: list[Shown] | None = None

    def show(self, widgets: list[Shown]) -> bool:
        """Says whether any pixel may have changed."""
        painter = self.painter
        if self._shown is None:
            regions = [painter.surface.get_rect()]
        else:
            regions = []
            for old, new in zip_longest(self._shown, widgets):
                if old != new:
                    for widget, _ in filter(None, (old, new)):
                        _add_region(regions, self._bounds(widget))
        self._shown = widgets
        for region in regions:
            painter.surface.set_clip(region)
            painter.cloth()
            for widget, look in widgets:
                if region.colliderect(self._bounds(widget)):
                    widget.draw(painter, look)
        painter.surface.set_clip(None)
        return bool(regions)

    def _bounds(self, widget: Widget) -> pygame.Rect:
        return self.painter.rect(widget.box.inset(-widget.reach))


def _add_region(regions: list[pygame.Rect], rect: pygame.Rect) -> None:
    """Regions that touch are merged, so that nothing is drawn twice."""
    while (index := rect.collidelist(regions)) >= 0:
        rect = rect.union(regions.pop(index))
    regions.append(rect)
