"""A club's home in a browser. The page is only a frame, which its websocket fills."""

from html import escape
from http import HTTPStatus

from eightoff.server.club.club import Club
from eightoff.server.web import assets, seat_pages
from eightoff.server.web.page import DeferredPage, Page, PageRequest, Site
from eightoff.server.web.seat_pages import NEEDS_SCRIPTS, Browser
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.links import node_prefix
from eightoff.shared.protocol.refusals import SENTENCES

_SCRIPTS = ("phrases/clubs.js", "phrases/races.js", "home/main.js")
_STATUSES = {"": HTTPStatus.OK, "no_such_club": HTTPStatus.NOT_FOUND}


def home(request: PageRequest, site: Site, club: Club) -> DeferredPage:
    """The same page by any of the club's keys, since it reads that from its own address."""
    about = club.id, club.name, club.home_link
    return DeferredPage.of(_home, Browser.of(request), _root(request, site), "", *about)


def turned_away(request: PageRequest, *, locked_out: bool) -> DeferredPage:
    """The same page too, since the browser may have another key to that club."""
    refusal = "too_many_wrong_codes" if locked_out else "no_such_club"
    return DeferredPage.of(_home, Browser.of(request), "", refusal, "", "", "")


def _root(request: PageRequest, site: Site) -> str:
    """As the others reach it."""
    return request.origin() + node_prefix(site.hub.node)


def _home(browser: Browser, origin: str, refusal: str, club: str, name: str, link: str) -> Page:
    words = language(browser.language)
    title = name or words.tr("Eight Off")
    said = words.tr(SENTENCES[refusal]) if refusal else words.say(NEEDS_SCRIPTS)
    invitation = words.tr("A race at solitaire every day, with the same cards for all of us.")
    texts = {"title": title, "said": said, "club": club, "club_name": name, "link": link}
    page = browser.page(
        "home/page.html",
        _SCRIPTS,
        origin=escape(origin),
        refusal=refusal,
        preview=assets.preview(title, said if refusal else invitation),
        **{blank: escape(text) for blank, text in texts.items()},
    )
    return page._replace(status=_STATUSES.get(refusal, HTTPStatus.TOO_MANY_REQUESTS), secret=True)


def qr_code(request: PageRequest, site: Site, club: Club) -> DeferredPage:
    return DeferredPage.of(_qr_code, _root(request, site) + club.home_link)


def _qr_code(link: str) -> Page:
    return seat_pages.as_qr_code(link)._replace(secret=True)
