"""Line icons on a grid of 24."""

from functools import lru_cache

import pygame

from eightoff.client.ui.art.shapes import paint
from eightoff.client.ui.art.theme import Colour
from eightoff.shared.art.suits import rasterise

_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_PATHS = {
    "back": "M14.5 5.5L8 12l6.5 6.5",
    "bot": "M5 9h14v10H5zM12 9V5M9.5 13v1.5M14.5 13v1.5M2 13v2.5M22 13v2.5",
    "calendar": "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
    "chart": "M5 20v-7M12 20V5M19 20V10",
    "check": "M5 12.5l4.5 4.5L19 7.5",
    "close": "M6.5 6.5l11 11M17.5 6.5l-11 11",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "crown": "M4 18L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-1 11z",
    "deal": "M6 3.5h12v17H6zM12 8.5l2.5 3.5l-2.5 3.5L9.5 12z",
    "flag": "M6 21V4h13l-3 4.5l3 4.5H6",
    "folder": "M3 6h6.5l2 2.5H21V19H3z",
    "eye": "M2 12C6 4.5 18 4.5 22 12C18 19.5 6 19.5 2 12zM9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "ghost": "M5 20.5V11a7 7 0 0 1 14 0v9.5L15.5 18L12 20.5L8.5 18zM9.5 10v1.5M14.5 10v1.5",
    "help": _RING + "M9.3 9.7C9.3 6.3 14.7 6.3 14.7 9.7C14.7 11.7 12 11.7 12 13.6M12 16.9v.1",
    "hint": "M9.5 17C9.5 14 6 13 6 9a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 20.5h4",
    "join": "M14 4h6v16h-6M3 12h11M10 8l4 4l-4 4",
    "keys": "M2.5 6.5h19v11h-19zM7 10.5v.1M12 10.5v.1M17 10.5v.1M8 14h8",
    "lock": "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "next": "M9.5 5.5L16 12l-6.5 6.5",
    "pause": "M8.5 5v14M15.5 5v14",
    "people": "M5.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M2.5 20C2.5 13 15.5 13 15.5 20"
              "M16 5c3.5 1 3.5 5 0 6M18.5 15c2 1 3 2.5 3 5",
    "play": "M7.5 4.5v15L19.5 12z",
    "plus": "M12 5v14M5 12h14",
    "redo": "M15.5 4.5L20 9l-4.5 4.5M20 9H9.5a5.25 5.25 0 0 0 0 10.5H14",
    "restart": "M4.5 4v5h5M4.8 9A8 8 0 1 1 4.5 14.5",
    "settings": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "undo": "M8.5 4.5L4 9l4.5 4.5M4 9h10.5a5.25 5.25 0 0 1 0 10.5H10",
    "up": "M12 20V8M7 13l5-5l5 5M5 4h14",
    "warning": "M12 4l9.5 16h-19zM12 10.5v4M12 17.2v.1",
}  # fmt: skip


@lru_cache(maxsize=256)
def render_icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    return rasterise(
        f'<path transform="scale({size / 24})" d="{_PATHS[name]}" fill="none" stroke-width="2" '
        f'stroke-linecap="round" stroke-linejoin="round" {paint(colour, "stroke")}/>',
        size,
        size,
    )
