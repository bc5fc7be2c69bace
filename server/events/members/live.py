"""A room of friends that a member has opened for the club. Its races go in the ledger."""

from msgspec import field
from msgspec.structs import asdict

from eightoff.server.club.club import Club
from eightoff.server.club.devices import device_of
from eightoff.server.club.home.identity import as_member, called
from eightoff.server.core.race import Race
from eightoff.server.core.records import Trust
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events.event import Dismiss, RoomRuling, Rulings
from eightoff.server.events.friendly import Friendly, FriendlyRecord
from eightoff.server.events.happenings import ClubChanged, Happening, RaceEnded
from eightoff.server.events.members.seats import MemberSeats
from eightoff.shared.formats.racefiles import NamedRacer
from eightoff.shared.protocol.messages import CheckInList, CheckInQuery, Hello
from eightoff.shared.protocol.refusals import RefusedError

_MOST_RACES_A_DAY = 200  # that are written down


class LiveRecord(FriendlyRecord, frozen=True, tag="live"):
    """The same, and which member each player is."""

    members: dict[int, int] = field(default_factory=dict)


class MembersRace(Friendly):
    """Whoever comes by the room's own invite is a guest, unless the club knows the device."""

    def __init__(self, state: RoomState, club: Club) -> None:
        super().__init__(state, club)
        self.members, self._made_by_person = MemberSeats(state, club), True
        self._last_race: Race | None = None  # whose file may be asked for during the next

    def check_in_list(self, query: CheckInQuery) -> CheckInList:
        return CheckInList(club=self.club.id)

    def seat_for(self, hello: Hello) -> Seat:
        is_new = self.state.seats.with_token(hello.token) is None
        seat = super().seat_for(hello)
        member, device = called(self.club, seat.name), device_of(hello.device)
        known = member and self.club.devices.holds(Trust(device, member.id))
        if is_new and member and known and not (seat.bot or self.members.seat_of(member)):
            self.members.by_player[seat.player] = as_member(self.club, member).id
        return seat

    def hear(self, happening: Happening, now: float) -> Rulings:
        yield from super().hear(happening, now)
        match happening:
            case RaceEnded(race):
                self._last_race = race
                self._write_down(race)
            case ClubChanged():
                self.members.fill_in_names()
                for seat in self.members.removed():
                    yield Dismiss(seat, RefusedError("removed"))
                yield RoomRuling.SHOW

    def _write_down(self, race: Race) -> None:
        """A race says nothing of one who made no move in it."""
        members, today = self.members.by_player, self.club.today()
        places = {
            members[player]: place
            for player, place in reversed(race.places().items())  # so that the better seat counts
            if player in members and race.racers[player].moved
        }
        self.members.race_ended(race)
        if places:
            self.club.note_play()
        if len(places) > 1 and len(self.club.days.on(today).live) < _MOST_RACES_A_DAY:
            self.club.days.add_live_race(today, places)

    def names_in_race(self, number: int) -> tuple[NamedRacer, ...]:
        races = (race for race in (self.state.race, self._last_race) if race)
        return next((self.members.names_in(race) for race in races if race.number == number), ())

    def save(self) -> LiveRecord:
        return LiveRecord(**asdict(super().save()), members=dict(self.members.by_player))

    def load(self, record: FriendlyRecord) -> None:
        super().load(record)
        assert isinstance(record, LiveRecord)
        self.members.by_player.update(record.members)
        self.members.fill_in_names()
        if self.state.between_races:
            self._last_race = self.state.race
