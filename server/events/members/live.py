"""A room of friends that a member has opened for the club. Its races go in the ledger."""

from msgspec import field
from msgspec.structs import asdict

from eightoff.server.club.club import Club
from eightoff.server.club.home.identity import as_member, called
from eightoff.server.club.people.devices import device_of
from eightoff.server.core.race import Race
from eightoff.server.core.records import Trust
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events.event import Dismiss, RoomRuling, Rulings
from eightoff.server.events.friendly import Friendly, FriendlyRecord
from eightoff.server.events.happenings import ClubChanged, Happening, MemberRemoved, RaceEnded
from eightoff.server.events.members.seats import MemberSeats
from eightoff.shared.club.ledger import NAMELESS, Member
from eightoff.shared.formats.racefiles import NamedRacer
from eightoff.shared.protocol.messages import CheckInList, CheckInQuery, Hello
from eightoff.shared.protocol.refusals import RefusedError

_MOST_RACES_A_DAY = 200  # that are written down


class LiveRecord(FriendlyRecord, frozen=True, tag="live"):
    """The same, and which member each player is."""

    members: dict[int, int] = field(default_factory=dict)
    takes_guests: bool = True


class MembersRace(Friendly):
    """Whoever comes by the room's own invite is a guest, unless the club knows the device."""

    keeps_its_own_results = True

    def __init__(self, state: RoomState, club: Club) -> None:
        super().__init__(state, club)
        self.members, self._made_by_person = MemberSeats(state, club, always_counts=False), True
        self._last_race: Race | None = None  # whose file may be asked for during the next
        # It takes none once someone has been shut out of the club, who may have seen its code.
        self._takes_guests, self._link = True, club.links.seasons

    @property
    def _races(self) -> list[Race]:
        return [race for race in (self.state.race, self._last_race) if race]

    @property
    def is_deserted(self) -> bool:
        """Before its first race it waits for one whose phone has only been locked."""
        seats = [seat for seat in self.state.seats if not seat.bot]
        if self.state.race is None:
            return all(seat.stepped_out for seat in seats)
        return self.state.between_races and all(seat.away for seat in seats)

    def check_in_list(self, query: CheckInQuery) -> CheckInList:
        return CheckInList(club=self.club.links.club_id)

    def seat_for(self, hello: Hello) -> Seat:
        is_new = self.state.seats.with_token(hello.token) is None
        wish = self.state.seats.valid_name(hello.name) if is_new else ""
        member = called(self.club, wish)
        known = member and self.club.devices.holds(Trust(device_of(hello.device), member.id))
        if is_new and not (known or self._takes_guests or hello.resume):
            raise RefusedError("only_from_the_club")
        seat = super().seat_for(hello)
        if is_new and member and known and not (seat.bot or self.members.seat_of(member)):
            self.members.by_player[seat.player] = as_member(self.club, member).id
        return seat

    def hear(self, happening: Happening, now: float) -> Rulings:
        yield from super().hear(happening, now)
        match happening:
            case RaceEnded(race):
                self._last_race = race
                self._write_down(race)
            case MemberRemoved(removal):  # who may have come as a guest
                self._takes_guests = False
                for racer in (one for race in self._races for one in race.racers.values()):
                    racer.name = NAMELESS if removal.is_name(racer.name) else racer.name
            case ClubChanged():
                self._takes_guests &= self._link == self.club.links.seasons
                self.members.fill_in_names()
                for seat in self.members.removed():
                    yield Dismiss(seat, RefusedError("removed"))
                yield RoomRuling.SHOW

    def due(self, now: float) -> Rulings:
        yield from super().due(now)
        self.members.forget_those_gone(self._races)

    def _write_down(self, race: Race) -> None:
        """A race says nothing of one who made no move in it."""
        members, today = self.members.by_player, self.club.calendar.today()
        places = {
            members[player]: place
            for player, place in reversed(race.places().items())  # so that the better seat counts
            if player in members and race.racers[player].moved
        }
        self.members.race_ended(race, counts_for=places if len(places) > 1 else ())
        if places:
            self.club.note_use()
        if len(places) > 1 and len(self.club.days.on(today).live) < _MOST_RACES_A_DAY:
            self.club.days.add_live_race(today, places)

    def names_in_race(self, number: int) -> tuple[NamedRacer, ...]:
        races = (race for race in self._races if race.number == number)
        return next(map(self.members.names_in, races), ())

    def seats_of(self, member: Member) -> list[Seat]:
        seat = self.members.seat_of(member)
        return [seat] if seat else []

    def save(self) -> LiveRecord:
        return LiveRecord(
            **asdict(super().save()),
            members=dict(self.members.by_player),
            takes_guests=self._takes_guests,
        )

    def load(self, record: FriendlyRecord) -> None:
        super().load(record)
        assert isinstance(record, LiveRecord)
        self._takes_guests = record.takes_guests
        self.members.by_player.update(record.members)
        self.members.fill_in_names()
        if self.state.phase in ("results", "dealing"):
            self._last_race = self.state.race
