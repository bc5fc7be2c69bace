"""A board that is only looked at: another player's, or a recorded one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from eightoff.client.table.animation import Animator
from eightoff.client.table.geometry import Box
from eightoff.client.table.layout import Layout, lay_out
from eightoff.client.ui.parts.board import Airborne, Board
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.shared.engine.rules import Position

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_LONGEST_COLUMN = 11  # as tall as the foundations; space is short, and longer ones are rare


class ShownBoard:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._animator: Animator | None = None

    @property
    def animating(self) -> bool:
        return self._animator is not None and self._animator.busy(self._app.now)

    @staticmethod
    def layout(position: Position, box: Box) -> Layout:
        return lay_out(position, box, _LONGEST_COLUMN)

    def widgets(self, position: Position, box: Box, *, glide: bool = True) -> Iterator[Widget]:
        layout, now = self.layout(position, box), self._app.now
        if self._animator is None or not glide or self._app.preferences.reduced_motion:
            self._animator = Animator(layout)
        self._animator.follow(layout, now)
        still, airborne = self._animator.sprites(now, {})
        yield Board(box, layout, still)
        if airborne:
            yield Airborne.of(airborne, [])
