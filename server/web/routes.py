"""Which function answers which path."""

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Literal, NamedTuple

from eightoff.server.rooms.room import Room
from eightoff.server.web import (
    assets,
    club_pages,
    home_pages,
    metrics,
    seat_pages,
    tournament_pages,
)
from eightoff.server.web.page import NOT_FOUND, DeferredPage, Page, PageRequest, Site, status_of
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.refusals import RefusedError

_Answer = Callable[..., Page | DeferredPage]  # is given the request and the site first
_COST_OF_A_FILE = 0.02  # a seat has dozens, and a whole hall may come from one address at once


class OpenRoute(NamedTuple):
    """Needs no code or key. Its page is given what stood for the *."""

    page: _Answer
    cost: float = 1  # against the address's `page_rate`


class RoomRoute(NamedTuple):
    """Its page is given the room whose CODE it has."""

    page: _Answer
    in_any_room: bool = False  # and not only in one with a big screen
    typed_by_people: bool = False  # who are then turned away by a page
    if_gone: _Answer | None = None  # is given the code
    cost: float = 1


class ClubRoute(NamedTuple):
    """Its page is given the club whose SECRET or KEY it has, and what stood for any NUMBER."""

    page: _Answer
    key_opens: Literal["home", "member", "organiser"] = "home"
    is_file: bool = False
    turned_away: Callable[[PageRequest, str], Page | DeferredPage] = club_pages.turned_away
    cost: float = 1


def _room_page(request: PageRequest, site: Site, room: Room) -> Page | DeferredPage:
    if room.event.has_big_screen:
        return tournament_pages.big_screen(request, site, room)
    return Page.leading_to(f"/{room.code}/play", request)


_HOME = ClubRoute(home_pages.home, turned_away=home_pages.turned_away)
# The first that fits answers.
ROUTES: dict[str, OpenRoute | RoomRoute | ClubRoute] = {
    "/": OpenRoute(seat_pages.front),
    "/healthz": OpenRoute(lambda *_: Page(b"ok\n")),
    "/metrics": OpenRoute(metrics.page),
    "/static/*": OpenRoute(assets.file, cost=_COST_OF_A_FILE),
    "/club/changes/*": OpenRoute(club_pages.changes, cost=_COST_OF_A_FILE),
    "/club/me/KEY": _HOME._replace(key_opens="member"),
    "/club/organiser/KEY": _HOME._replace(key_opens="organiser"),
    "/club/SECRET/home": _HOME,
    "/club/SECRET/qr.svg": ClubRoute(home_pages.qr_code, is_file=True),
    "/club/SECRET": ClubRoute(club_pages.season),
    "/club/SECRET/season.csv": ClubRoute(club_pages.season_csv, is_file=True),
    "/club/SECRET/season.json": ClubRoute(club_pages.season_json, is_file=True),
    "/club/SECRET/season/NUMBER": ClubRoute(club_pages.season),
    "/club/SECRET/season/NUMBER.csv": ClubRoute(club_pages.season_csv, is_file=True),
    "/club/SECRET/season/NUMBER.json": ClubRoute(club_pages.season_json, is_file=True),
    "/club/SECRET/member/NUMBER": ClubRoute(club_pages.member),
    "/club/SECRET/members.csv": ClubRoute(club_pages.members, is_file=True),
    "/CODE": RoomRoute(_room_page, in_any_room=True, typed_by_people=True),
    "/CODE/play": RoomRoute(seat_pages.seat, in_any_room=True, typed_by_people=True),
    "/CODE/check-in.json": RoomRoute(
        seat_pages.check_in_list, in_any_room=True, cost=_COST_OF_A_FILE
    ),
    "/CODE/qr.svg": RoomRoute(seat_pages.qr_code, in_any_room=True),
    "/CODE/state.json": RoomRoute(tournament_pages.state, if_gone=tournament_pages.last_state),
    "/CODE/standings.csv": RoomRoute(tournament_pages.standings),
    "/CODE/results.json": RoomRoute(tournament_pages.results),
    "/CODE/races.zip": RoomRoute(tournament_pages.races),
    "/CODE/print": RoomRoute(tournament_pages.printout),
}
_BLANKS = {
    "CODE": "([^/.]{1,16})",
    "SECRET": "([^/]+)",
    "KEY": "([^/]+)",
    "NUMBER": "([0-9]{1,9})",
    r"\*": "(.+)",
}
_PATTERNS = {
    route: re.compile(re.sub(r"[A-Z]+|\\\*", lambda blank: _BLANKS[blank[0]], re.escape(route)))
    for route in ROUTES
}
_LINK = re.compile(r"(/[A-Za-z0-9._-]+)+")
_NOWHERE = OpenRoute(lambda *_: NOT_FOUND)
_TOO_MANY = Page(b"Too many requests. Wait a moment.\n", status=HTTPStatus.TOO_MANY_REQUESTS)


