"""A tournament's book, kept in step with the seats of its room and with the club."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.evenings import page_of, places_of
from eightoff.server.club.joining import joined, members_by_player, references_for
from eightoff.server.club.people.labels import labelled, labels
from eightoff.server.club.people.references import member_in
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.club.ledger import Member
from eightoff.shared.club.ratings import NEWCOMER
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.ranking import BARRED
from eightoff.shared.text import name_key
from eightoff.shared.tournament.book import Book, Outcome, Played
from eightoff.shared.tournament.formats.table import format_of, outcome_of
from eightoff.shared.tournament.values import Correction, Plan, Status


class Register:
    """Who is entered, what has been played, and what the organiser has said.

    The book refers to the club's people by number. All else here has their names filled in.
    """

    def __init__(self, state: RoomState, club: Club) -> None:
        self.state, self.club = state, club
        self.book = Book(Plan())
        self.outcome = outcome_of(self.book)
        self.names: dict[int, str] = {}  # of all who are in the book
        self.corrections: tuple[Correction, ...] = ()
        self._members: dict[int, int] = {}  # by player
        self.running: Played | None = None  # as it was drawn; its results are still to come
        self.walk_ins: set[int] = set()  # the walk-ins who have yet to race, and go if they leave
        self.signed_up: set[int] = set()  # others who gave a name on the device they are still at
        self.start_with = 0  # with no organiser: begin once so many have checked in
        self.paused = False
        self.announcement = ""

    def write(self, book: Book, outcome: Outcome | None = None) -> None:
        """`outcome` is that book's, if it has been worked out already."""
        # The walk-ins' lines come last, so that no other changes its index when one goes.
        lines = sorted(book.corrections, key=lambda line: line.player in self.walk_ins)
        given, book = book, replace(book, corrections=tuple(lines))
        if self.in_club:
            book = joined(self.club, book, self._newly_named(book))
            book = replace(book, classes=self._classes(book))
        book = replace(book, seeding=self._seeding(book))
        if outcome is None or (book.seeding, book.classes) != (given.seeding, given.classes):
            outcome = outcome_of(book)
        if self.in_club:
            book = joined(self.club, book, places_of(outcome), enrol=True)
            self._write_page(book, outcome)
        self.book, self.outcome = book, outcome
        self.state.title, self.state.vets_guests = book.plan.title, book.plan.approval
        self._fill_in_names()
        self.mark_the_race()

    def mark_the_race(self) -> None:
        """With who was drawn for it, and who has been taken out of it."""
        if race := self.state.race:
            heats = self.running.heats if self.running else ()
            race.drawn = {player: number for number, heat in enumerate(heats) for player in heat}
            taken_out = self.book.taken_out_of(race.number)
            race.bar({player: BARRED[why] for player, why in taken_out.items()})

    def _newly_named(self, book: Book) -> set[int]:
        """All until it begins. After that, a new member's name makes no old entry theirs."""
        before = self.book.names() if book.played else {}
        renamed = {player for player, name in book.names().items() if name != before.get(player)}
        return renamed | (self.book.guests - book.guests)

    def _write_page(self, book: Book, outcome: Outcome) -> None:
        state, self._members = self.state, members_by_player(book)
        self.club.devices.follow(state.id, self._members)
        page = replace(page_of(state.id, book, outcome), code=state.code, settings=state.settings)
        self.club.write(page, deals=(played.deal for played in book.played))

    def _fill_in_names(self) -> None:
        roll, race = self.club.roll, self.state.race
        self.names = self.state.named_by_event = names = labels(roll, self.book)
        self.corrections = tuple(labelled(roll, line) for line in self.book.corrections)
        rows = tuple(replace(row, name=names[row.player]) for row in self.outcome.standings)
        self.outcome = self.outcome._replace(standings=rows)
        for player, name in names.items():
            if seat := self.state.seats.get(player):
                seat.name = name
            if race and (racer := race.racers.get(player)):
                racer.name = name

    def _seeding(self, book: Book) -> tuple[int, ...]:
        if book.played or not self.state.between_races:
            return book.seeding
        if not (book.plan.by_rating and self.in_club):
            return ()
        if self.club.behind:
            return book.seeding
        ratings = {p: self.club.rating_of(member_in(name)) for p, name in book.names().items()}
        return tuple(sorted(ratings, key=lambda player: -(ratings[player] or NEWCOMER)))

    def _classes(self, book: Book) -> dict[int, str]:
        """A member's class is the club's until the tournament begins, or until they enter it."""
        begun = book.played or not self.state.between_races
        settled = book.guests.union(self.book.names() if begun else ())
        classes, roll = dict(book.classes), self.club.roll
        for player, name in book.names().items():
            if player not in settled and (person := roll.current(member_in(name))):
                classes[player] = roll.class_of(person)
        return {player: name for player, name in classes.items() if name}

    def follow_club(self) -> bool:
        """Says whether anything is shown otherwise now."""
        before = self.book, self.names, self.corrections
        if self.begun:
            self._fill_in_names()
        else:
            self.write(self.book)
        return (self.book, self.names, self.corrections) != before

    def enrol(self, players: Collection[int]) -> None:
        """Puts them on the club's roll now, where others come when they have raced."""
        if self.in_club:
            self.write(joined(self.club, self.book, players, enrol=True))

    def person_of(self, player: int) -> Member | None:
        """Whom the club takes that entry for."""
        return self.club.roll.current(self._members.get(player, 0))

    def number_of(self, player: int) -> int:
        """The same on the roll, before any merge; or 0."""
        return self._members.get(player, 0)

    @property
    def removed(self) -> set[int]:
        """The entries of those who have been removed from the club."""
        roll, names = self.club.roll, self.book.every_name()
        people = {player: roll.get(member_in(name)) for player, name in names.items()}
        return {player for player, person in people.items() if person and person.removed}

    def meant_by(self, name: str) -> str:
        """The name that a member goes by now, if this one was merged into theirs."""
        person = self.in_club and not self.state.seats.named(name) and self.club.roll.called(name)
        member = self.club.roll.current(person.id) if person else None
        return member.name if member else name

    def listed_as(self, name: str) -> str:
        """The same, but only if that member is entered here under this name."""
        double = self.club.roll.called(name) if self.in_club else None
        entered = double and double.id in self._members.values()
        return self.meant_by(name) if entered else name

    @property
    def in_club(self) -> bool:
        return self.state.id in self.club.evenings

    @property
    def date(self) -> str:
        if self.book.played and self.in_club:  # a book from before there was a club has none
            return self.book.date or self.club.evenings[self.state.id].evening.date
        return self.book.date or ("" if self.book.played else self.club.calendar.today())

    @property
    def begun(self) -> bool:
        return bool(self.book.played) or not self.state.between_races

    @property
    def draw_is_made(self) -> bool:
        """Whether one more entrant would change who meets whom, in a bracket that has begun."""
        return format_of(self.book.plan).eliminates and bool(self.book.played or self.running)

    def dated(self, correction: Correction) -> Correction:
        """Dated: during a round, it takes effect after that round."""
        after = len(self.book.played) + (1 if self.running else 0)
        return replace(correction, after=after, undone=False)

    def vouch_for(self, players: Iterable[int]) -> None:
        """The organiser's word about someone who walked in is to stand."""
        for player in players:
            self.walk_ins.discard(player)
            self.signed_up.discard(player)

    def enter(self, seats: Collection[Seat], listed_as: Iterable[str] = ()) -> None:
        references = references_for(self.club.roll, listed_as) if self.in_club else {}
        guests = self.book.guests | {seat.player for seat in seats if self._is_guest(seat)}
        for seat in seats:
            seat.watcher = False
        book = self.book_with([(s.player, references.get(s.name, s.name)) for s in seats])
        self.write(replace(book, guests=guests))

    def _is_guest(self, seat: Seat) -> bool:
        person = self.club.roll.named(seat.name)
        if not (self.in_club and seat.asks_to_enter) or (
            person and person.id in self.club.members()
        ):
            return False
        # A command line may well hold a season for programs; a club's evening does not.
        return self.book.plan.guests or (seat.bot and not self.state.from_command_line)

    def book_with(self, newcomers: Sequence[tuple[int, str]]) -> Book:
        book, own = self.book, [player for player, _ in newcomers if player in self.walk_ins]
        if self.begun:
            added = (self.dated(Correction("add", p, name=name)) for p, name in newcomers)
            walked_in = (*book.walked_in, *own)
            return replace(book, corrections=(*book.corrections, *added), walked_in=walked_in)
        # A walk-in who is back from a lost connection is seeded as before.
        later = (n for n, (player, _) in enumerate(book.entered) if own and player > own[0])
        at = next(later, len(book.entered))
        return replace(book, entered=(*book.entered[:at], *newcomers, *book.entered[at:]))

    def as_listed(self, names: Iterable[str]) -> dict[str, str]:
        """By key, each person once. Raises `RefusedError` for what is no name."""
        meant = map(self.meant_by, map(self.state.seats.valid_name, names))
        return {name_key(name): name for name in meant}

    def newcomers(self, names: Iterable[str]) -> list[tuple[int, str]]:
        """Those who are not in yet, each with the number that they have or would get."""
        seats, entered = self.state.seats, self.book.names()
        seated = {name_key(s.name): s for s in sorted(seats, key=lambda s: s.player in entered)}
        numbers, found, needing_seats = count(seats.next_player), [], 0
        for key, name in self.as_listed(names).items():
            seat = seated.get(key)
            if not (seat and seat.player in entered):
                found.append((seat.player, seat.name) if seat else (next(numbers), name))
                if seat is None or seat.watcher:
                    needing_seats += 1
        seats.make_room(watcher=False, count=needing_seats)
        return found

    def seat_of(self, entrant: int) -> Seat:
        seat = self.state.seats.get(entrant)
        if seat is None or entrant not in self.book.names():
            raise RefusedError("no_such_player")
        return seat

    def book_with_correction(self, correction: Correction) -> Book:
        """The book as it would be with one more."""
        return replace(self.book, corrections=(*self.book.corrections, self.dated(correction)))

    @property
    def too_few(self) -> bool:
        coming = self.outcome.next
        return coming is None or (len(coming.players) < 2 and not coming.turn)

    @property
    def walkover_possible(self) -> bool:
        coming = self.outcome.next
        if coming is None or not self.book.played:
            return False
        if not (format_of(self.book.plan).eliminates or coming.kind == "race_off"):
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
        return sum(seat.presence == "here" for seat in seats if seat)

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
