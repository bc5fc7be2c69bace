"""A room in which a tournament is held: its seats wait for the entrants, and it keeps the book."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf

from msgspec.structs import replace

from eightoff.server.core.effects import Effect
from eightoff.server.core.limits import Limits
from eightoff.server.core.race import Race
from eightoff.server.core.records import TournamentRecord
from eightoff.server.core.seats import Seat, hash_token
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.messages import Hello, Settings, TournamentView
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key, spelling_key
from eightoff.shared.tournament.book import Book, Outcome, Played, to_be_played
from eightoff.shared.tournament.formats.knockout import knockout
from eightoff.shared.tournament.formats.series import series
from eightoff.shared.tournament.values import Correction, Plan, Status, Tournament

# A round must end even if someone walks away from the table.
DEFAULT_SETTINGS = Settings(time_limit=1200, grace=300, open_boards=False)
_PATIENCE_SECONDS = 120


def outcome_of(book: Book) -> Outcome:
    outcome = series(book) if book.plan.format == "series" else knockout(book)
    return outcome._replace(next=None) if any(book.in_force("finish")) else outcome


class TournamentRoom(Room):
    keeps_every_race = True  # for the export

    def __init__(
        self, room_id: int, code: str, limits: Limits, effects: list[Effect], now: float
    ) -> None:
        super().__init__(room_id, code, limits, effects, now)
        self.settings = DEFAULT_SETTINGS
        self.book = Book(Plan())
        self.outcome = outcome_of(self.book)
        self.running: Played | None = None  # as it was drawn; its results are still to come
        self.key_hash = b""
        self.start_with = 0  # begin by itself once so many have checked in
        self.paused = False
        self.announcement = ""
        self._next_at, self._wait = inf, 0
        self._hold_until = -inf
        self._shown: Tournament | None = None

    @property
    def title(self) -> str:
        return self.book.plan.title

    def record(self) -> TournamentRecord:
        return TournamentRecord(
            self.book, self.running, self.key_hash, self.start_with, self.paused, self.announcement
        )

    def load(self, record: TournamentRecord, down_at: float, now: float) -> None:
        self.running, self.key_hash, self.start_with = (
            record.running,
            record.key_hash,
            record.start_with,
        )
        self.paused, self.announcement = record.paused, record.announcement
        self.write(record.book)
        self._hold_until = now + _PATIENCE_SECONDS  # the timer waits for those on their way back
        if now - down_at > self.limits.away_seconds and not self.start_with:
            # Another day, perhaps: nothing may start or run out before the organiser says so.
            self.paused = True
            if self.phase == "dealing":
                self.phase = "results" if self.race else "lobby"
            elif self.race and self.running:
                self.race.ends_at_ms = None

    def write(self, book: Book) -> None:
        self.book, self.outcome = book, outcome_of(book)
        for player, name in book.names().items():
            if seat := self.seats.get(player):
                seat.name = name
            if self.race and (racer := self.race.racers.get(player)):
                racer.name = name
        self.changed()

    @property
    def begun(self) -> bool:
        return bool(self.book.played) or not self.between_races

    def correction(self, correction: Correction) -> Correction:
        """Dated: during a round, it takes effect after that round."""
        return replace(correction, after=len(self.book.played) + bool(self.running), undone=False)

    def enter(self, seats: Iterable[Seat]) -> None:
        book, new = self.book, []
        for seat in seats:
            seat.watcher = False
            new.append((seat.player, seat.name))
        if self.begun:
            added = (self.correction(Correction("add", player, name=name)) for player, name in new)
            self.write(replace(book, corrections=(*book.corrections, *added)))
        else:
            self.write(replace(book, entered=(*book.entered, *new)))

    def expect(self, names: Iterable[str], now: float) -> None:
        """Enter those who are not in yet, each with a seat that their name will claim."""
        seated, entered = {name_key(s.name): s for s in self.seats}, self.book.names()
        wanted = {name_key(name): name for name in names}
        new = [self.seats.free_name(name) for key, name in wanted.items() if key not in seated]
        if len(self.seats) + len(new) > self.limits.players_per_room:
            raise RefusedError("room_full", limit=self.limits.players_per_room)
        seated |= {name_key(name): self.seats.reserve(name, now) for name in new}
        self.enter(seated[key] for key in wanted if seated[key].player not in entered)

    def seat_for(self, hello: Hello) -> Seat:
        organiser = bool(hello.key) or (self.seats.next_player == 1 and not self.key_hash)
        if hello.key and hash_token(normalise_code(hello.key)) != self.key_hash:
            raise RefusedError("wrong_key")
        wish = re.escape(name_key(hello.name)) + r"( \d+)?" * (hello.bot and hello.any_name)
        named = (seat for seat in self.seats if re.fullmatch(wish, name_key(seat.name)))
        # The key also moves the organiser's own seat to another computer.
        waiting: Iterator[Seat] = (
            s for s in named if not s.token_hash or (hello.key and s.player == self.seats.host)
        )
        waiting = chain(waiting, self._likely_seat(hello.name))
        only_watches = hello.watcher and not organiser
        claims = not (hello.resume or only_watches)
        seat = self.seats.with_token(hello.token) or (next(waiting, None) if claims else None)
        if seat:
            seat.token_hash, seat.bot = hash_token(hello.token), hello.bot
        elif hello.resume:
            raise RefusedError("seat_gone")
        elif (absent := self._absent_entrant(hello.name)) and not (
            organiser or hello.bot or hello.watcher
        ):
            # Under another name, the player would be entered twice.
            raise RefusedError("name_checked_in", name=absent.name)
        elif only_watches:
            seat = self.seats.add(hello)
        elif not organiser and self.outcome.next is None:
            raise RefusedError("tournament_over")
        elif not organiser and not self.book.plan.walk_ins:
            raise RefusedError("not_an_entrant", name=self.seats.free_name(hello.name))
        else:
            seat = self.seats.add(hello)
            if not organiser:
                self.enter([seat])
        if organiser:
            self.seats.host = seat.player
        return seat

    def _absent_entrant(self, name: str) -> Seat | None:
        entered = self.book.names()
        absent = (seat for seat in self.seats if seat.away and seat.player in entered)
        return next((seat for seat in absent if name_key(seat.name) == name_key(name)), None)

    def _likely_seat(self, name: str) -> Iterator[Seat]:
        """The free one that was listed under another spelling, or has been renamed since.

        Otherwise its owner would walk in as a second entrant, and change what no-shows score.
        """
        if any(name_key(seat.name) == name_key(name) for seat in self.seats):
            return
        known = [
            *self.book.entered,
            *((c.player, c.name) for c in self.book.in_force("add", "rename")),
        ]
        players = {player for player, other in known if spelling_key(other) == spelling_key(name)}
        if len(players) == 1 and (seat := self.seats.get(players.pop())) and not seat.token_hash:
            yield seat

    def leave(self, seat: Seat, now: float, reason: RefusedError | None = None) -> None:
        """An entrant stays one, and can take the seat again by name, from any computer."""
        self.hang_up(seat, reason)
        self.drop(seat, now)
        seat.token_hash, seat.stepped_out = b"", True
        if seat.player == self.seats.host:
            self.seats.host = None  # or whoever next typed that name would be the organiser
        if seat.player not in self.book.names():
            self.seats.remove(seat)

    def hand_over(self, now: float) -> None:
        pass

    def line_up(self, race: Race, now: float) -> None:
        if self.running is None and (coming := self.outcome.next):
            heats = tuple(tuple(result.player for result in heat) for heat in coming.heats)
            self.running = Played(
                race.number, race.deal_number, coming.number, coming.kind, heats, coming.byes
            )
        gone = self.book.gone()
        for number, heat in enumerate(self.running.heats if self.running else ()):
            for seat in filter(None, map(self.seats.get, heat)):
                if now < seat.absent_from and seat.player not in gone:
                    race.enter(seat.player, seat.name, seat.bot, number)

    def start(self, now: float) -> None:
        if self.phase != "dealing" and (
            self._too_few or not (self._present or self._walkover_possible)
        ):
            raise RefusedError("too_few_players" if self.outcome.next else "tournament_over")
        self._next_at, self.paused = inf, False
        super().start(now)

    def deal_found(self, number: int | None, now: float) -> None:
        if any(played.deal == number for played in self.book.played):
            self.start(now)
        else:
            super().deal_found(number if self.outcome.next else None, now)

    def end_race(self, race: Race, now: float) -> None:
        for player in race.racers:
            race.stop(player, "out_of_time")
        if self.running:
            done = replace(self.running, standings=tuple(r.standing for r in race.racers.values()))
            self.running = None
            self.write(replace(self.book, played=(*self.book.played, done)))
        super().end_race(race, now)

    def keep_house(self, now: float) -> None:
        """Only watchers lose their seats and the controls never pass on; a timer may be running."""
        for watcher, until in self._absent_watchers():
            if now >= until:
                self.unseat(watcher)
        checked_in = sum(not seat.away for p in self.book.names() if (seat := self.seats.get(p)))
        gathered = self.book.played or 0 < self.start_with <= checked_in
        wait = self.book.plan.break_seconds
        if self._present < 2:
            # In a knockout the absent are out, and the rest must not wait for them for ever.
            wait = wait and self._walkover_possible and max(wait, _PATIENCE_SECONDS)
        timed = bool(
            wait and gathered and self.between_races and not (self._too_few or self.paused)
        )
        returning = now < self._hold_until and any(s.away and not s.stepped_out for s in self.seats)
        timed = timed and not returning
        if wait != self._wait:
            self._wait, self._next_at = wait, inf
        if timed == (self._next_at == inf):
            self._next_at = now + wait if timed else inf
            self.changed()
        elif now >= self._next_at:
            self.start(now)

    @property
    def deserted(self) -> bool:
        return self.closed

    def next_deadline(self, now: float) -> float:
        return min(super().next_deadline(now), self._next_at)

    def house_deadlines(self, now: float) -> Iterable[float]:
        yield from (until for _, until in self._absent_watchers())
        if now < self._hold_until:
            yield self._hold_until

    def _absent_watchers(self) -> list[tuple[Seat, float]]:
        """Each with the time until which the seat is kept."""
        return [
            (seat, seat.away_since + self.limits.away_seconds)
            for seat in self.seats
            if seat.watcher and seat.away_since is not None and seat.player != self.seats.host
        ]

    def tournament(self, now: float) -> Tournament:
        coming = self.outcome.next
        if running := self.running:
            coming = to_be_played(running.number, running.kind, running.heats, running.byes)
        return Tournament(
            self.book.plan,
            self.status,
            self.outcome.standings,
            self.outcome.played,
            coming,
            self.book.corrections,
            self.announcement,
            None if self._next_at == inf else max(round((self._next_at - now) * 1000), 0),
        )

    def bring_up_to_date(self, seat: Seat, now: float) -> None:
        self.tell(seat, TournamentView(self.tournament(now)))
        super().bring_up_to_date(seat, now)

    def show(self, now: float) -> None:
        tournament = self.tournament(now)
        # It is large, and most changes to the room are none to it.
        shown = replace(
            tournament, starts_in_ms=None if self._next_at == inf else round(self._next_at)
        )
        if shown != self._shown:
            self._shown = shown
            self.tell_all(TournamentView(tournament), update=True)
        super().show(now)

    @property
    def _too_few(self) -> bool:
        coming = self.outcome.next
        return coming is None or sum(map(len, coming.heats)) < 2

    @property
    def _walkover_possible(self) -> bool:
        coming = self.outcome.next
        if coming is None or self.book.plan.format != "knockout" or not self.book.played:
            return False
        others_wait = coming.kind == "race_off" and any(
            not seat.away
            for row in self.outcome.standings
            if row.state == "in" and (seat := self.seats.get(row.player))
        )
        return others_wait or self._present > 0

    @property
    def _present(self) -> int:
        heats = self.outcome.next.heats if self.outcome.next else ()
        seats = (self.seats.get(result.player) for heat in heats for result in heat)
        return sum(seat is not None and not seat.away for seat in seats)

    @property
    def status(self) -> Status:
        if not self.between_races:
            return "running"
        if self.outcome.next is None:
            return "finished"
        if not self.book.played:
            return "check_in"
        if self._too_few or self._present < 2:
            return "too_few"
        return "paused" if self.paused else "break"
