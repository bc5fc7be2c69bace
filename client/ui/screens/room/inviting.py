"""The room's link and its QR code, and opening the room to friends elsewhere."""

import webbrowser
from collections.abc import Iterator
from functools import partial
from typing import Literal

from eightoff.client.network.dialling import is_local, is_this_computer
from eightoff.client.network.hosting import tunnel_target
from eightoff.client.network.invites import Invite, invite_at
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
    Tone,
)
from eightoff.client.ui.parts.qr_code import QrCode
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog, Option, OptionList
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, caption, remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Hotspot, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, tr
from eightoff.shared.protocol.links import public_url
from eightoff.shared.protocol.messages import Configure
from eightoff.shared.protocol.refusals import RefusedError


def copy_link(shell: Shell, invite: Invite) -> None:
    clipboard.copy(invite.link)
    shell.toast(tr("The link is copied. Paste it in a message to your friends."))


def open_in_browser(shell: Shell, url: str) -> None:
    if not webbrowser.open(url := f"{url}?lang={current_language().code}"):
        clipboard.copy(url)
        shell.toast(tr("No browser could be opened. The link is copied, to paste in one."))


def who_can_use_the_link(visit: Visit) -> str:
    host = visit.invites[0].host
    if is_this_computer(host):
        return tr("The link, for this computer only")
    return (
        tr("The link, for friends on this network")
        if is_local(host)
        else tr("The link, for friends anywhere")
    )


def small_qr_code(box: Box, shell: Shell, visit: Visit) -> Iterator[Widget]:
    yield Hotspot(box.inset(-3), "qr", InvitePage(shell, visit).open)
    yield QrCode(box, visit.invites[0].link)


def invitation(box: Box, shell: Shell, visit: Visit) -> Iterator[Widget]:
    """The lobby's first job."""
    yield Panel(box)
    rows, invite = Cutter(box.inset(PAD, 16), GAP), visit.invites[0]
    yield Label(rows.top(34, 0), tr("Invite your friends"), HEADING, align="centre")
    text = tr("Friends scan the code or open the link, on any phone. They install nothing.")
    yield Paragraph(rows.top(2 * SMALL.line + 4), text, SMALL, "muted", "centre")
    more = rows.bottom(38)
    lines = len(shell.painter.wrap(invite.link, STRONG, rows.rest.w, 4))
    elsewhere = rows.bottom(38) if visit.ticket.hosted else None
    copy, link, audience = rows.bottom(48), rows.bottom(STRONG.line * lines, 4), rows.bottom(20)
    side = min(rows.rest.w, rows.rest.h - 6)
    yield QrCode(rows.rest.centred(side, side), invite.link)
    yield caption(audience, who_can_use_the_link(visit), "centre")
    yield Paragraph(link, invite.link, STRONG, "accent", "centre")
    kind: Literal["primary", "normal"] = "normal" if visit.session.seats[1:] else "primary"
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
        text = tr("Friends scan the code or open the link, on any phone. They install nothing.")
        yield Paragraph(rows.top(72), text, BODY, "muted")
        if session.tournament:
            screen = Cutter(rows.bottom(44))
            yield caption(screen.top(20), tr("Big screen"))
            yield Label(screen.rest, visit.invites[0].page_url, SMALL)
        copy = partial(copy_link, self.shell, visit.invites[0])
        yield Button(rows.top(CONTROL), "copy", tr("Copy link"), copy, "copy")
        if visit.ticket.hosted:
            page = ElsewherePage(self.shell, visit)
            text = tr("Invite friends elsewhere")
            yield Button(rows.top(CONTROL), "elsewhere", text, page.open, "join")
        if len(visit.invites) > 1:
            yield Button(rows.top(CONTROL), "address", tr("Other address"), self._choose_address)
        if visit.ticket.hosted and session.is_host and session.room:
            kinds = {False: tr("Listed on this network"), True: tr("Private")}
            private = session.room.settings.private
            yield from Form(rows, 60).choice("private", tr("Room"), kinds, private, self._hide)

    def _hide(self, private: bool) -> None:
        self._visit.ask(Configure(private=private))

    def _choose_address(self) -> None:
        """A computer with a VPN or two networks has several, and only the host knows which."""
        share = self._visit.share
        options: list[Option] = [
            (f"address {n}", one.address, "next" if n else "check", partial(share, one.host))
            for n, one in enumerate(self._visit.invites)
        ]
        OptionList(self.shell, tr("Address in the link"), options).open()


