"""Sending race files. A tournament's are kept without names, which are filled in on the way."""

from collections.abc import Iterable

from eightoff.server.core.effects import NameRace, PackRace
from eightoff.server.core.outbox import Outbox
from eightoff.server.core.seats import Seat
from eightoff.server.events.event import Event
from eightoff.shared.protocol.messages import RaceFile

_BYTES_AT_ONCE = 12_000  # some 2,000 actions; a longer file is left to another process


class RaceFileSender:
    """Sends a race's file with the names that its event gives its racers now."""

    def __init__(self, event: Event, outbox: Outbox) -> None:
        self._event, self._outbox = event, outbox
        self._wanted: dict[int, tuple[bytes, set[int]]] = {}  # by race, with the players who wait
        self._last: tuple[NameRace, bytes] | None = None
        self._busy = False  # one job at a time, so that many requests build no queue

    def job_for(self, number: int, file: bytes | PackRace) -> NameRace:
        state = self._event.state
        return NameRace(state.code, number, file, self._event.names_in_race(number), state.title)

    def send(self, seats: Iterable[Seat], number: int, data: bytes) -> None:
        _, waiting = self._wanted.get(number, (data, set()))
        if players := waiting | {seat.player for seat in seats}:
            self._wanted[number] = data, players
            self.serve()

    def named(self, job: NameRace, data: bytes | None) -> None:
        self._last, self._busy = (job, data or job.run()), False
        self.serve()

    def serve(self, *, at_once: bool = False) -> None:
        state = self._event.state
        for number, (data, players) in list(self._wanted.items()):
            job = self.job_for(number, data)
            if (ready := self._ready(job, data, at_once)) is not None:
                del self._wanted[number]
                seats = (
                    s for s in state.seats if s.player in players and not state.keeps_waiting(s)
                )
                self._outbox.tell_some(seats, RaceFile(number, ready))
            elif not self._busy:
                self._busy = True
                self._outbox.add(job)

    def _ready(self, job: NameRace, data: bytes, at_once: bool) -> bytes | None:
        if not job.names:
            return data
        if not (self._last and self._last[0] == job):
            if len(data) > _BYTES_AT_ONCE and not at_once:
                return None
            self._last = job, job.run()
        return self._last[1]
