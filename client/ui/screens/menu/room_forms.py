"""The ways into a room: hosting one, joining one, and going back to one."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from eightoff.client.bots.pacing import DEFAULT_LEVEL
from eightoff.client.network.finder import Finder
from eightoff.client.network.hosting import LocalServer, owner_key
from eightoff.client.network.invites import Invite, parse_invite
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, SMALL
from eightoff.client.ui.screens.menu.check_in import PickName
from eightoff.client.ui.screens.menu.connect_form import ConnectContext, ConnectForm
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Option, TwoWayQuestion
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.messages import CheckInList
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key

_LABEL_WIDTH = 120
_ROOM_ROW = 44


class HostForm(ConnectForm):
    """Makes a room, on this computer or a club's server."""

    first_focus = "name"

    def __init__(
        self,
        shell: Shell,
        context: ConnectContext,
        name: str | None = None,
        bots: int = 0,
        public_url: str = "",
        tournament: bool = False,
    ) -> None:
        super().__init__(shell, context, name)
        self.elsewhere = self.private = False
        self.tournament = tournament
        self.address = TextLine()
        self._bots, self._public_url = bots, public_url

    def build(self, area: Box) -> Iterator[Widget]:
        heading = tr("Run a tournament") if self.tournament else tr("Host a race")
        rows = yield from self.frame(area, heading, 540, 350)
        form = Form(rows, _LABEL_WIDTH)
        yield from form.field("name", tr("Your name"), self.name, submit=self.submit)
        places = {False: tr("This computer"), True: tr("A club's server")}
        yield from form.choice("where", tr("Host on"), places, *self.bound("elsewhere"))
        if self.elsewhere:
            yield from form.field(
                "address", tr("Address"), self.address, "club.example:8808", self.submit
            )
        else:
            kinds = {False: tr("Listed on this network"), True: tr("Private")}
            yield from form.choice("private", tr("Room"), kinds, *self.bound("private"))
        advice = tr("You get a link to pass on. Friends open it on any phone or computer.")
        yield from self.footer(rows, advice, tr("Host"))
        if not self.elsewhere:
            yield Paragraph(rows.rest.inset(0, 4), _about_the_firewall(), SMALL, "accent")

    def connect(self) -> None:
        self.typed_name()  # before a server is started for nothing
        if self.elsewhere:
            server = parse_invite(self.address.text)._replace(code="")
            self.visit(server, [server], tournament=self.tournament)
        else:
            self.with_own_server(self._open_room)

    def _open_room(self, server: LocalServer) -> None:
        hello = {"private": self.private, "tournament": self.tournament, "owner_key": owner_key()}
        visit = self.visit(server.nearby, server.addresses, hosted=True, **hello)
        visit.add_bots(self._bots, DEFAULT_LEVEL)
        visit.public_url_wanted = self._public_url


def _about_the_firewall() -> str:
    """Said in the form, since the system asks as soon as the server starts."""
    if sys.platform == "win32":
        return tr(
            "The first time, Windows asks whether to let Eight Off through the firewall. Others "
            "cannot reach your room otherwise, so choose Allow, on private and public networks."
        )
    return tr(
        "If your computer's firewall asks about Eight Off, choose Allow. Others cannot reach your "
        "room otherwise."
    )


class Rejoin(ConnectForm):
    """Goes back to the seat that a ticket names."""

    first_focus = "go"

    def __init__(self, shell: Shell, context: ConnectContext, ticket: Ticket) -> None:
        super().__init__(shell, context, ticket.name)
        self._ticket = ticket
        self.submit()

    def build(self, area: Box) -> Iterator[Widget]:
        title = tr("Rejoin room {code}", code=self._ticket.server.code)
        rows = yield from self.frame(area, title, 540, 130)
        yield from self.footer(rows, "", tr("Try again"))

    def connect(self) -> None:
        ticket = self._ticket
        if ticket.hosted:
            self.with_own_server(lambda own: self._resume(ticket.moved_to(own)))
        else:
            self._resume(ticket)

    def _resume(self, ticket: Ticket) -> None:
        self.pending = self.context.begin_visit(ticket, resume=True)


