"""A tournament's book, kept in step with the seats of its room."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.evenings import page_of
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.club.ratings import NEWCOMER
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key
from eightoff.shared.tournament.book import Book, Outcome, Played
from eightoff.shared.tournament.formats.table import format_of, outcome_of
from eightoff.shared.tournament.values import Correction, Plan, Status


class Register:
    """Who is entered, what has been played, and what the organiser has said."""

    def __init__(self, state: RoomState, club: Club) -> None:
        self.state, self.club = state, club
        self.book = Book(Plan())
        self.outcome = outcome_of(self.book)
        self.running: Played | None = None  # as it was drawn; its results are still to come
        self.key_hash = b""  # of the key that makes someone the organiser
        self.walk_ins: set[int] = set()  # the walk-ins who have yet to race
        self.start_with = 0  # with no organiser: begin once so many have checked in
        self.paused = False
        self.announcement = ""

    def write(self, book: Book, outcome: Outcome | None = None) -> None:
        # The walk-ins' lines come last, so that no other changes its index when one goes.
        lines = sorted(book.corrections, key=lambda line: line.player in self.walk_ins)
        seeding = self._seeding(book)
        if outcome is None or seeding != book.seeding:
            outcome = outcome_of(replace(book, seeding=seeding))
        self.book = book = replace(book, corrections=tuple(lines), seeding=seeding)
        self.outcome = outcome
        if self.in_club:
            self.club.write(page_of(self.state, book, outcome), book.doubles())
        for player, name in book.names().items():
            if seat := self.state.seats.get(player):
                seat.name = name
            if self.state.race and (racer := self.state.race.racers.get(player)):
                racer.name = name

    def _seeding(self, book: Book) -> tuple[int, ...]:
        if book.played or not self.state.between_races:
            return book.seeding
        if not (book.plan.by_rating and self.in_club):
            return ()
        if self.club.behind:
            return book.seeding
        names = book.names()
        return tuple(sorted(names, key=lambda p: -(self.club.rating_of(names[p]) or NEWCOMER)))

    def follow_club(self) -> bool:
        """Until it begins, the seeding and the classes are the club's."""
        book = self.book
        if self.begun or not self.in_club:
            return False
        classes = self._classes_of(book.names().items())
        if classes != book.classes or self._seeding(book) != book.seeding:
            self.write(replace(book, classes=classes))
        return self.book != book

    def _classes_of(self, entrants: Iterable[tuple[int, str]]) -> dict[int, str]:
        classes = dict(self.book.classes)
        for player, name in entrants:
            member = self.club.roll.like(name) if self.in_club else None
            if member and player not in self.book.guests:
                classes[player] = member.class_name
        return {player: name for player, name in classes.items() if name}

    @property
    def in_club(self) -> bool:
        return self.state.id in self.club.evenings

    @property
    def date(self) -> str:
        if self.book.played and self.in_club:  # a book from before there was a club has none
            return self.book.date or self.club.evenings[self.state.id].evening.date
        return self.book.date or self.club.today() * (not self.book.played)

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
        entrants = [(seat.player, seat.name) for seat in seats]
        guests = self.book.guests | {seat.player for seat in seats if self._is_guest(seat)}
        for seat in seats:
            seat.watcher = False
            self.admit(seat)
        book = self.book_with(entrants)
        self.write(replace(book, guests=guests, classes=self._classes_of(entrants)))

    def _is_guest(self, seat: Seat) -> bool:
        if not (self.in_club and seat.asks_to_enter) or self.club.roll.like(seat.name):
            return False
        # A command line may well hold a season for programs; a club's evening does not.
        return self.book.plan.guests or (seat.bot and not self.key_hash)

    def admit(self, seat: Seat) -> None:
        """Whoever is on its device is taken to be that entrant, today and next time."""
        seat.asks_to_enter = False
        if self.in_club:
            self.club.remember(seat.device, seat.name)

    def book_with(self, newcomers: Sequence[tuple[int, str]]) -> Book:
        book, own = self.book, [player for player, _ in newcomers if player in self.walk_ins]
        if self.begun:
            added = (self.correction(Correction("add", p, name=name)) for p, name in newcomers)
            walked_in = (*book.walked_in, *own)
            return replace(book, corrections=(*book.corrections, *added), walked_in=walked_in)
        # A walk-in who is back from a lost connection is seeded as before.
        later = (n for n, (player, _) in enumerate(book.entered) if own and player > own[0])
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
        for seat in (seat for seat in seats if name_key(seat.name) in listed):
            self.walk_ins.discard(seat.player)
            if seat.asks_to_enter and not seat.watcher:
                self.admit(seat)
        self.enter([seats.get(player) or seats.reserve(name, now) for player, name in newcomers])

    def seat_of(self, entrant: int) -> Seat:
        seat = self.state.seats.get(entrant)
        if seat is None or entrant not in self.book.names():
            raise RefusedError("no_such_player")
        return seat

    def correct(self, correction: Correction) -> Book:
        """The book as it would be with one more."""
        return replace(self.book, corrections=(*self.book.corrections, self.correction(correction)))

    @property
    def too_few(self) -> bool:
        coming = self.outcome.next
        return coming is None or (len(coming.players) < 2 and not coming.turn)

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
        seats = map(self.state.seats.get, self.outcome.next.players if self.outcome.next else ())
        return sum(not (seat.away or seat.asks_to_enter) for seat in seats if seat)

    @property
    def status(self) -> Status:
        if not self.state.between_races:
            return "running"
        if self.outcome.next is None:
            return "finished"
        if not self.book.played:
            return "check_in"
        if self.too_few or (self.present < 2 and not self.book.plan.in_turns):
            return "too_few"
        return "paused" if self.paused else "break"
