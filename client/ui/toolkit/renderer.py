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
        self._afloat: Shown | None = None
        self._covered: tuple[pygame.Surface, pygame.Rect] | None = None

    def show(self, widgets: list[Shown]) -> bool:
        """Says whether any pixel may have changed."""
        afloat = widgets[-1] if widgets and widgets[-1][0].floats else None
        beneath = widgets[:-1] if afloat else widgets
        regions = self._changes(beneath)
        if not regions and afloat == self._afloat:
            return False
        if self._covered:
            self.painter.surface.blit(*self._covered)
        self._shown, self._afloat, self._covered = beneath, afloat, None
        self._redraw(regions, beneath)
        if afloat:
            self._float(*afloat)
        self.painter.surface.set_clip(None)
        return True

    def _changes(self, widgets: list[Shown]) -> list[pygame.Rect]:
        if self._shown is None:
            return [self.painter.surface.get_rect()]
        regions: list[pygame.Rect] = []
        for old, new in zip_longest(self._shown, widgets):
            if old != new:
                for box in _differences(old and old[0], new and new[0]):
                    _add_region(regions, self.painter.rect(box))
        return regions

    def _redraw(self, regions: list[pygame.Rect], widgets: list[Shown]) -> None:
        painter = self.painter
        for region in regions:
            painter.surface.set_clip(region)
            painter.cloth()
            for widget, look in widgets:
                if region.colliderect(painter.rect(widget.bounds)):
                    widget.draw(painter, look)

    def _float(self, widget: Widget, look: Look) -> None:
        """Putting back the pixels that it covered is far quicker than drawing them again."""
        surface = self.painter.surface
        if rect := self.painter.rect(widget.bounds).clip(surface.get_rect()):
            self._covered = surface.subsurface(rect).copy(), rect
            surface.set_clip(rect)
            widget.draw(self.painter, look)


def _differences(old: Widget | None, new: Widget | None) -> list[Box]:
    if old and new:
        return new.differences(old)
    return [widget.bounds for widget in (old, new) if widget]


def _add_region(regions: list[pygame.Rect], rect: pygame.Rect) -> None:
    """Regions that touch are merged, so that nothing is drawn twice."""
    while (index := rect.collidelist(regions)) >= 0:
        rect = rect.union(regions.pop(index))
    regions.append(rect)
