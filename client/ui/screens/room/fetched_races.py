"""The race files that a room sends: the player's own are kept, and any can be asked for."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from eightoff.client.play.session import Session
from eightoff.client.storage.library import dated
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.race_counts import RaceKind
from eightoff.client.ui.parts.results_table import outcome_in
from eightoff.client.ui.screens.dealing.race_files import check_then
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.review.review import Review
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats import racefiles
from eightoff.shared.protocol.messages import Fetch
from eightoff.shared.race.challenge import can_challenge
from eightoff.shared.race.recording import Recording

_PATIENCE_SECONDS = 5
# In a larger race, the race so far is not sent to everyone who finishes.
_SMALL_RACE = 16


class _Arrival(NamedTuple):
    """A race file as the server packed it, and what the player had to do with the race."""

    data: bytes
    attended: bool
    owner: int | None
    title: str  # in place of its own, if any

    def read(self) -> tuple[Recording, str] | None:
        """With the text to keep, if the player was there. Nothing if it is damaged."""
        try:
            recording = racefiles.glance_at(racefiles.unpack(self.data))
        except EightOffError:
            return None
        recording = replace(recording, title=self.title or recording.title)
        if not self.attended:
            return recording, ""
        recording = dated(replace(recording, owner=self.owner))
        return recording, racefiles.format_race(recording)


class _Job(NamedTuple):
    """Races that are yet to be fetched, and what is to be done then."""

    purpose: Literal["review", "collect"]
    numbers: deque[int]
    then: Callable[[], object]


class FetchedRaces:
    """Asks for race files, and opens them or hands them over when they come."""

    def __init__(
        self, shell: Shell, go: Navigation, profile: Profile, solver: Background, session: Session
    ) -> None:
        self._shell, self._go, self._session = shell, go, session
        self._profile, self._solver = profile, solver
        self._packed: dict[int, bytes] = {}
        self._unread: dict[int, _Arrival] = {}  # which the solver's process is busy with
        self._recordings: dict[int, Recording] = {}
        # The races that the player was there for; and as which of its players, if any.
        self._attended: dict[int, int | None] = {}
        self._jobs: list[_Job] = []  # the last is being done, and the others wait
        self._wait_until = 0.0  # for the race that was last asked for
        self._shown: tuple[int, Screen] | None = None  # the race last opened, and its review
        self._secured = 0  # the race of which a first copy has been asked for

    def review(self, number: int) -> None:
        shell, screen = self._shell, self._shell.screen

        def fetched() -> None:
            if number not in self._recordings:
                shell.toast(tr("The race has not come from the server. Try again in a moment."))
            elif shell.screen is screen:
                self._open(number)

        self._begin(_Job("review", deque([number]), fetched))

    def _open(self, number: int) -> None:
        def show(recording: Recording) -> None:
            earlier = self._shell.screen
            self._go.review(recording)
            if isinstance(earlier, Review) and isinstance(self._shell.screen, Review):
                self._shell.screen.carry_on_from(earlier)
            self._shown = number, self._shell.screen

        check = partial(racefiles.checked, self._recordings[number])
        check_then(self._shell, self._solver, check, show)

    def own_win(self, number: int) -> Recording | None:
        recording = self._recordings.get(number)
        return recording if recording and can_challenge(recording) else None

    def collect(self, numbers: Iterable[int], then: Callable[[dict[int, bytes]], object]) -> None:
        """Hands over those that could be had, as the server packed them."""
        wanted = list(numbers)

        def fetched() -> None:
            then({number: self._packed[number] for number in wanted if number in self._packed})

        self._begin(_Job("collect", deque(wanted), fetched))

    def update(self) -> None:
        session, number = self._session, self._session.race_number
        if session.racer:
            self._attended[number] = session.racers.index(session.racer)
        elif session.can_watch:
            self._attended[number] = None
        arrived = session.take_race_files()
        for race, data in arrived.items():
            self._take(race, data)
        if self._jobs:
            wanted = self._jobs[-1].numbers
            if wanted[0] in arrived or session.status != "online":
                self._wait_until = self._shell.now
            if self._shell.now >= self._wait_until and wanted[0] not in self._unread:
                wanted.popleft()
                self._fetch_next()
        # Someone who is done may leave before the others are, and should still have the race.
        done = session.racer and session.can_watch and session.race and session.race.deal
        done = done and not session.can_play_on  # which the others' moves would end
        if done and number != self._secured and len(session.racers) <= _SMALL_RACE:
            self._secured = number
            session.request(Fetch(number))

    def keep_unread(self) -> None:
        """At once, since the window may close before the solver's process is done with them."""
        while self._unread:
            number, arrival = self._unread.popitem()
            if found := arrival.read():
                self._keep(number, *found)

    def leave(self) -> None:
        """If no file has come, the player's own game is kept instead."""
        self.keep_unread()
        number = self._session.race_number
        if self._session.daily and self._session.can_play:  # the attempt goes on
            return
        if number not in self._recordings and (own := self._session.own_recording()):
            self._profile.keep_own_part(own, self._identity(number, own), self._kind)

    def _begin(self, job: _Job) -> None:
        """It takes the place of an earlier one with the same purpose."""
        self._jobs = [*(one for one in self._jobs if one.purpose != job.purpose), job]
        self._fetch_next()

    def _fetch_next(self) -> None:
        """One at a time, since a server cuts off a client that has much waiting for it."""
        while self._jobs and not self._jobs[-1].numbers:
            self._jobs.pop().then()
        if self._jobs:
            self._wait_until = self._shell.now + _PATIENCE_SECONDS
            self._session.request(Fetch(self._jobs[-1].numbers[0]))

    def _take(self, number: int, data: bytes) -> None:
        if self._packed.get(number) == data:
            return
        self._packed[number] = data
        title = tr("The daily race") if self._session.daily else ""
        arrival = _Arrival(data, number in self._attended, self._attended.get(number), title)
        self._unread[number] = arrival

        def read(reading: Future[tuple[Recording, str] | None]) -> None:
            if self._unread.get(number) is not arrival:  # a later one has come, or it is kept
                return
            del self._unread[number]
            # The worker may have died. Asking to review a damaged one says that it has not come.
            if found := arrival.read() if reading.exception() else reading.result():
                self._keep(number, *found)
                self._tell(number, self._recordings[number])

        self._solver.submit(arrival.read, then=read)

    def _keep(self, number: int, recording: Recording, text: str) -> None:
        identity = self._identity(number, recording)
        if text and self._session.daily:  # which can be opened again hours later
            recording = self._profile.library.first_dated(recording, identity)
            text = racefiles.format_race(recording)
        self._recordings[number] = recording
        if text:
            self._profile.keep_race(recording, identity, text, self._kind)

    def _tell(self, number: int, recording: Recording) -> None:
        shell, room = self._shell, self._session.room
        over = all(attempt.state != "racing" for attempt in recording.players)
        if self._shown == (number, shell.screen):  # which was of the race so far
            if isinstance(shell.screen, Review) and shell.screen.tab != "replay":
                self._open(number)
        elif self._session.tournament:  # whose corrections are not in the file
            return
        # A rematch may have begun before the player could see how this one ended.
        elif room and room.phase != "results" and recording.owner is not None and over:
            shell.toast(tr("Race {number}", number=number) + f": {outcome_in(recording)}")

    @property
    def _kind(self) -> RaceKind:
        if self._session.daily:
            return "daily"
        return "tournament" if self._session.tournament else "friendly"

    def _identity(self, number: int, recording: Recording) -> str:
        if self._session.daily and self._session.racer:  # it may be opened again in another room
            return f"{self._session.daily} {self._session.racer.name} {recording.board}"
        return f"{self._session.code} {self._session.player} {number} {recording.board}"
