"""The system's clipboard. Where there is none, nothing is copied and nothing pasted."""

import contextlib

import pygame


def copy(text: str) -> None:
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text)


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
