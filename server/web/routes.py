"""Which function answers which path."""

import re
from collections.abc import Callable
from http import HTTPStatus

from eightoff.server.rooms.room import Room
from eightoff.server.web import assets, metrics, seat_pages, tournament_pages
from eightoff.server.web.page import GREETING, NOT_FOUND, Later, Page, PageRequest, Site
from eightoff.shared.protocol.refusals import RefusedError


def _front_page(request: PageRequest, site: Site, room: Room) -> Page | Later:
    if room.event.tournament(site.now):
        return tournament_pages.big_screen(request, site, room)
    return seat_pages.to_the_seat(request, room)


# Each is given the request and the site; then for CODE its room, and for * the rest of the path.
ROUTES: dict[str, Callable[..., Page | Later]] = {
    "/": lambda *_: GREETING,
    "/healthz": lambda *_: Page(b"ok\n"),
    "/metrics": metrics.page,
    "/static/*": assets.file,
    "/CODE": _front_page,
    "/CODE/play": seat_pages.seat,
    "/CODE/qr.svg": seat_pages.qr_code,
    "/CODE/state.json": tournament_pages.state,
    "/CODE/standings.csv": tournament_pages.standings,
    "/CODE/results.json": tournament_pages.results,
    "/CODE/races.zip": tournament_pages.races,
    "/CODE/print": tournament_pages.printout,
}
_TYPED_BY_PEOPLE = ("/CODE", "/CODE/play")
_IN_ANY_ROOM = (*_TYPED_BY_PEOPLE, "/CODE/qr.svg")
_COST_OF_A_FILE = 0.02  # a seat has dozens, and a whole hall may come from one address at once
_TOO_MANY = Page(b"Too many requests. Wait a moment.\n", status=HTTPStatus.TOO_MANY_REQUESTS)


def respond(request: PageRequest, site: Site) -> Page | Later:
    path = "/" + request.path.strip("/")
    cost = _COST_OF_A_FILE if path.startswith("/static/") else 1
    if not site.hub.admission.may_have_page(request.address, site.now, cost):
        return _TOO_MANY
    for route, page in ROUTES.items():
        pattern = re.escape(route).replace("CODE", "([^/.]{1,16})").replace(r"\*", "(.+)")
        if match := re.fullmatch(pattern, path):
            if "CODE" in route:
                return _in_room(route, match[1], request, site)
            return page(request, site, *match.groups())
    return NOT_FOUND


def _in_room(route: str, code: str, request: PageRequest, site: Site) -> Page | Later:
    try:
        room = site.hub.room_by_code(code, request.address, site.now)
    except RefusedError as error:
        if route in _TYPED_BY_PEOPLE:
            return seat_pages.turned_away(request, error)
        return Page(f"{error}\n".encode(), status=HTTPStatus.TOO_MANY_REQUESTS)
    if room is None and route in _TYPED_BY_PEOPLE:
        return seat_pages.turned_away(request, RefusedError("no_such_room", code=""))
    if room and (route in _IN_ANY_ROOM or room.event.tournament(site.now)):
        return ROUTES[route](request, site, room)
    return NOT_FOUND
