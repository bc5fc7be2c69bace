"""The race files that a room sends: each is kept, and one can be asked for."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from eightoff.client.language import tr
from eightoff.client.session import Session
from eightoff.shared import racefiles
from eightoff.shared.errors import InputError
from eightoff.shared.protocol import Fetch
from eightoff.shared.recording import Recording

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_PATIENCE_SECONDS = 5
# In a larger race, the server is not made to write out the race so far for each who finishes.
_SMALL_RACE = 16


class RaceFiles:
    def __init__(self, app: "App", session: Session) -> None:
        self._app, self._session = app, session
        self._packed: dict[int, bytes] = {}
        self._latest: tuple[int, Recording] | None = None
        self._wanted: list[int] = []
        self._then: Callable[[], object] | None = None
        self._asked_at = 0.0
        self._secured = 0  # the race of which a first copy has been asked for

    def review(self, number: int) -> None:
        app, screen = self._app, self._app.screen

        def fetched() -> None:
            if app.screen is not screen:
                return
            if self._latest and self._latest[0] == number:
                app.review(self._latest[1])
            else:
                app.toast(tr("The race has not come from the server. Try again in a moment."))

        self._fetch([number], fetched)

    def collect(self, numbers: Iterable[int], then: Callable[[dict[int, bytes]], object]) -> None:
        """Hands over those that could be had, as the server packed them."""
        wanted = list(numbers)
        self._fetch(wanted, lambda: then({n: self._packed[n] for n in wanted if n in self._packed}))

    def update(self) -> None:
        session, race = self._session, self._session.race
        arrived, session.race_files = session.race_files, {}
        for number, data in arrived.items():
            self._take(number, data)
        if self._wanted and (
            self._wanted[0] in arrived
            or session.status != "online"
            or self._app.now > self._asked_at + _PATIENCE_SECONDS
        ):
            self._fetch(self._wanted[1:], self._then)
        # Someone who is done may leave before the others are, and should still have the game.
        done = race and race.deal and session.racer and session.can_watch
        if race and done and race.number != self._secured and len(race.racers) <= _SMALL_RACE:
            self._secured = race.number
            session.request(Fetch(race.number))

    def _fetch(self, numbers: list[int], then: Callable[[], object] | None) -> None:
        """One at a time, since a server cuts off a client that has much waiting for it."""
        self._wanted, self._then, self._asked_at = numbers, then, self._app.now
        if numbers:
            self._session.request(Fetch(numbers[0]))
        elif then:
            then()

    def _take(self, number: int, data: bytes) -> None:
        session = self._session
        if self._packed.get(number) == data:
            return
        self._packed[number] = data
        with suppress(InputError):
            recording = racefiles.parse_race(racefiles.unpack(data))
            own = session.seat.name if session.seat else None
            names = [run.name for run in recording.players]
            recording = replace(recording, owner=names.index(own) if own in names else None)
            identity = f"{session.code} {number} {recording.deal} {own}"
            self._latest = number, self._app.profile.library.keep(recording, identity)
