"""The seats of a room that are members', and whose names therefore stand only on the roll."""

from collections.abc import Container, Iterable, Iterator

from eightoff.server.club.club import Club
from eightoff.server.club.home.identity import present
from eightoff.server.club.home.views import name_of
from eightoff.server.club.people.roll import unique_name
from eightoff.server.core.race import Race
from eightoff.server.core.records import Trust
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.club.ledger import Member
from eightoff.shared.formats.racefiles import NamedRacer
from eightoff.shared.text import name_key


class MemberSeats:
    """Which member each player is.

    A device becomes known only by a race that the club gets to see. With `always_counts`, all are.
    """

    def __init__(self, state: RoomState, club: Club, *, always_counts: bool) -> None:
        self._state, self._club, self._always_counts = state, club, always_counts
        self.by_player: dict[int, int] = {}
        state.named_by_event = self.by_player

    def seat_of(self, member: Member) -> Seat | None:
        return next((seat for seat, person in self._seated() if person == member), None)

    def take(self, member: Member, device: str, now: float) -> Seat:
        """The member's seat, new or not, is for this device from now on."""
        seats, race = self._state.seats, self._state.race
        if (seat := self.seat_of(member)) is None:
            seats.make_room(watcher=False)
            seat = seats.reserve("", now)
            self.by_player[seat.player] = member.id
            self.fill_in_names()
        if seat.device != device:
            racer = race.racers.get(seat.player) if race and self._state.phase == "racing" else None
            if race and racer and self._always_counts:
                self._earn(seat, race)
            seat.device, seat.came_at_seq = device, racer.seq if racer else None
        return seat

    def race_ended(self, race: Race, counts_for: Container[int]) -> None:
        for seat, person in self._seated():
            if person and self.by_player[seat.player] in counts_for:
                self._earn(seat, race)
            seat.came_at_seq = None

    def _earn(self, seat: Seat, race: Race) -> None:
        """A device becomes known by having begun the race, or by its own moves in it."""
        racer = race.racers.get(seat.player)
        if racer and (seat.came_at_seq is None or racer.seq > seat.came_at_seq):
            self._club.devices.trust(Trust(seat.device, self.by_player[seat.player]))

    def removed(self) -> list[Seat]:
        return [seat for seat, person in self._seated() if person is None]

    def forget_those_gone(self, races: Iterable[Race]) -> None:
        """But for those who are in these races. Each who comes back is a new player."""
        for player in set(self.by_player).difference(*(race.racers for race in races)):
            if self._state.seats.get(player) is None:
                del self.by_player[player]

    def fill_in_names(self) -> None:
        seats, race = self._state.seats, self._state.race
        taken = {name_key(seat.name) for seat in seats if seat.player not in self.by_player}
        for player, member in self.by_player.items():
            name = name_of(self._club, member)
            if seat := seats.get(player):
                name = seat.name = unique_name(name, lambda one: name_key(one) in taken)
                taken.add(name_key(name))
            if race and (racer := race.racers.get(player)):
                racer.name = name

    def names_in(self, race: Race) -> tuple[NamedRacer, ...]:
        club, members = self._club, self.by_player
        return tuple(
            NamedRacer(name_of(club, members[player]) if player in members else racer.name, None)
            for player, racer in race.racers.items()
        )

    def _seated(self) -> Iterator[tuple[Seat, Member | None]]:
        for seat in self._state.seats:
            if seat.player in self.by_player:
                yield seat, present(self._club, self.by_player[seat.player])
