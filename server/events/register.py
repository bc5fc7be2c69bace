"""A tournament's book, kept in step with the seats of its room."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.text import name_key
from eightoff.shared.tournament.book import Book, Outcome, Played
from eightoff.shared.tournament.formats.table import format_of, outcome_of
from eightoff.shared.tournament.values import Correction, Plan, Status


class Register:
    """Who is entered, what has been played, and what the organiser has said."""

    def __init__(self, state: RoomState) -> None:
        self.state = state
        self.book = Book(Plan())
        self.outcome = outcome_of(self.book)
        self.running: Played | None = None  # as it was drawn; its results are still to come
        self.key_hash = b""  # of the key that makes someone the organiser
        self.guests: set[int] = set()  # the walk-ins who have yet to race
        self.start_with = 0  # with no organiser: begin once so many have checked in
        self.paused = False
        self.announcement = ""

    def write(self, book: Book, outcome: Outcome | None = None) -> None:
        # The guests' lines come last, so that no other changes its index when a guest goes.
        lines = sorted(book.corrections, key=lambda line: line.player in self.guests)
        self.book = book = replace(book, corrections=tuple(lines))
        self.outcome = outcome or outcome_of(book)
        for player, name in book.names().items():
            if seat := self.state.seats.get(player):
                seat.name = name
            if self.state.race and (racer := self.state.race.racers.get(player)):
                racer.name = name

    @property
    def begun(self) -> bool:
        return bool(self.book.played) or not self.state.between_races

    @property
    def draw_is_made(self) -> bool:
        """Whether one more entrant would change who meets whom, in a bracket that has begun."""
        return format_of(self.book.plan).eliminates and bool(self.book.played or self.running)

    def correction(self, correction: Correction) -> Correction:
        """Dated: during a round, it takes effect after that round."""
        return replace(correction, after=len(self.book.played) + bool(self.running), undone=False)

    def enter(self, seats: Collection[Seat]) -> None:
        for seat in seats:
            seat.watcher = seat.asks_to_enter = False
        self.write(self.book_with([(seat.player, seat.name) for seat in seats]))

    def book_with(self, newcomers: Sequence[tuple[int, str]]) -> Book:
        book, guests = self.book, [player for player, _ in newcomers if player in self.guests]
        if self.begun:
            added = (self.correction(Correction("add", p, name=name)) for p, name in newcomers)
            walked_in = (*book.walked_in, *guests)
            return replace(book, corrections=(*book.corrections, *added), walked_in=walked_in)
        # A guest who is back from a lost connection is seeded as before.
        later = (n for n, (player, _) in enumerate(book.entered) if guests and player > guests[0])
        at = next(later, len(book.entered))
        return replace(book, entered=(*book.entered[:at], *newcomers, *book.entered[at:]))

    def newcomers(self, names: Iterable[str]) -> list[tuple[int, str]]:
        """Those who are not in yet, each with the number that they have or would get."""
        seats, entered = self.state.seats, self.book.names()
        seated = {name_key(seat.name): seat for seat in seats}
        wanted = {name_key(name): name for name in map(seats.valid_name, names)}
        numbers, found, needing_seats = count(seats.next_player), [], 0
        for key, name in wanted.items():
            seat = seated.get(key)
            if not (seat and seat.player in entered):
                found.append((seat.player, seat.name) if seat else (next(numbers), name))
                needing_seats += seat is None or seat.watcher
        seats.make_room(watcher=False, count=needing_seats)
        return found

    def expect(self, names: Collection[str], now: float) -> None:
        """Enter those who are not in yet, each with a seat that their name will claim."""
        seats, newcomers = self.state.seats, self.newcomers(names)
        listed = set(map(name_key, names))
        self.guests -= {seat.player for seat in seats if name_key(seat.name) in listed}
        self.enter([seats.get(player) or seats.reserve(name, now) for player, name in newcomers])

    def correct(self, correction: Correction) -> Book:
        """The book as it would be with one more."""
        return replace(self.book, corrections=(*self.book.corrections, self.correction(correction)))

    @property
    def too_few(self) -> bool:
        coming = self.outcome.next
        return coming is None or sum(map(len, coming.heats)) < 2

    @property
    def walkover_possible(self) -> bool:
        coming = self.outcome.next
        if coming is None or not (format_of(self.book.plan).eliminates and self.book.played):
            return False
        others_wait = coming.kind == "race_off" and any(
            not seat.away
            for row in self.outcome.standings
            if row.state == "in" and (seat := self.state.seats.get(row.player))
        )
        return others_wait or self.present > 0

    @property
    def present(self) -> int:
        heats = self.outcome.next.heats if self.outcome.next else ()
        seats = (self.state.seats.get(result.player) for heat in heats for result in heat)
        return sum(seat is not None and not seat.away for seat in seats)

    @property
    def status(self) -> Status:
        if not self.state.between_races:
            return "running"
        if self.outcome.next is None:
            return "finished"
        if not self.book.played:
            return "check_in"
        if self.too_few or self.present < 2:
            return "too_few"
        return "paused" if self.paused else "break"
