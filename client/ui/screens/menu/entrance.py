"""What every way into a room does: it knocks, says hello, and shows why if the answer is no."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.hosting import LocalServer, ensure_server
from eightoff.client.network.invites import Invite
from eightoff.client.play.door import Knocking
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.messages import Door
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key

_STATUS_HEIGHT = 72


class Entrance(NamedTuple):
    """What the forms need to get the player into a room."""

    profile: Profile
    errands: Background
    begin_visit: Callable[..., Visit]  # from a ticket, and what else the hello is to say
    cancel: Callable[[], object]


class EntranceForm(Dialog):
    """Stays open until the room answers, and shows why if it says no."""

    def __init__(self, shell: Shell, entrance: Entrance, name: str | None) -> None:
        super().__init__(shell)
        self.entrance, self.profile = entrance, entrance.profile
        self.pending: Visit | None = None
        self.name = TextLine(self.profile.name if name is None else name, limit=40)
        self.name.select_all()
        self.busy = False
        self.problem: EightOffError | None = None
        # A second window on the same computer starts out with the first one's name.
        self._offered_name = self.name.text if name is None else None
        self._knock: tuple[Knocking, BackgroundConnection] | None = None

    @property
    def name_is_untouched(self) -> bool:
        return self.name.text == self._offered_name

    @property
    def is_knocking(self) -> bool:
        return self._knock is not None

    def connect(self) -> None:
        raise NotImplementedError

    def submit(self) -> None:
        if self.busy:
            return
        try:
            self.connect()
            self.busy, self.problem = True, None
        except EightOffError as error:
            self.problem = error

    def typed_name(self) -> str:
        if not (name := clean(self.name.text)):
            self.focus.id = "name"
            raise InputError("Type your name first.")
        return name

    def knock(self, invite: Invite, name: str, typed: str = "") -> None:
        """The answer goes to `door_opened`."""
        self._hang_up()
        knocking = Knocking(name, typed)
        self._knock = knocking, BackgroundConnection(invite, knocking, self.entrance.errands.wake)

    def door_opened(self, door: Door) -> None:
        raise NotImplementedError

    def knock_failed(self, why: EightOffError) -> None:
        self.problem, self.busy = why, False

    def device_for(self, door: Door) -> str:
        """What a club knows this computer by. It tells no other club anything."""
        if not door.club:
            return ""
        if not self.profile.preferences.device_secret:
            self.profile.prefer(device_secret=secrets.token_urlsafe())
        return sha256(f"{self.profile.preferences.device_secret} {door.club}".encode()).hexdigest()

    def take_own_seat(self, invite: Invite, name: str, key: str = "") -> bool:
        """If the player has a ticket to that room; the seat would otherwise count as taken."""
        for ticket in self.profile.tickets.unclaimed():
            known_as = (
                a._replace(code=ticket.server.code) for a in (ticket.server, *ticket.shared_as)
            )
            # A token goes to no other server.
            if name_key(ticket.name) == name_key(name) and invite in known_as:
                self.pending = self.entrance.begin_visit(replace(ticket, server=invite), key=key)
                return True
        return False

    def visit(
        self, server: Invite, shared_as: list[Invite], *, hosted: bool = False, **hello: object
    ) -> Visit:
        name = self.typed_name()
        self.profile.prefer(name=name)
        ticket = Ticket(server, name, secrets.token_urlsafe(), shared_as, hosted)
        self.pending = self.entrance.begin_visit(ticket, any_name=self.name_is_untouched, **hello)
        return self.pending

    def with_own_server(self, then: Callable[[LocalServer], object]) -> None:
        def started(start: Future[LocalServer]) -> None:
            if self in self.shell.dialogs:  # if cancelled, a server without a room stops by itself
                try:
                    then(start.result())
                except EightOffError as error:
                    self.problem, self.busy = error, False

        self.entrance.errands.submit(ensure_server, then=started)

    def update(self) -> None:
        self._hear_the_door()
        if self.pending and (ending := self.pending.session.ending):
            self.problem, self.busy, self.pending = ending, False, None
            if isinstance(ending, RefusedError) and "name" in ending.code:
                self.focus.id = "name"
                self.name.select_all()

    def _hear_the_door(self) -> None:
        if self._knock is None:
            return
        knocking, connection = self._knock
        connection.poll()
        if knocking.status == "ended":
            self._hang_up()
            if knocking.ending:
                self.knock_failed(knocking.ending)
            else:
                self.door_opened(knocking.door)

    def _hang_up(self) -> None:
        if self._knock:
            self._knock[1].close()
        self._knock = None

    def leave(self) -> None:
        self._hang_up()

    def footer(self, rows: Cutter, advice: str, action: str) -> Iterator[Widget]:
        buttons = rows.bottom(CONTROL)
        advice = tr("Connecting…") if self.busy else advice
        yield remark(rows.bottom(_STATUS_HEIGHT), advice, self.problem, BODY)
        yield from self.cancel_or(buttons, "go", action, self.submit, enabled=not self.busy)

    def back(self) -> None:
        self.entrance.cancel()
