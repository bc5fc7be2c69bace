"""A link as a QR code."""

from dataclasses import dataclass
from functools import lru_cache

import pygame

from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.widgets import Look, Widget

_MARGIN = 2  # modules, at the least


@dataclass
class QrCode(Widget):
    """Black on white on either table, with every module the same whole number of pixels."""

    link: str

    def draw(self, painter: Painter, look: Look) -> None:
        rect = painter.rect(self.box)
        painter.box(self.box, (255, 255, 255), 4)
        picture = _picture(self.link, rect.w)
        painter.surface.blit(picture, picture.get_rect(center=rect.center))


@lru_cache(maxsize=4)
def _picture(link: str, room: int) -> pygame.Surface:
    import segno  # late, since playing offline does not need it

    rows = segno.make_qr(link, error="l").matrix
    size = len(rows)
    modules = pygame.image.frombytes(b"".join(rows), (size, size), "P")
    modules.set_palette([(255, 255, 255), (0, 0, 0)])
    return pygame.transform.scale_by(modules, max(room // (size + 2 * _MARGIN), 1))
