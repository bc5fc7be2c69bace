"""A room's race files: the latest race's, or in a tournament all of them."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from eightoff.server.core.effects import Send
from eightoff.server.core.outbox import Outbox
from eightoff.server.core.race import Race
from eightoff.server.core.records import FileRecord
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.rooms.spectators import barred
from eightoff.shared.formats import exports, racefiles
from eightoff.shared.protocol.messages import RaceFile
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import encode

# A race that is on is written out again only after a second for each so many actions that it has,
# which keeps that work to about a hundredth of the server's time however often it is asked for.
_ACTIONS_A_SECOND = 2000


class Archive:
    """Keeps race files, and hands them to those who may have them."""

    def __init__(self, state: RoomState, outbox: Outbox, *, keep_all: bool) -> None:
        self.files: dict[int, bytes] = {}  # packed, of the races that are over
        self._state, self._outbox, self._keep_all = state, outbox, keep_all
        self._so_far, self._fresh_until = RaceFile(0, b""), -inf
        self._zipped = b""

    def add(self, race: Race, title: str) -> None:
        data = _pack(race, title)
        if self._keep_all:
            self._outbox.add(FileRecord(self._state.id, race.number, data))
        else:
            self.files.clear()
        self.files[race.number], self._zipped, self._so_far = data, b"", RaceFile(0, b"")

    def hand_out(self, seats: Iterable[Seat]) -> None:
        """The latest, also during the next race, for one who was cut off when it ended."""
        number = max(self.files, default=0)
        data = self.files.get(number)
        # One that thousands of actions have swollen would get its readers cut off, at each return.
        if data and len(data) < self._state.limits.unread_bytes / 2:
            people = [s.connection for s in seats if s.connection is not None and not s.bot]
            self._outbox.add(Send(people, encode(RaceFile(number, data))))

    def fetch(self, seat: Seat, number: int, title: str, now: float) -> RaceFile:
        """Of a race that is over; or of the one that is on, so far, for one who may watch it."""
        if number in self.files:
            return RaceFile(number, self.files[number])
        state, race = self._state, self._state.race
        if race is None or race.number != number or not (state.deal_is_out and race.racers):
            raise RefusedError("no_such_race")
        if reason := barred(state, seat, race):
            raise RefusedError(reason)
        if self._so_far.race != number or now >= self._fresh_until:
            actions = sum(len(racer.actions) for racer in race.racers.values())
            self._so_far = RaceFile(number, _pack(race, title))
            self._fresh_until = now + actions / _ACTIONS_A_SECOND
        return self._so_far

    def as_zip(self) -> bytes:
        self._zipped = self._zipped or exports.as_zip(self.files)
        return self._zipped


def _pack(race: Race, title: str) -> bytes:
    return racefiles.pack(replace(race.recording(), title=title))
