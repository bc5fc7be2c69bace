"""The celebration of a win: suit signs thrown up from both bottom corners."""

import math
import random
from dataclasses import dataclass

from eightoff.client.table.geometry import Box
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Look, Widget
from eightoff.shared.engine.cards import Suit

SECONDS = 3.4
_COLOURS = ((244, 197, 88), (255, 250, 235), (235, 84, 96), (96, 170, 255))
_GRAVITY = 0.9  # heights of the window a second, each second
_rng = random.Random(8)
# Each as (delay, speed across, speed up, size).
_PIECES = [
    (_rng.uniform(0, 0.6), _rng.uniform(0.05, 0.5), _rng.uniform(0.8, 1.3), _rng.choice((16, 26)))
    for _ in range(140)
]


@dataclass
class Confetti(Widget):
    """The pieces, so many seconds after they were thrown."""

    age: float

    def draw(self, painter: Painter, look: Look) -> None:
        area = self.box
        for index, (delay, across, up, size) in enumerate(_PIECES):
            time = self.age - delay
            height = up * time - _GRAVITY * time * time / 2
            if time > 0 and height > -0.05:
                share = across * time + 0.008 * math.sin(7 * time + index)
                x = area.x + area.w * (share if index % 2 else 1 - share)
                box = Box(x, area.bottom - area.h * height, size, size)
                painter.suit(Suit(index // 2 % 4), box, _COLOURS[index // 8 % 4], size)
