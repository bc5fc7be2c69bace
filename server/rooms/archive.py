"""A room's race files: the latest race's, or in a tournament all of them."""

from collections.abc import Iterable
from math import inf

from eightoff.server.core.effects import NameRace, PackRace
from eightoff.server.core.outbox import Outbox
from eightoff.server.core.race import Race
from eightoff.server.core.records import FileRecord
from eightoff.server.core.seats import Seat
from eightoff.server.events.event import Event
from eightoff.server.rooms.race_file_sender import RaceFileSender
from eightoff.server.rooms.spectators import barred
from eightoff.shared.formats.racefiles import without_names
from eightoff.shared.protocol.messages import RaceFile
from eightoff.shared.protocol.refusals import RefusedError

# A race that is on is written out again only after a second for each so many actions that it has,
# which keeps that work to about a hundredth of the server's time however often it is asked for.
_ACTIONS_A_SECOND = 2000
_ACTIONS_AT_ONCE = 2000  # more than these are packed in another process


class Archive:
    """Keeps race files, and hands them to those who may have them."""

    def __init__(self, event: Event, outbox: Outbox) -> None:
        self.files: dict[int, bytes] = {}  # packed, of the races that are over
        self.packing = 0  # the race that is over, and whose file is still being made
        self._state, self._outbox, self._keep_all = event.state, outbox, event.lasting
        self.file_sender = RaceFileSender(event, outbox)
        self._so_far, self._fresh_until = RaceFile(0, b""), -inf
        self._asked_by: set[int] = set()  # who waits for the file that is being made
        self._last_job: PackRace | None = None  # that another process was given

    def add(self, race: Race, title: str) -> None:
        if not race.lacks_moves:  # or its results would not follow from them
            self.packing = race.number
            self._pack(race, title, over=True)

    def finish(self) -> None:
        """There is no time to wait for another process."""
        if self.packing and (job := self._last_job):
            self.packed(job, job.run())
        self.file_sender.serve(at_once=True)

    def to_be_named(self) -> list[NameRace]:
        """A job for each race that is over, which gives its file as it is to be shown."""
        jobs = [self.file_sender.job_for(number, data) for number, data in self.files.items()]
        if self.packing and self._last_job:
            jobs.append(self.file_sender.job_for(self.packing, self._last_job))
        return jobs

    def packed(self, job: PackRace, data: bytes) -> None:
        state, number = self._state, job.outline.race
        served: list[Seat] = []
        if job.over:
            self._last_job = None
            if self._keep_all:
                self._outbox.add(FileRecord(state.id, number, data))
            else:
                self.files.clear()
            self.files[number], self._so_far, self.packing = data, RaceFile(0, b""), 0
            served = self.hand_out(state.seats)
        elif self.packing or number in self.files or number != self._so_far.race:
            return  # the race has ended meanwhile
        else:
            self._so_far = RaceFile(number, data)
        waiting = self._asked_by.difference(seat.player for seat in served)
        self._asked_by.clear()
        seats = filter(None, map(state.seats.get, waiting))
        self.file_sender.send(
            [s for s in seats if job.over or not self._barred(s, number)], number, data
        )

    def hand_out(self, seats: Iterable[Seat]) -> list[Seat]:
        """The latest, also during the next race, for one who was cut off when it ended."""
        number = max(self.files, default=0)
        data = self.files.get(number)
        # One that thousands of actions have swollen goes only to those who ask for it.
        if not data or len(data) >= self._state.limits.unread_bytes / 2:
            return []
        self.file_sender.send(people := [seat for seat in seats if not seat.bot], number, data)
        return people

    def fetch(self, seat: Seat, number: int, title: str, now: float) -> None:
        """Of a race that is over; or of the one that is on, so far, for one who may watch it."""
        race, data = self._state.race, self.files.get(number)
        if data is None and (reason := self._barred(seat, number)):
            raise RefusedError(reason)
        if data is None and race and not self.packing:
            being_made = self._so_far.race == number and not self._so_far.data
            if self._so_far.race != number or (now >= self._fresh_until and not being_made):
                self._so_far = RaceFile(number, b"")
                self._fresh_until = now + race.action_count / _ACTIONS_A_SECOND
                self._pack(race, title, over=False)
            data = self._so_far.data
        if data:
            self.file_sender.send([seat], number, data)
        else:
            self._asked_by.add(seat.player)

    def _barred(self, seat: Seat, number: int) -> str:
        state, race = self._state, self._state.race
        if race is None or race.number != number or not (state.deal_is_out and race.racers):
            return "no_such_race"
        return "no_such_race" if race.lacks_moves else barred(state, seat, race)

    def _pack(self, race: Race, title: str, *, over: bool) -> None:
        outline = race.outline(title)
        if self._keep_all or self._state.named_by_event:  # they are filled in when it is sent
            outline = without_names(outline)
        job = PackRace(self._state.code, over, outline, race.logs())
        if race.action_count > _ACTIONS_AT_ONCE:
            self._last_job = job
            self._outbox.add(job)
        else:
            self.packed(job, job.run())
