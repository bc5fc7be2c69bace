"""The room's link and its QR code."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.network.dialling import is_local, is_this_computer
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import (
    BODY,
    CONTROL,
    GAP,
    HEADING,
    PAD,
    SMALL,
    STRONG,
    TITLE,
)
from eightoff.client.ui.parts.qr_code import QrCode
from eightoff.client.ui.screens.links import copy_link
from eightoff.client.ui.screens.room.elsewhere.page import ElsewherePage
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Dialog, Option, OptionList
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import (
    Button,
    ButtonKind,
    Hotspot,
    Label,
    Panel,
    Paragraph,
    Widget,
)
from eightoff.client.ui.words.language import tr
from eightoff.shared.protocol.messages import Configure


def who_can_use_the_link(visit: Visit) -> str:
    host = visit.invites[0].host
    if is_this_computer(host):
        return tr("The link, for this computer only")
    return (
        tr("The link, for friends on this network")
        if is_local(host)
        else tr("The link, for friends anywhere")
    )


def _how_friends_join(visit: Visit) -> str:
    if is_local(visit.invites[0].host):
        return tr("Friends on your Wi-Fi scan the code or open the link. They install nothing.")
    return tr("Friends scan the code or open the link, on any phone. They install nothing.")


def small_qr_code(box: Box, shell: Shell, visit: Visit) -> Iterator[Widget]:
    yield Hotspot(box.inset(-3), "qr", InvitePage(shell, visit).open)
    yield QrCode(box, visit.invites[0].link)


def invitation(box: Box, shell: Shell, visit: Visit) -> Iterator[Widget]:
    """The lobby's first job."""
    yield Panel(box)
    rows, invite = Cutter(box.inset(PAD, 16), GAP), visit.invites[0]
    yield Label(rows.top(34, 0), tr("Invite your friends"), HEADING, align="centre")
    yield Paragraph(
        rows.top(2 * SMALL.line + 4), _how_friends_join(visit), SMALL, "muted", "centre"
    )
    more = rows.bottom(38)
    lines = len(shell.painter.wrap(invite.link, STRONG, rows.rest.w, 4))
    elsewhere = rows.bottom(38) if visit.can_open_up else None
    copy, link, audience = rows.bottom(48), rows.bottom(STRONG.line * lines, 4), rows.bottom(20)
    side = min(rows.rest.w, rows.rest.h - 6)
    yield QrCode(rows.rest.centred(side, side), invite.link)
    yield caption(audience, who_can_use_the_link(visit), "centre")
    yield Paragraph(link, invite.link, STRONG, "accent", "centre")
    kind: ButtonKind = "normal" if visit.session.seats[1:] else "primary"
    yield Button(copy, "copy", tr("Copy link"), partial(copy_link, shell, invite), "copy", kind)
    if elsewhere:
        page = ElsewherePage(shell, visit)
        yield Button(elsewhere, "elsewhere", tr("Invite friends elsewhere"), page.open, "join")
    text = tr("Room code {code}, and more", code=visit.session.code)
    yield Button(more, "invite", text, InvitePage(shell, visit).open, "next", "quiet")


class InvitePage(Dialog):
    """The QR code, large enough for a room, and all the choices about who can come."""

    first_focus = "close"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        self._visit = visit

    def build(self, area: Box) -> Iterator[Widget]:
        visit, session = self._visit, self._visit.session
        rows = yield from self.frame(area, tr("Invite"), 820, 476)
        yield caption(rows.top(20, 0), who_can_use_the_link(visit))
        yield Label(rows.top(40, 12), visit.invites[0].link, HEADING)
        yield QrCode(rows.left(404, 28), visit.invites[0].link)
        yield self.close_button(rows)
        yield caption(rows.top(20, 0), tr("Room code"))
        yield Label(rows.top(46, 4), session.code, TITLE, "accent")
        yield Paragraph(rows.top(72), _how_friends_join(visit), BODY, "muted")
        if session.tournament:
            screen = Cutter(rows.bottom(44))
            yield caption(screen.top(20), tr("Big screen"))
            yield Label(screen.rest, visit.invites[0].page_url, SMALL)
        copy = partial(copy_link, self.shell, visit.invites[0])
        yield Button(rows.top(CONTROL), "copy", tr("Copy link"), copy, "copy")
        if visit.can_open_up:
            page = ElsewherePage(self.shell, visit)
            text = tr("Invite friends elsewhere")
            yield Button(rows.top(CONTROL), "elsewhere", text, page.open, "join")
        if len(visit.invites) > 1:
            yield Button(rows.top(CONTROL), "address", tr("Other address"), self._choose_address)
        if visit.ticket.hosted and session.is_host and session.room:
            kinds = {False: tr("Anyone on this Wi-Fi"), True: tr("Only with the link")}
            private = session.room.settings.private
            yield from Form(rows, 60).choice("private", tr("Room"), kinds, private, self._hide)

    def _hide(self, private: bool) -> None:
        self._visit.ask(Configure(private=private))

    def _choose_address(self) -> None:
        """A computer with a VPN or two networks has several, and only the host knows which."""
        share = self._visit.share
        options = [
            Option(f"address {n}", one.address, "next" if n else "check", partial(share, one.host))
            for n, one in enumerate(self._visit.invites)
        ]
        OptionList(self.shell, tr("Address in the link"), options).open()