class JoinForm(ConnectForm):
    """Joins a room by its invite, or from the list of those nearby."""

    first_focus = "invite"

    def __init__(
        self,
        shell: Shell,
        context: ConnectContext,
        name: str | None = None,
        invite: str = "",
        key: str = "",
        watcher: bool = False,
    ) -> None:
        super().__init__(shell, context, name)
        self.invite = TextLine(invite)
        self.organisers_key = TextLine(key, limit=40)
        self.watcher = watcher
        self._finder = Finder()
        self._invite = Invite("", 0, "")  # the last that was tried
        self._scroll = Scroll()
        self._is_not: list[str] = []  # the names that the player has said no to

    def leave(self) -> None:
        super().leave()
        self._finder.close()

    def update(self) -> None:
        super().update()
        if isinstance(problem := self.problem, RefusedError) and problem.code == "name_like_listed":
            listed, self.problem = problem.texts["name"], None
            self._ask_if(listed)

    def _ask_if(self, listed: str) -> None:
        text = tr(
            "You typed {typed}, which is like the name {name}.",
            typed=clean(self.name.text),
            name=listed,
        )
        no: Option = ("no", tr("No, someone else"), "", partial(self._answered, listed, False))
        yes: Option = ("yes", tr("Yes, that is me"), "", partial(self._answered, listed, True))
        TwoWayQuestion(self.shell, tr("Are you {name}?", name=listed), text, no, yes).open()

    def _answered(self, listed: str, yes: bool) -> None:
        if yes:
            self.name.set(listed)
        else:
            self._is_not.append(listed)
        self.submit()

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Join a race"), 540, 510)
        form = Form(rows, _LABEL_WIDTH)
        yield from form.field("name", tr("Your name"), self.name, submit=self.submit)
        label, box = form.row(tr("Invite"))
        parts = Cutter(box, GAP)
        paste = parts.right(96)
        yield label
        yield Field(parts.rest, "invite", self.invite, tr("The host's link"), self.submit)
        yield Button(
            paste, "paste", tr("Paste"), lambda: self.invite.set(clipboard.paste().strip())
        )
        roles = {False: tr("To race"), True: tr("To watch")}
        yield from form.choice("role", tr("I come"), roles, *self.bound("watcher"))
        rows.top(2)
        yield caption(rows.top(22, 4), tr("On this network"))
        yield from self._nearby(rows.top(3 * _ROOM_ROW + 8))
        hint = tr("Only for a tournament's organiser")
        yield from form.field("key", tr("Key"), self.organisers_key, hint, self.submit)
        advice = tr(
            "The host's lobby shows the link. If a firewall asks, choose Allow to see rooms nearby."
        )
        yield from self.footer(rows, advice, tr("Join"))

    def _nearby(self, box: Box) -> Iterator[Widget]:
        found, rows = self._finder.rooms, Cutter(box.inset(4))
        yield Panel(box, "well", 9)
        if not found:
            yield Label(box, tr("Looking for rooms…"), tone="muted", align="centre")
        window = yield from self._scroll.over(rows.rest, "rooms", len(found), _ROOM_ROW)
        for host_name, invite, title in (found[index] for index in window):
            row, join = rows.top(_ROOM_ROW).inset(0, 2), partial(self._pick, invite)
            row, text = row._replace(w=row.w - 10), title or tr("Room of {name}", name=host_name)
            yield Button(row, f"room {invite}", text, join, "people", shortcut=invite.code)

    def _pick(self, invite: Invite) -> None:
        self.invite.set(str(invite))
        self.submit()

    def connect(self) -> None:
        if not self.invite.text.strip():
            raise InputError("Type or paste the link that the host's lobby shows.")
        typed = normalise_code(self.invite.text)  # a code is enough for a room that is listed
        listed = (room.invite for room in self._finder.rooms if room.invite.code == typed)
        invite = next(listed, None) or parse_invite(self.invite.text)
        if not invite.code:
            raise InputError("The room's code is missing. Paste the whole link.")
        key = self.organisers_key.text.strip()
        if self.take_own_seat(invite, self.name.text, key):
            return
        self._invite = invite
        if key or self.watcher:
            self._say_hello(key=key, watcher=self.watcher)
        else:
            self.look_up(invite, self.name.text)

    def list_arrived(self, check_in_list: CheckInList) -> None:
        alike = check_in_list.alike
        may_mean_another = alike and name_key(alike[0]) != name_key(self.name.text)
        if check_in_list.names or may_mean_another:
            self.leave()
            self.shell.dialogs.remove(self)
            (picker := PickName(self.shell, self.context, self._invite, check_in_list)).open()
            if (not self.name_is_untouched or not check_in_list.names) and clean(self.name.text):
                picker.name.set(self.name.text)
                picker.submit()
            return
        try:
            self._say_hello(device=self.device_for(check_in_list))
        except InputError as error:
            self.problem, self.busy = error, False

    def _say_hello(self, **hello: Any) -> None:
        self.visit(self._invite, [self._invite], is_not=tuple(self._is_not), **hello)
