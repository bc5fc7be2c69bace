"""The ways into a room: hosting one, joining one, and going back to one."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from eightoff.client.bots.pacing import DEFAULT_LEVEL
from eightoff.client.network.finder import Finder
from eightoff.client.network.hosting import LocalServer, ensure_server
from eightoff.client.network.invites import Invite, parse_invite
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.widgets import (
    Button,
    Label,
    Panel,
    Paragraph,
    Scroll,
    Scroller,
    Widget,
)
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_LABEL_WIDTH = 120
_STATUS_HEIGHT = 72
_ROOM_ROW = 44


class _Entrance(Dialog):
    """Stays open until the room answers, and shows why if it says no."""

    def __init__(self, app: "App", name: str | None) -> None:
        super().__init__(app)
        self.name = TextLine(app.profile.name if name is None else name, limit=40)
        self.name.select_all()
        self.busy = False
        self.problem: EightOffError | None = None
        # A second window on the same computer starts out with the first one's name.
        self._offered_name = self.name.text if name is None else None

    def connect(self) -> None:
        raise NotImplementedError

    def submit(self) -> None:
        if self.busy:
            return
        try:
            if not clean(self.name.text):
                self.focus.id = "name"
                raise InputError("Type your name first.")
            self.connect()
            self.busy, self.problem = True, None
        except EightOffError as error:
            self.problem = error

    def visit(
        self, server: Invite, shared_as: list[Invite], *, hosted: bool = False, **hello: object
    ) -> Visit:
        name = clean(self.name.text)
        self.app.profile.prefer(name=name)
        ticket = Ticket(server, name, secrets.token_urlsafe(), shared_as, hosted)
        any_name = self.name.text == self._offered_name
        self.app.visit = Visit(self.app, ticket, any_name=any_name, **hello)
        return self.app.visit

    def with_own_server(self, then: Callable[[LocalServer], object]) -> None:
        def started(start: Future[LocalServer]) -> None:
            if self in self.app.dialogs:  # if cancelled, a server without a room stops by itself
                try:
                    then(start.result())
                except EightOffError as error:
                    self.problem, self.busy = error, False

        self.app.errands.submit(ensure_server, then=started)

    def name_row(self, form: Form) -> Iterator[Widget]:
        label, box = form.row(tr("Your name"))
        yield label
        yield Field(box, "name", self.name, submit=self.submit)

    def footer(self, rows: Cutter, advice: str, action: str) -> Iterator[Widget]:
        if self.app.visit and (ending := self.app.visit.session.ending):
            self.problem, self.busy = ending, False
            self.app.visit.leave()
            self.app.visit = None
            if isinstance(ending, RefusedError) and "name" in ending.code:
                self.focus.id = "name"
                self.name.select_all()
        cancel, go = rows.bottom(CONTROL).columns(2, GAP)
        status = rows.bottom(_STATUS_HEIGHT)
        if self.problem:
            yield Paragraph(status, explain(self.problem), tone="bad")
        else:
            yield Paragraph(status, tr("Connecting…") if self.busy else advice, tone="muted")
        yield Button(cancel, "cancel", tr("Cancel"), self.back)
        yield Button(go, "go", action, self.submit, kind="primary", enabled=not self.busy)

    def back(self) -> None:
        self.app.show_menu()


class HostForm(_Entrance):
    first_focus = "name"

    def __init__(self, app: "App", name: str | None = None, bots: int = 0) -> None:
        super().__init__(app, name)
        self.elsewhere = self.private = self.tournament = False
        self.address = TextLine()
        self._bots = bots

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, tr("Host a race"), 540, 332)
        yield from frame
        form = Form(rows, _LABEL_WIDTH)
        yield from self.name_row(form)
        places = {False: tr("This computer"), True: tr("A club's server")}
        yield from form.choice("where", tr("Host on"), places, self.elsewhere, self._choose_place)
        if self.elsewhere:
            label, box = form.row(tr("Address"))
            yield label
            yield Field(box, "address", self.address, "club.example:8808", self.submit)
        else:
            kinds = {False: tr("Listed on this network"), True: tr("Private")}
            yield from form.choice("private", tr("Room"), kinds, self.private, self._choose_privacy)
        events = {False: tr("Races among friends"), True: tr("Tournament")}
        yield from form.choice(
            "event", tr("Event"), events, self.tournament, partial(setattr, self, "tournament")
        )
        advice = tr("You get an invite to pass on. Friends on the same network paste it into Join.")
        yield from self.footer(rows, advice, tr("Host"))

    def _choose_place(self, elsewhere: bool) -> None:
        self.elsewhere = elsewhere

    def _choose_privacy(self, private: bool) -> None:
        self.private = private

    def connect(self) -> None:
        if self.elsewhere:
            server = parse_invite(self.address.text)._replace(code="")
            self.visit(server, [server], tournament=self.tournament)
        else:
            self.with_own_server(self._open_room)

    def _open_room(self, server: LocalServer) -> None:
        visit = self.visit(
            server.nearby,
            server.addresses,
            hosted=True,
            private=self.private,
            tournament=self.tournament,
        )
        visit.add_bots(self._bots, DEFAULT_LEVEL)


class Rejoin(_Entrance):
    first_focus = "go"

    def __init__(self, app: "App", ticket: Ticket) -> None:
        super().__init__(app, ticket.name)
        self._ticket = ticket
        self.submit()

    def build(self, area: Box) -> Iterator[Widget]:
        title = tr("Rejoin room {code}", code=self._ticket.server.code)
        frame, rows = self.frame(area, title, 540, 130)
        yield from frame
        yield from self.footer(rows, "", tr("Try again"))

    def connect(self) -> None:
        ticket = self._ticket
        if ticket.hosted:
            self.with_own_server(
                lambda own: self._resume(
                    replace(
                        ticket,
                        server=own.nearby._replace(code=ticket.server.code),
                        shared_as=own.addresses,
                    )
                )
            )
        else:
            self._resume(ticket)

    def _resume(self, ticket: Ticket) -> None:
        self.app.visit = Visit(self.app, ticket, resume=True)


class JoinForm(_Entrance):
    first_focus = "invite"

    def __init__(
        self,
        app: "App",
        name: str | None = None,
        invite: str = "",
        key: str = "",
        *,
        watcher: bool = False,
    ) -> None:
        super().__init__(app, name)
        self.invite = TextLine(invite)
        self.organisers_key = TextLine(key, limit=40)
        self.watcher = watcher
        self._finder = Finder()
        self._scroll = Scroll()

    def leave(self) -> None:
        self._finder.close()

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, tr("Join a race"), 540, 510)
        yield from frame
        form = Form(rows, _LABEL_WIDTH)
        yield from self.name_row(form)
        label, box = form.row(tr("Invite"))
        parts = Cutter(box, GAP)
        paste = parts.right(96)
        yield label
        yield Field(parts.rest, "invite", self.invite, "192.168.1.20:8808/KMQRW", self.submit)
        yield Button(
            paste, "paste", tr("Paste"), lambda: self.invite.set(clipboard.paste().strip())
        )
        roles = {False: tr("To race"), True: tr("To watch")}
        yield from form.choice(
            "role", tr("I come"), roles, self.watcher, partial(setattr, self, "watcher")
        )
        rows.top(2)
        yield caption(rows.top(22, 4), tr("On this network"))
        yield from self._nearby(rows.top(3 * _ROOM_ROW + 8))
        label, box = form.row(tr("Key"))
        yield label
        yield Field(
            box, "key", self.organisers_key, tr("Only for a tournament's organiser"), self.submit
        )
        yield from self.footer(rows, tr("The host's lobby shows the invite."), tr("Join"))

    def _nearby(self, box: Box) -> Iterator[Widget]:
        found, rows = self._finder.rooms, Cutter(box.inset(4))
        yield Panel(box, "well", 9)
        if not found:
            yield Label(box, tr("Looking for games…"), tone="muted", align="centre")
        window = self._scroll.window(len(found), 3)
        yield Scroller(rows.rest, "rooms", self._scroll, window, len(found))
        for host_name, invite, title in (found[index] for index in window):
            row, text = (
                rows.top(_ROOM_ROW).inset(0, 2),
                title or tr("Room of {name}", name=host_name),
            )
            join = partial(self._pick, invite)
            yield Button(
                row._replace(w=row.w - 10),
                f"room {invite}",
                text,
                join,
                "people",
                shortcut=invite.code,
            )

    def _pick(self, invite: Invite) -> None:
        self.invite.set(str(invite))
        self.submit()

    def connect(self) -> None:
        if not self.invite.text.strip():
            raise InputError("Type or paste the invite that the host's lobby shows.")
        typed = normalise_code(self.invite.text)  # a code is enough for a room that is listed
        listed = (room.invite for room in self._finder.rooms if room.invite.code == typed)
        invite = next(listed, None) or parse_invite(self.invite.text)
        if not invite.code:
            raise InputError("An invite is an address and a room code: 192.168.1.20:8808/KMQRW.")
        key = self.organisers_key.text.strip()
        for ticket in self.app.profile.tickets.unclaimed():
            same_player = name_key(ticket.name) == name_key(self.name.text)
            known_as = (
                a._replace(code=ticket.server.code) for a in (ticket.server, *ticket.shared_as)
            )
            if same_player and invite in known_as:  # a token goes to no other server
                # The seat is the player's own, and would otherwise count as a taken name.
                self.app.visit = Visit(self.app, replace(ticket, server=invite), key=key)
                return
        self.visit(invite, [invite], key=key, watcher=self.watcher)