def respond(request: PageRequest, site: Site) -> Page | DeferredPage:
    path = "/" + request.path.strip("/")
    route, blanks = _route_to(path)
    if not site.hub.admission.may_have_page(request.visitor, site.now, route.cost):
        return _TOO_MANY
    if (meant := _without_what_follows(path)) != path:
        return Page.leading_to(meant, request)
    try:
        match route:
            case ClubRoute():
                return _in_club(route, blanks, request, site)
            case RoomRoute():
                return _in_room(route, blanks[0], request, site)
            case OpenRoute():
                return route.page(request, site, *blanks)
    except RefusedError as error:
        return Page(f"{error}\n".encode(), status=status_of(error.code))


def _route_to(path: str) -> tuple[OpenRoute | RoomRoute | ClubRoute, tuple[str, ...]]:
    """With what stands in its blanks."""
    for name, route in ROUTES.items():
        if match := _PATTERNS[name].fullmatch(path):
            return route, match.groups()
    return _NOWHERE, ()


def _without_what_follows(path: str) -> str:
    """A chat may take a bracket, a space or the like after a link to be part of it."""
    link = found[0].rstrip("/._-") if (found := _LINK.match(path)) else ""
    # As "club" could, in a wrong link to one.
    could_be_a_code = link.count("/") == 1 and path.count("/") > 1
    return (
        link if not could_be_a_code and any(p.fullmatch(link) for p in _PATTERNS.values()) else path
    )


def _in_club(
    route: ClubRoute, blanks: tuple[str, ...], request: PageRequest, site: Site
) -> Page | DeferredPage:
    """A wrong key counts as a wrong code, and so does one of another kind."""
    key, *others = blanks
    try:
        site.hub.admission.check_guessing(request.visitor, site.now)
        access = site.hub.opened_by(key, site.now)
        if access and request.under_node and not route.is_file:  # or its websocket might go astray
            return Page.leading_to(request.under_node, request)._replace(secret=True)
        if access is None or access.key.opens != route.key_opens:
            site.hub.admission.wrong_code(request.visitor, site.now)
            return route.turned_away(request, "no_such_club")
        return route.page(request, site, access.club, *others)
    except RefusedError as error:
        return route.turned_away(request, error.code)


def _in_room(route: RoomRoute, code: str, request: PageRequest, site: Site) -> Page | DeferredPage:
    try:
        room = site.hub.room_by_code(code, request.visitor, site.now)
    except RefusedError as error:
        if route.typed_by_people:
            return seat_pages.turned_away(request, error)
        raise
    if room is None and route.typed_by_people:
        return seat_pages.turned_away(request, RefusedError("no_such_room", code=""))
    if room is None and route.if_gone:
        return route.if_gone(request, site, normalise_code(code))
    if room and (route.in_any_room or room.event.has_big_screen):
        return route.page(request, site, room)
    return NOT_FOUND
