"""The seat in a browser, and the ways to it: the front page and the QR code."""

from html import escape
from io import BytesIO
from typing import NamedTuple

from eightoff.server.events.friendly import Friendly
from eightoff.server.events.members.daily import DailyRace
from eightoff.server.rooms.room import Room
from eightoff.server.web import assets
from eightoff.server.web.page import JSON, DeferredPage, Page, PageRequest, Site, status_of
from eightoff.shared.i18n.language import Phrase, language
from eightoff.shared.protocol import wire
from eightoff.shared.protocol.links import seat_link
from eightoff.shared.protocol.refusals import SENTENCES, RefusedError

NEEDS_SCRIPTS = Phrase("Eight Off needs JavaScript, in a browser from 2022 or later.")
_OF_A_RACE = ("phrases/races.js", "phrases/lessons.js")
_ANY_KIND = (*_OF_A_RACE, "phrases/tournaments.js", "seat/main.js")
_LIGHTER = {
    DailyRace: (*_OF_A_RACE, "phrases/clubs.js", "seat/daily.js"),
    Friendly: (*_OF_A_RACE, "seat/friends.js"),
}


class Browser(NamedTuple):
    """All of a request that a page depends on."""

    depth: int
    language: str
    hosts: tuple[str, ...]
    takes_gzip: bool

    @staticmethod
    def of(request: PageRequest) -> "Browser":
        return Browser(request.depth, request.language, request.hosts, request.takes_gzip)

    def page(self, name: str, scripts: tuple[str, ...], **markup: str) -> Page:
        page = assets.document(self.depth, name, scripts, language=self.language, **markup)
        return assets.with_websocket(page, self.hosts).compressed(self.takes_gzip)


def front(request: PageRequest, site: Site) -> DeferredPage:
    hosting = site.hub.access.hosting_for(request.visitor)
    return DeferredPage.of(_front, Browser.of(request), hosting)


def _front(browser: Browser, hosting: str) -> Page:
    words = language(browser.language)
    about = words.tr(
        "Race your friends at solitaire. Everyone gets the same cards, and the first to get them "
        "all up wins. Nothing to install."
    )
    return browser.page(
        "front/page.html",
        ("front/main.js",),
        hosting=hosting,
        about=escape(about),
        said=escape(words.say(NEEDS_SCRIPTS)),
        preview=assets.preview(words.tr("Eight Off"), about),
    )


def seat(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    scripts = next(
        (its for kind, its in _LIGHTER.items() if isinstance(room.event, kind)), _ANY_KIND
    )
    return DeferredPage.of(
        _seat, Browser.of(request), scripts, request.origin(), room.state.title, ""
    )


def turned_away(request: PageRequest, why: RefusedError) -> DeferredPage:
    """The same page, since one who has a seat may still be let in. It leaves the code out."""
    return DeferredPage.of(_seat, Browser.of(request), _ANY_KIND, request.origin(), "", why.code)


def _seat(
    browser: Browser, scripts: tuple[str, ...], origin: str, title: str, refusal: str
) -> Page:
    words = language(browser.language)
    if refusal == "no_such_room":
        said = words.tr("There is no such room, or it has closed. Ask the host for a new link.")
    elif refusal:
        said = words.tr(SENTENCES[refusal])
    else:
        said = words.say(NEEDS_SCRIPTS)
    invitation = words.tr(
        "Join the race: solitaire, with the same cards for all. Nothing to install."
    )
    page = browser.page(
        "seat/page.html",
        scripts,
        origin=escape(origin),
        refusal=refusal,
        said=escape(said),
        preview=assets.preview(title or words.tr("Eight Off"), said if refusal else invitation),
    )
    return page._replace(status=status_of(refusal))


def check_in_list(request: PageRequest, site: Site, room: Room) -> Page:
    """Asked for as a page, so that a phone needs its one websocket only for its seat."""
    return Page(wire.JSON.encode(room.event.check_in_list(request.check_in_query)), JSON)


def qr_code(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    return DeferredPage.of(as_qr_code, seat_link(request.origin(), room.code))


def as_qr_code(link: str) -> Page:
    import segno  # late, since only the process that builds pages needs it

    segno.make_qr(link, error="m").save(svg := BytesIO(), "svg", omitsize=True, light="#fff")
    return Page(svg.getvalue(), "image/svg+xml")
