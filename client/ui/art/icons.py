"""Line icons on a grid of 24."""

import json
from functools import lru_cache
from importlib.resources import files

import pygame

from eightoff.client.ui.art.raster import rasterise
from eightoff.client.ui.art.shapes import paint
from eightoff.client.ui.art.theme import Colour

_PATHS = json.loads(files("eightoff.shared.art").joinpath("icons.json").read_bytes())


@lru_cache(maxsize=256)
def render_icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    style = f'stroke-linecap="round" stroke-linejoin="round" {paint(colour, "stroke")}'
    path = f'transform="scale({size / 24})" d="{_PATHS[name]}" fill="none" stroke-width="2"'
    return rasterise(f"<path {path} {style}/>", size, size)