class ElsewherePage(Dialog):
    """Asks the router for a way in, or takes a tunnel's address, and says how it went."""

    first_focus = "router"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        self._visit = visit
        self._address = TextLine(visit.last_public_url, limit=300)
        self._target = ""
        self._problem: RefusedError | None = None

    def open(self) -> None:
        self._target = tunnel_target()
        super().open()

    def build(self, area: Box) -> Iterator[Widget]:
        visit, public_address = self._visit, self._visit.session.public_address
        rows = yield from self.frame(area, tr("Invite friends elsewhere"), 680, 476)
        footer = Cutter(rows.bottom(CONTROL), GAP)
        close = self.close_button(Cutter(footer.right(160)))
        text = tr(
            "Your router can let friends in other towns through to this game, and to nothing else "
            "on your computer. They still need the link. The way closes with your last room."
        )
        yield Paragraph(rows.top(76), text, BODY, "muted")
        ask, idle = partial(visit.open_up, "router"), not public_address.asking
        yield Button(
            rows.top(CONTROL, 14)._replace(w=240),
            "router",
            tr("Ask my router"),
            ask,
            kind="normal" if public_address.url else "primary",
            enabled=idle,
        )
        yield from self._tunnel(Cutter(rows.bottom(116), GAP))
        heading, advice, tone = self._outcome()
        yield Label(rows.top(26, 2), heading, STRONG, tone)
        yield Paragraph(rows.rest, advice)
        if public_address.url:
            copy = partial(copy_link, self.shell, invite_at(public_address.url, visit.session.code))
            yield Button(footer.right(180), "copy", tr("Copy link"), copy, "copy")
        if public_address.way != "home":
            shut = partial(visit.open_up, "home")
            yield Button(footer.left(240), "home", tr("Only this network"), shut, "lock")
        yield close

    def _tunnel(self, rows: Cutter) -> Iterator[Widget]:
        yield caption(rows.top(20, 4), tr("Or, if you have a tunnel or a proxy"))
        parts = Cutter(rows.top(CONTROL), GAP)
        use = parts.right(160)
        yield Field(parts.rest, "url", self._address, "https://cards.example", self._use_address)
        yield Button(use, "use", tr("Use this address"), self._use_address)
        advice = tr("Have it lead to {address}.", address=self._target) if self._target else ""
        yield remark(rows.rest, advice, self._problem, SMALL)

    def _use_address(self) -> None:
        try:
            self._problem, url = None, public_url(self._address.text)
        except RefusedError as error:
            self._problem = error
        else:
            self._visit.open_up("address", url)

    def _outcome(self) -> tuple[str, str, Tone]:
        session, public_address = self._visit.session, self._visit.session.public_address
        if session.status != "online":
            return tr("Reconnecting…"), "", "bad"
        if public_address.asking:
            return tr("Asking the router…"), "", "muted"
        if not public_address.url:
            return (
                (*_trouble(public_address.problem), "bad")
                if public_address.problem
                else ("", "", "text")
            )
        invite = invite_at(public_address.url, session.code)
        link = invite.link
        if is_local(invite.host):
            return link, tr("That address does not reach outside your own network."), "bad"
        if public_address.way == "address":
            return (
                link,
                tr("This is the link now. It works for as long as your tunnel does."),
                "good",
            )
        advice = tr(
            "The router said yes, and this is the link now. If it does not open at home, try with "
            "the phone's Wi-Fi off. If it opens nowhere, let Eight Off through the firewall."
        )
        return link, advice, "good"


def _trouble(problem: str) -> tuple[str, str]:
    instead = tr("Otherwise let a friend host, or use a tunnel.")
    if problem == "behind_another":
        advice = tr(
            "That is usual on mobile broadband and in blocks of flats, and the other router cannot "
            "be asked from here. Let a friend host, or use a tunnel."
        )
        return tr("Your router is behind another one."), advice
    if problem == "refused":
        advice = tr("Its settings may have a switch that lets programs open ports by UPnP.")
        return tr("The router said no."), f"{advice} {instead}"
    advice = tr("At home, turn on UPnP in the router's settings, turn off any VPN, and ask again.")
    return tr("No router answered."), f"{advice} {instead}"
