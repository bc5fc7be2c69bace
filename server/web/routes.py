"""Which function answers which path."""

import re
from collections.abc import Callable
from http import HTTPStatus

from eightoff.server.web import assets, metrics, tournament_pages
from eightoff.server.web.page import GREETING, NOT_FOUND, Later, Page, PageRequest, Site
from eightoff.shared.protocol.codes import CODE_LENGTH
from eightoff.shared.protocol.refusals import RefusedError

# Each is given the request and the site; then for CODE its room, and for * the rest of the path.
ROUTES: dict[str, Callable[..., Page | Later]] = {
    "/": lambda *_: GREETING,
    "/healthz": lambda *_: Page(b"ok\n"),
    "/metrics": metrics.page,
    "/static/*": assets.file,
    "/CODE": tournament_pages.big_screen,
    "/CODE/state.json": tournament_pages.state,
    "/CODE/standings.csv": tournament_pages.standings,
    "/CODE/results.json": tournament_pages.results,
    "/CODE/races.zip": tournament_pages.races,
    "/CODE/print": tournament_pages.printout,
}
_TOO_MANY = Page(b"Too many requests. Wait a moment.\n", status=HTTPStatus.TOO_MANY_REQUESTS)


def respond(request: PageRequest, site: Site) -> Page | Later:
    if not site.hub.admission.may_have_page(request.address, site.now):
        return _TOO_MANY
    path = "/" + request.path.strip("/")
    for route, page in ROUTES.items():
        pattern = re.escape(route).replace("CODE", f"([^/]{{{CODE_LENGTH}}})")
        if not (match := re.fullmatch(pattern.replace(r"\*", "(.+)"), path)):
            continue
        if "CODE" not in route:
            return page(request, site, *match.groups())
        try:
            room = site.hub.room_with_pages(match[1], request.address, site.now)
        except RefusedError as error:
            return Page(f"{error}\n".encode(), status=HTTPStatus.TOO_MANY_REQUESTS)
        return page(request, site, room) if room else NOT_FOUND
    return NOT_FOUND
