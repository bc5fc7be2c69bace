"""A tournament's book, kept in step with the seats of its room."""

from collections.abc import Iterable

from msgspec.structs import replace

from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key
from eightoff.shared.tournament.book import Book, Played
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
        self.paused = False
        self.announcement = ""

    def write(self, book: Book) -> None:
        self.book, self.outcome = book, outcome_of(book)
        for player, name in book.names().items():
            if seat := self.state.seats.get(player):
                seat.name = name
            if self.state.race and (racer := self.state.race.racers.get(player)):
                racer.name = name

    @property
    def begun(self) -> bool:
        return bool(self.book.played) or not self.state.between_races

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
        seated, entered = {name_key(s.name): s for s in self.state.seats}, self.book.names()
        wanted = {name_key(name): name for name in names}
        new = [
            self.state.seats.free_name(name) for key, name in wanted.items() if key not in seated
        ]
        if len(self.state.seats) + len(new) > self.state.limits.players_per_room:
            raise RefusedError("room_full", limit=self.state.limits.players_per_room)
        seated |= {name_key(name): self.state.seats.reserve(name, now) for name in new}
        self.enter(seated[key] for key in wanted if seated[key].player not in entered)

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
