"""A club's home in a browser. The page is only a frame, which its websocket fills."""

import re
from html import escape

from eightoff.server.club.club import Club
from eightoff.server.web import assets, seat_pages
from eightoff.server.web.page import DeferredPage, Page, PageRequest, Site, status_of
from eightoff.server.web.seat_pages import NEEDS_SCRIPTS, Browser
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.links import node_prefix
from eightoff.shared.protocol.refusals import SENTENCES

_SCRIPTS = ("phrases/clubs.js", "phrases/races.js", "home/main.js")
_BLANK = re.compile(r"\0(\w+) ([^\0]*)\0")


def home(request: PageRequest, site: Site, club: Club) -> DeferredPage:
    """The same page by any of the club's keys, since it reads that from its own address."""
    about = {"club": club.links.club_id, "club_name": club.name, "link": club.links.home}
    return _filled_in(request, "", origin=_root(request, site), **about)


def turned_away(request: PageRequest, refusal: str) -> DeferredPage:
    """The same page too, since the browser may have another key to that club."""
    return _filled_in(request, refusal)


def _filled_in(request: PageRequest, refusal: str, **texts: str) -> DeferredPage:
    """All clubs share one frame, so that a first visit need not wait for the worker."""

    def fill(frame: Page) -> Page:
        def text_for(blank: re.Match[str]) -> str:
            name, otherwise = blank.groups()
            return escape(texts.get(name, "")) or otherwise

        body = _BLANK.sub(text_for, frame.body.decode())
        return frame._replace(body=body.encode()).compressed(request.takes_gzip)

    browser = Browser.of(request)._replace(takes_gzip=False)
    return DeferredPage.of(_frame, browser, refusal)._replace(finish=fill)


def _blank(name: str, otherwise: str = "") -> str:
    return f"\0{name} {otherwise}\0"


def _root(request: PageRequest, site: Site) -> str:
    """As the others reach it."""
    return request.origin() + node_prefix(site.hub.node)


def _frame(browser: Browser, refusal: str) -> Page:
    words = language(browser.language)
    title = _blank("club_name", words.tr("Eight Off"))
    said = words.tr(SENTENCES[refusal]) if refusal else words.say(NEEDS_SCRIPTS)
    invitation = words.tr("A race at solitaire every day, with the same cards for all of us.")
    page = browser.page(
        "home/page.html",
        _SCRIPTS,
        refusal=refusal,
        preview=assets.preview(title, said if refusal else invitation),
        title=escape(title),
        said=escape(said),
        **{name: _blank(name) for name in ("origin", "club", "club_name", "link")},
    )
    return page._replace(status=status_of(refusal), secret=True)


def qr_code(request: PageRequest, site: Site, club: Club) -> DeferredPage:
    return DeferredPage.of(_qr_code, _root(request, site) + club.links.home)


def _qr_code(link: str) -> Page:
    return seat_pages.as_qr_code(link)._replace(secret=True)
