"""Which function answers which path."""

import re
from collections.abc import Callable
from http import HTTPStatus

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


def _room_page(request: PageRequest, site: Site, room: Room) -> Page | DeferredPage:
    if room.event.public_view(site.now):
        return tournament_pages.big_screen(request, site, room)
    return Page.leading_to(f"/{room.code}/play", request)


# Each is given the request and the site; then for CODE its room, for SECRET or KEY its club, and
# for NUMBER or * what stood there. The first that fits answers.
ROUTES: dict[str, Callable[..., Page | DeferredPage]] = {
    "/": seat_pages.front,
    "/healthz": lambda *_: Page(b"ok\n"),
    "/metrics": metrics.page,
    "/static/*": assets.file,
    "/club/changes/*": club_pages.changes,
    "/club/me/KEY": home_pages.home,
    "/club/organiser/KEY": home_pages.home,
    "/club/SECRET/home": home_pages.home,
    "/club/SECRET/qr.svg": home_pages.qr_code,
    "/club/SECRET": club_pages.season,
    "/club/SECRET/season.csv": club_pages.season_csv,
    "/club/SECRET/season.json": club_pages.season_json,
    "/club/SECRET/season/NUMBER": club_pages.season,
    "/club/SECRET/season/NUMBER.csv": club_pages.season_csv,
    "/club/SECRET/season/NUMBER.json": club_pages.season_json,
    "/club/SECRET/member/NUMBER": club_pages.member,
    "/club/SECRET/members.csv": club_pages.members,
    "/CODE": _room_page,
    "/CODE/play": seat_pages.seat,
    "/CODE/check-in.json": seat_pages.check_in_list,
    "/CODE/qr.svg": seat_pages.qr_code,
    "/CODE/state.json": tournament_pages.state,
    "/CODE/standings.csv": tournament_pages.standings,
    "/CODE/results.json": tournament_pages.results,
    "/CODE/races.zip": tournament_pages.races,
    "/CODE/print": tournament_pages.printout,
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
_KEYS = {"/club/me/": "member", "/club/organiser/": "organiser"}
_TYPED_BY_PEOPLE = ("/CODE", "/CODE/play")
_IN_ANY_ROOM = (*_TYPED_BY_PEOPLE, "/CODE/check-in.json", "/CODE/qr.svg")
_COST_OF_A_FILE = 0.02  # a seat has dozens, and a whole hall may come from one address at once
_LINK = re.compile(r"(/[A-Za-z0-9._-]+)+")
_TOO_MANY = Page(b"Too many requests. Wait a moment.\n", status=HTTPStatus.TOO_MANY_REQUESTS)


def respond(request: PageRequest, site: Site) -> Page | DeferredPage:
    path = "/" + request.path.strip("/")
    cheap = path.startswith(("/static/", "/club/changes/")) or path.endswith("/check-in.json")
    if not site.hub.admission.may_have_page(
        request.visitor, site.now, _COST_OF_A_FILE if cheap else 1
    ):
        return _TOO_MANY
    if (meant := _without_what_follows(path)) != path:
        return Page.leading_to(meant, request)
    try:
        return _page_at(path, request, site)
    except RefusedError as error:
        return Page(f"{error}\n".encode(), status=status_of(error.code))


def _page_at(path: str, request: PageRequest, site: Site) -> Page | DeferredPage:
    for route, page in ROUTES.items():
        if match := _PATTERNS[route].fullmatch(path):
            if "SECRET" in route or "KEY" in route:
                return _in_club(route, match.groups(), request, site)
            if "CODE" in route:
                return _in_room(route, match[1], request, site)
            return page(request, site, *match.groups())
    return NOT_FOUND


def _without_what_follows(path: str) -> str:
    """A chat may take a bracket, a space or the like after a link to be part of it."""
    link = found[0].rstrip("/._-") if (found := _LINK.match(path)) else ""
    # As "club" could, in a wrong link to one.
    could_be_a_code = link.count("/") == 1 and path.count("/") > 1
    return (
        link if not could_be_a_code and any(p.fullmatch(link) for p in _PATTERNS.values()) else path
    )


def _in_club(
    route: str, blanks: tuple[str, ...], request: PageRequest, site: Site
) -> Page | DeferredPage:
    """A wrong key counts as a wrong code, and so does one of another kind."""
    key, *others = blanks
    wanted = next((opens for start, opens in _KEYS.items() if route.startswith(start)), "home")
    is_home = ROUTES[route] is home_pages.home
    turned_away = home_pages.turned_away if is_home else club_pages.turned_away
    try:
        site.hub.admission.check_guessing(request.visitor, site.now)
        access = site.hub.opened_by(key, site.now)
        if access and request.under_node and "." not in route:  # or its websocket might go astray
            return Page.leading_to(request.under_node, request)._replace(secret=True)
        if access is None or access.key.opens != wanted:
            site.hub.admission.wrong_code(request.visitor, site.now)
            return turned_away(request, "no_such_club")
        return ROUTES[route](request, site, access.club, *others)
    except RefusedError as error:
        return turned_away(request, error.code)


def _in_room(route: str, code: str, request: PageRequest, site: Site) -> Page | DeferredPage:
    try:
        room = site.hub.room_by_code(code, request.visitor, site.now)
    except RefusedError as error:
        if route in _TYPED_BY_PEOPLE:
            return seat_pages.turned_away(request, error)
        raise
    if room is None and route in _TYPED_BY_PEOPLE:
        return seat_pages.turned_away(request, RefusedError("no_such_room", code=""))
    if room is None and route == "/CODE/state.json":
        return tournament_pages.last_state(request, site, normalise_code(code))
    if room and (route in _IN_ANY_ROOM or room.event.public_view(site.now)):
        return ROUTES[route](request, site, room)
    return NOT_FOUND
