"""The seat in a browser, and the ways to it."""

from html import escape
from http import HTTPStatus
from io import BytesIO

from eightoff.server.rooms.room import Room
from eightoff.server.web import assets
from eightoff.server.web.page import Later, Page, PageRequest, Site
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.links import seat_link
from eightoff.shared.protocol.refusals import RefusedError

_STATUSES = {"": HTTPStatus.OK, "no_such_room": HTTPStatus.NOT_FOUND}


def seat(request: PageRequest, site: Site, room: Room) -> Later:
    return Later.of(_seat, request.depth, request.language, "", "")


def turned_away(request: PageRequest, why: RefusedError) -> Later:
    """The same page, since one who has a seat may still be let in. It leaves the code out."""
    return Later.of(_seat, request.depth, request.language, why.code, why.template)


def _seat(depth: int, code: str, refusal: str, sentence: str) -> Page:
    words = language(code)
    if refusal == "no_such_room":
        said = words.tr("There is no such room, or it has closed. Ask the host for a new link.")
    else:
        said = words.tr(sentence)
    needs = words.tr("Eight Off needs JavaScript, in a browser from 2022 or later.")
    page = assets.document(
        depth, "seat/page.html", language=code, refusal=refusal, said=escape(said or needs)
    )
    status = _STATUSES.get(refusal, HTTPStatus.TOO_MANY_REQUESTS)
    return page._replace(status=status, policy=page.policy + "; frame-ancestors 'none'")


def to_the_seat(request: PageRequest, room: Room) -> Page:
    location = "../" * request.depth + f"{room.code}/play"
    return Page(b"", status=HTTPStatus.FOUND, location=location)


def qr_code(request: PageRequest, site: Site, room: Room) -> Later:
    return Later.of(_qr_code, seat_link(request.origin(), room.code))


def _qr_code(link: str) -> Page:
    import segno  # late, since only the process that builds pages needs it

    segno.make_qr(link, error="m").save(svg := BytesIO(), "svg", omitsize=True, light="#fff")
    return Page(svg.getvalue(), "image/svg+xml")
