"""The club's pages and files, for those who have its link.

Each is built in the page worker from the packed ledger, and kept until that changes.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import sha256
from html import escape
from http import HTTPStatus
from typing import NamedTuple

from eightoff.server.club.club import Club
from eightoff.server.core.records import changes_token
from eightoff.server.web import assets
from eightoff.server.web.page import JSON, DeferredPage, Page, PageRequest, Site, status_of
from eightoff.shared.club import tally
from eightoff.shared.club.seasons import latest_season
from eightoff.shared.formats import spreadsheets
from eightoff.shared.formats.club import exports, pages
from eightoff.shared.formats.club.members import members_csv
from eightoff.shared.formats.club.results import ClubResults
from eightoff.shared.formats.exports import file_stem
from eightoff.shared.i18n.language import Phrase, language
from eightoff.shared.protocol.refusals import SENTENCES

_LOCKED_OUT = Phrase("Too many wrong links have been tried. Wait a minute, and try again.")


class _PageContext(NamedTuple):
    """All that a page depends on besides the ledger."""

    secret: str
    stamp: str
    date: str
    code: str
    depth: int
    takes_gzip: bool

    @property
    def links(self) -> pages.Links:
        return pages.Links("../" * self.depth + f"club/{self.secret}", self.code)


def turned_away(request: PageRequest, refusal: str) -> DeferredPage:
    return DeferredPage.of(_turned_away, request.depth, request.language, refusal)


def changes(request: PageRequest, site: Site, token: str) -> Page:
    """What an open page polls. A hall of them with a replaced link must lock nobody out.

    So it is asked with a token that is too long to guess and opens nothing else, and a wrong one
    is not counted.
    """
    access = site.hub.opened_by(token, site.now)
    if access and access.key.opens == "changes":
        return Page(_stamp(access.club.packed()).encode())
    return Page(b"", status=HTTPStatus.NOT_FOUND)


def season(request: PageRequest, site: Site, club: Club, number: str = "") -> DeferredPage:
    return _deferred(request, club, _season, number)


def season_csv(request: PageRequest, site: Site, club: Club, number: str = "") -> DeferredPage:
    return _deferred(request, club, _season_file, number, "csv", spreadsheets.CONTENT_TYPE)


def season_json(request: PageRequest, site: Site, club: Club, number: str = "") -> DeferredPage:
    return _deferred(request, club, _season_file, number, "json", JSON)


def member(request: PageRequest, site: Site, club: Club, number: str) -> DeferredPage:
    return _deferred(request, club, _member, number)


def members(request: PageRequest, site: Site, club: Club) -> DeferredPage:
    return _deferred(request, club, _members)


def _deferred(
    request: PageRequest, club: Club, build: Callable[..., Page], *which: str
) -> DeferredPage:
    packed = club.packed()
    context = _PageContext(
        secret=club.links.secret,
        stamp=_stamp(packed),
        date=club.calendar.today(),
        code=request.language,
        depth=request.depth,
        takes_gzip=request.takes_gzip,
    )
    work = partial(_built, build, packed, context, *which)
    # By the secret too, or one who waited with an old link could be handed a page with the new.
    key = build, which, context.code, context.depth, context.takes_gzip, club.links.secret
    return DeferredPage(key, context, lambda: work)


@lru_cache(maxsize=1)
def _stamp(packed: bytes) -> str:
    return sha256(packed).hexdigest()[:16]


@lru_cache(maxsize=1)  # a hundred members' pages then share one working out of the ratings
def _results(packed: bytes) -> ClubResults:
    return ClubResults(tally.unpack(packed))


def _built(build: Callable[..., Page], packed: bytes, context: _PageContext, *which: str) -> Page:
    page = build(_results(packed), context, *which)._replace(secret=True)
    return page.compressed(context.takes_gzip)


def _season_named(results: ClubResults, number: str) -> str | None:
    if not number:
        return latest_season(results.ledger)
    return next(
        (name for name, n in results.ledger.season_numbers.items() if n == int(number)), None
    )


def _season(results: ClubResults, context: _PageContext, number: str) -> Page:
    if name := _season_named(results, number):
        return _document(
            context, name, pages.season_body(results, name, context.date, context.links)
        )
    if number:
        return _missing(context)
    tr = language(context.code).tr
    said = tr("The standings appear when an evening counts towards a season.")
    return _document(context, tr("Club"), pages.notice_body(tr("Club"), said, context.code))


def _season_file(
    results: ClubResults, context: _PageContext, number: str, ending: str, kind: str
) -> Page:
    if (name := _season_named(results, number)) is None:
        return _missing(context)
    filename = f"{file_stem(name, context.date)}.{ending}"
    body = exports.as_file(filename, results.season(name), context.date, context.code)
    return Page(body, kind, filename=filename)


def _member(results: ClubResults, context: _PageContext, number: str) -> Page:
    found = results.members.get(results.ledger.merged.get(int(number), int(number)))
    if found is None or found.removed:
        return _missing(context)
    body = pages.member_body(results, found.id, context.date, context.links)
    return _document(context, found.name, body)


def _members(results: ClubResults, context: _PageContext) -> Page:
    stem = file_stem(language(context.code).tr("Members"), context.date)
    body = members_csv(results.roll(), context.code, context.date)
    return Page(body, spreadsheets.CONTENT_TYPE, filename=f"{stem}.csv")


def _missing(context: _PageContext) -> Page:
    tr = language(context.code).tr
    body = pages.notice_body(
        tr("Club"), tr("The club has no such page."), context.code, context.links
    )
    return _document(context, tr("Club"), body)._replace(status=HTTPStatus.NOT_FOUND)


def _turned_away(depth: int, code: str, refusal: str) -> Page:
    words = language(code)
    title, locked_out = words.tr("Club"), refusal == "too_many_wrong_codes"
    said = words.say(_LOCKED_OUT) if locked_out else words.tr(SENTENCES[refusal])
    page = _framed(depth, code, title, pages.notice_body(title, said, code), changes="", stamp="")
    return page._replace(status=status_of(refusal), secret=True)


def _document(context: _PageContext, title: str, body: str) -> Page:
    changes = "../" * context.depth + f"club/changes/{changes_token(context.secret)}"
    return _framed(context.depth, context.code, title, body, changes=changes, stamp=context.stamp)


def _framed(depth: int, code: str, title: str, body: str, **blanks: str) -> Page:
    blanks |= {"language": code, "title": escape(title), "body": body}
    page = assets.document(depth, "club/page.html", ["club/page.js"], **blanks)
    return page._replace(policy=page.policy + "; frame-ancestors 'none'")
