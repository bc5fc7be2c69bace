"""The ways into a room: hosting one and joining one."""

from collections.abc import Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING

from eightoff.client.editing import TextLine
from eightoff.client.geometry import Box, Cutter
from eightoff.client.hosting import LocalServer, start_server
from eightoff.client.invites import Invite, parse_invite
from eightoff.client.language import explain, tr
from eightoff.client.ui import clipboard
from eightoff.client.ui.field import Field
from eightoff.client.ui.forms import Form
from eightoff.client.ui.screens.dialogs import Dialog
from eightoff.client.ui.screens.lobby import BOT_PACES
from eightoff.client.ui.theme import CONTROL, GAP
from eightoff.client.ui.visit import Visit
from eightoff.client.ui.widgets import Button, Paragraph, Widget
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.refusals import RefusedError
from eightoff.shared.text import clean

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_LABEL_WIDTH = 120
_STATUS_HEIGHT = 72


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

    def visit(self, server: Invite, shared_as: list[Invite]) -> Visit:
        name = clean(self.name.text)
        self.app.profile.prefer(name=name)
        any_name = self.name.text == self._offered_name
        self.app.visit = Visit(self.app, server, name, any_name=any_name, shared_as=shared_as)
        return self.app.visit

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
        self.elsewhere = False
        self.address = TextLine()
        self._bots = bots

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, tr("Host a race"), 540, 282)
        yield from frame
        form = Form(rows, _LABEL_WIDTH)
        yield from self.name_row(form)
        places = {False: tr("This computer"), True: tr("A club's server")}
        yield from form.choice("where", tr("Host on"), places, self.elsewhere, self._choose_place)
        if self.elsewhere:
            label, box = form.row(tr("Address"))
            yield label
            yield Field(box, "address", self.address, "club.example:8808", self.submit)
        advice = tr("You get an invite to pass on. Friends on the same network paste it into Join.")
        yield from self.footer(rows, advice, tr("Host"))

    def _choose_place(self, elsewhere: bool) -> None:
        self.elsewhere = elsewhere

    def connect(self) -> None:
        if self.elsewhere:
            server = parse_invite(self.address.text)._replace(code="")
            self.visit(server, [server])
        else:
            self.app.errands.submit(start_server, then=self._server_started)

    def _server_started(self, started: Future[LocalServer]) -> None:
        if self not in self.app.dialogs:
            return  # cancelled; a server without a room stops by itself
        try:
            server = started.result()
        except EightOffError as error:
            self.problem, self.busy = error, False
        else:
            self.visit(server.nearby, server.addresses).add_bots(self._bots, BOT_PACES[1])


class JoinForm(_Entrance):
    first_focus = "invite"

    def __init__(self, app: "App", name: str | None = None, invite: str = "") -> None:
        super().__init__(app, name)
        self.invite = TextLine(invite)

    def build(self, area: Box) -> Iterator[Widget]:
        frame, rows = self.frame(area, tr("Join a race"), 540, 232)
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
        yield from self.footer(rows, tr("The host's lobby shows the invite."), tr("Join"))

    def connect(self) -> None:
        if not self.invite.text.strip():
            raise InputError("Type or paste the invite that the host's lobby shows.")
        invite = parse_invite(self.invite.text)
        if not invite.code:
            raise InputError("An invite is an address and a room code: 192.168.1.20:8808/KMQRW.")
        self.visit(invite, [invite])
