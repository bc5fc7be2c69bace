"""Where the window opens: where it was last, unless that is no longer on a screen."""

import pygame

from eightoff.client.storage.preferences import Placement

SMALLEST = (800, 600)
_CENTRED_ON = 0x2FFF0000  # plus a screen's number, this is a position to SDL
_TITLE_BAR, _ENOUGH_TO_GRAB = 32, 200


def screens() -> list[pygame.Rect]:
    """The main one first. pygame gives only their sizes, but can put a window in the middle."""
    found = []
    for number, size in enumerate(pygame.display.get_desktop_sizes()):
        probe = pygame.Window(size=(2, 2), position=(_CENTRED_ON + number,) * 2, hidden=True)
        found.append(pygame.Rect((0, 0), size))
        found[-1].center = pygame.Rect(probe.position, (2, 2)).center
        probe.destroy()
    return found


def first_place(last: Placement | None, screens: list[pygame.Rect]) -> pygame.Rect:
    main = screens[0]
    if last is None:
        height = round(main.height * 0.82)
        return _centred(min(round(height * 1.52), round(main.width * 0.94)), height, main)
    place = pygame.Rect(last.x, last.y, max(last.width, SMALLEST[0]), max(last.height, SMALLEST[1]))
    top = pygame.Rect(place.topleft, (place.width, _TITLE_BAR))
    desktop = main.unionall(screens)
    in_reach = any(
        (seen := top.clip(screen)).width >= _ENOUGH_TO_GRAB and seen.height == _TITLE_BAR
        for screen in screens
    )
    if in_reach and place.width <= desktop.width and place.height <= desktop.height:
        return place
    return _centred(
        min(place.width, main.width), min(place.height, main.height - 4 * _TITLE_BAR), main
    )


def _centred(width: int, height: int, screen: pygame.Rect) -> pygame.Rect:
    place = pygame.Rect(0, 0, max(width, SMALLEST[0]), max(height, SMALLEST[1]))
    place.center = screen.center
    return place
