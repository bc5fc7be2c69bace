"""A board that is only looked at: another player's, or a recorded one."""

from collections.abc import Iterator

from eightoff.client.table.animation import FLIGHT_SECONDS, Animator
from eightoff.client.table.geometry import Box
from eightoff.client.table.layout import Layout, lay_out
from eightoff.client.ui.parts.board import Board, MovingCards
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.shared.engine.rules import Position

_LONGEST_COLUMN = 11  # as tall as the foundations; space is short, and longer ones are rare


class ShownBoard:
    """Keeps the last few positions, from which the cards' flights follow at any size."""

    def __init__(self, shell: Shell, *, numbered: bool = False) -> None:
        self._shell, self._numbered = shell, numbered
        self._recent: list[tuple[float, Position]] = []  # each after the time when it came

    @property
    def animating(self) -> bool:
        return len(self._recent) > 1

    @staticmethod
    def layout(position: Position, box: Box) -> Layout:
        return lay_out(position, box, _LONGEST_COLUMN)

    def follow(self, position: Position, *, glide: bool = True) -> None:
        recent, now = self._recent, self._shell.now
        if not glide or self._shell.reduced_motion:
            recent.clear()
        if not recent or recent[-1][1] != position:
            recent.append((now, position))
        while len(recent) > 1 and now >= recent[1][0] + FLIGHT_SECONDS:
            del recent[0]

    def widgets(self, box: Box) -> Iterator[Widget]:
        animator = Animator(self.layout(self._recent[0][1], box))
        for since, position in self._recent[1:]:
            animator.follow(self.layout(position, box), since)
        still, airborne = animator.sprites(self._shell.now, {})
        yield Board(box, animator.layout, still, numbered=self._numbered)
        if airborne:
            yield MovingCards.of(airborne, [])
