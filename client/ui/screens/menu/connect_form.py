"""What every way into a room does: it asks who is expected, says hello, and shows a refusal."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, Unpack

from msgspec.structs import replace

from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.hosting import LocalServer, ensure_server
from eightoff.client.network.invites import Invite
from eightoff.client.play.check_in import CheckInLookup
from eightoff.client.play.conversation import Conversation
from eightoff.client.play.session import HelloOptions
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL
from eightoff.client.ui.screens.room.visit import BeginVisit, Visit
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.messages import CheckInList
from eightoff.shared.protocol.refusals import RefusedError, code_of
from eightoff.shared.text import LONGEST_NAME, clean, name_key

_STATUS_HEIGHT = 72
_ABOUT_THE_NAME = ("name_taken", "bad_name", "name_checked_in", "name_like_listed", "name_in_use")


class ConnectContext(NamedTuple):
    """What the forms need to get the player into a room."""

    profile: Profile
    io_worker: Background
    begin_visit: BeginVisit
    cancel: Callable[[], object]
    open_club: Callable[[KnownClub], object]
    open_challenge: Callable[[str], object]


class ConnectForm(Dialog):
    """Stays open until the room answers, and shows why if it says no."""

    def __init__(self, shell: Shell, context: ConnectContext, name: str | None) -> None:
        super().__init__(shell)
        self.context, self.profile = context, context.profile
        self.pending: Visit | None = None
        self.name = TextLine(self.profile.name if name is None else name, limit=LONGEST_NAME)
        self.name.select_all()
        self.busy = False
        self.problem: EightOffError | None = None
        # A second window on the same computer starts out with the first one's name.
        self._prefilled_name = self.name.text if name is None else None
        self._untried: list[Callable[[], object]] = []  # other meanings of the typed address
        self._first_failure: EightOffError | None = None
        self._lookup: tuple[Conversation, BackgroundConnection, Callable[[], object]] | None = None

    @property
    def name_is_untouched(self) -> bool:
        return self.name.text == self._prefilled_name

    @property
    def is_looking_up(self) -> bool:
        return self._lookup is not None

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

    def try_in_turn(self, invites: list[Invite], attempt: Callable[[Invite], object]) -> None:
        """The next is tried only if no server answers at the last."""
        self._untried = [partial(attempt, invite) for invite in invites[1:]]
        self._first_failure = None
        attempt(invites[0])

    def _failed(self, why: EightOffError) -> None:
        if not isinstance(why, RefusedError):
            why = self._first_failure = self._first_failure or why
            if self._untried:
                self._untried.pop(0)()
                return
        self.problem, self.busy, self._first_failure = why, False, None

    def typed_name(self) -> str:
        if not (name := clean(self.name.text)):
            self.focus.id = "name"
            raise InputError("Type your name first.")
        return name

    def look_up(self, invite: Invite, name: str, typed: str = "") -> None:
        """The answer goes to `list_arrived`."""
        lookup = CheckInLookup(name, typed)
        self.enquire(invite, lookup, lambda: self.list_arrived(lookup.check_in_list))

    def enquire(self, invite: Invite, lookup: Conversation, then: Callable[[], object]) -> None:
        """By a conversation that ends with the server's answer."""
        self._hang_up()
        connection = BackgroundConnection(invite, lookup, self.context.io_worker.wake)
        self._lookup = lookup, connection, then

    def list_arrived(self, check_in_list: CheckInList) -> None:
        raise NotImplementedError

    def lookup_failed(self, why: EightOffError) -> None:
        self._failed(why)

    def take_own_seat(self, invite: Invite, name: str, key: str = "") -> bool:
        """If the player has a ticket to that room; the seat would otherwise count as taken."""
        for ticket in self.profile.tickets.unclaimed():
            known_as = (
                a._replace(code=ticket.server.code) for a in (ticket.server, *ticket.shared_as)
            )
            # A token goes to no other server.
            if name_key(ticket.name) == name_key(name) and invite in known_as:
                self.pending = self.context.begin_visit(replace(ticket, server=invite), key=key)
                return True
        return False

    def visit(
        self,
        server: Invite,
        shared_as: list[Invite],
        *,
        hosted: bool = False,
        club: int = 0,
        **hello: Unpack[HelloOptions],
    ) -> Visit:
        name = self.typed_name()
        self.profile.prefer(name=name)
        ticket = Ticket(server, name, secrets.token_urlsafe(), shared_as, hosted, club=club)
        hello["any_name"] = self.name_is_untouched
        self.pending = self.context.begin_visit(ticket, **hello)
        return self.pending

    def with_own_server(self, then: Callable[[LocalServer], object]) -> None:
        def started(start: Future[LocalServer]) -> None:
            if self in self.shell.dialogs:  # if cancelled, a server without a room stops by itself
                try:
                    then(start.result())
                except EightOffError as error:
                    self.problem, self.busy = error, False

        self.context.io_worker.submit(ensure_server, then=started)

    def update(self) -> None:
        self._poll_lookup()
        if self.pending and (ending := self.pending.session.ending):
            self.pending = None
            self._failed(ending)
            if code_of(ending) in _ABOUT_THE_NAME:
                self.focus.id = "name"
                self.name.select_all()

    def _poll_lookup(self) -> None:
        if self._lookup is None:
            return
        lookup, connection, then = self._lookup
        connection.poll()
        if lookup.status == "ended":
            self._hang_up()
            if lookup.ending:
                self.lookup_failed(lookup.ending)
            else:
                self._untried, self._first_failure = [], None
                then()

    def _hang_up(self) -> None:
        if self._lookup:
            self._lookup[1].close()
        self._lookup = None

    def leave(self) -> None:
        self._hang_up()

    def footer(self, rows: Cutter, advice: str, action: str) -> Iterator[Widget]:
        buttons = rows.bottom(CONTROL)
        advice = tr("Connecting…") if self.busy else advice
        yield remark(rows.bottom(_STATUS_HEIGHT), advice, self.problem, BODY)
        yield from self.cancel_or(buttons, "go", action, self.submit, enabled=not self.busy)

    def back(self) -> None:
        self.context.cancel()
