"""Writes the game's icon as eightoff.png and eightoff.ico, in the folder that it is given."""

import io
import struct
import sys
from pathlib import Path

import pygame

from eightoff.client.ui.art.emblem import render_emblem

SIZES = (16, 24, 32, 48, 64, 256)


def png(size: int) -> bytes:
    pygame.image.save(
        pygame.transform.smoothscale(render_emblem(256), (size, size)), file := io.BytesIO(), "png"
    )
    return file.getvalue()


def ico() -> bytes:
    pictures = list(map(png, SIZES))
    head, offset = struct.pack("<3H", 0, 1, len(SIZES)), 6 + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return head + b"".join(pictures)


if __name__ == "__main__":
    Path(sys.argv[1], "eightoff.png").write_bytes(png(256))
    Path(sys.argv[1], "eightoff.ico").write_bytes(ico())
