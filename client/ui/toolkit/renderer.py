"""Keeps the surface in step with a list of widgets, redrawing only what has changed."""

from itertools import zip_longest

import pygame

from eightoff.client.table.geometry import Box
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Look, Widget

Shown = tuple[Widget, Look]


class Renderer:
    """Draws the difference between one frame's widgets and the last's."""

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
                    for box in _differences(old and old[0], new and new[0]):
                        _add_region(regions, painter.rect(box))
        self._shown = widgets
        for region in regions:
            painter.surface.set_clip(region)
            painter.cloth()
            for widget, look in widgets:
                if region.colliderect(painter.rect(widget.bounds)):
                    widget.draw(painter, look)
        painter.surface.set_clip(None)
        return bool(regions)


def _differences(old: Widget | None, new: Widget | None) -> list[Box]:
    if old and new:
        return new.differences(old)
    return [widget.bounds for widget in (old, new) if widget]


def _add_region(regions: list[pygame.Rect], rect: pygame.Rect) -> None:
    """Regions that touch are merged, so that nothing is drawn twice."""
    while (index := rect.collidelist(regions)) >= 0:
        rect = rect.union(regions.pop(index))
    regions.append(rect)
