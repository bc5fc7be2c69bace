"""The seat in a browser, and the ways to it."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from http import HTTPStatus
from io import BytesIO

from eightoff.server.rooms.room import Room
from eightoff.server.web import assets
from eightoff.server.web.page import JSON, DeferredPage, Page, PageRequest, Site
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol import wire
from eightoff.shared.protocol.links import seat_link
from eightoff.shared.protocol.refusals import SENTENCES, RefusedError

_STATUSES = {"": HTTPStatus.OK, "no_such_room": HTTPStatus.NOT_FOUND}
_NAMEABLE_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


def seat(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    return DeferredPage.of(_seat, request.depth, request.language, request.hosts, room.state.title)


def turned_away(request: PageRequest, why: RefusedError) -> DeferredPage:
    """The same page, since one who has a seat may still be let in. It leaves the code out."""
    return DeferredPage.of(_seat, request.depth, request.language, request.hosts, "", why.code)


def _seat(depth: int, code: str, hosts: tuple[str, ...], title: str, refusal: str = "") -> Page:
    words = language(code)
    if refusal == "no_such_room":
        said = words.tr("There is no such room, or it has closed. Ask the host for a new link.")
    elif refusal:
        said = words.tr(SENTENCES[refusal])
    else:
        said = words.tr("Eight Off needs JavaScript, in a browser from 2022 or later.")
    invitation = words.tr(
        "Join the race: solitaire, with the same cards for all. Nothing to install."
    )
    preview = assets.preview(title or words.tr("Eight Off"), said if refusal else invitation)
    page = assets.document(
        depth, "seat/page.html", language=code, refusal=refusal, said=escape(said), preview=preview
    )
    # Safari 15 does not take 'self' to cover a websocket.
    own = " ".join(("connect-src 'self'", *_socket_sources(hosts)))
    policy = page.policy.replace("connect-src 'self'", own) + "; frame-ancestors 'none'"
    return page._replace(status=_STATUSES.get(refusal, HTTPStatus.TOO_MANY_REQUESTS), policy=policy)


def _socket_sources(hosts: Iterable[str]) -> Iterator[str]:
    for host in hosts:
        # A policy cannot name some hosts, such as an IPv6 address, and then takes the scheme alone.
        named = f"//{host}" if _NAMEABLE_HOST.fullmatch(host) else ""
        yield from (f"ws:{named}", f"wss:{named}")


def check_in_list(request: PageRequest, site: Site, room: Room) -> Page:
    """Asked for as a page, so that a phone needs its one websocket only for its seat."""
    return Page(wire.JSON.encode(room.event.check_in_list(request.check_in_query)), JSON)


def qr_code(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    return DeferredPage.of(_qr_code, seat_link(request.origin(), room.code))


def _qr_code(link: str) -> Page:
    import segno  # late, since only the process that builds pages needs it

    segno.make_qr(link, error="m").save(svg := BytesIO(), "svg", omitsize=True, light="#fff")
    return Page(svg.getvalue(), "image/svg+xml")
