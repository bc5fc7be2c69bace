"""The organisers' connections to their clubs: what they ask, and keeping them up to date."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from eightoff.server.club import orders
from eightoff.server.club.club import Club
from eightoff.server.club.clubs import Clubs
from eightoff.server.club.people.labels import nameless
from eightoff.server.club.removal import Removal
from eightoff.server.club.views import club_view
from eightoff.server.core.effects import ComputeTally, DropClub, Effect, Erase, Log
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import EveningRecord
from eightoff.server.core.seats import hash_token
from eightoff.server.events.happenings import ClubChanged, MemberRemoved
from eightoff.server.events.members.daily import DailyRace
from eightoff.server.events.members.live import MembersRace
from eightoff.server.rooms.clubs.callers import Callers, ClubCaller
from eightoff.server.rooms.directory import Directory
from eightoff.server.rooms.room import Room
from eightoff.shared.club.ledger import Member
from eightoff.shared.club.tally import Tally
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.protocol.messages import VERSION, Hello, Refused, Request
from eightoff.shared.protocol.refusals import RefusedError


class ClubAdmin:
    """Serves those who have opened a club, and begins its evenings.

    `settle` has the hub show and store what was done to a room.
    """

    def __init__(
        self,
        clubs: Clubs,
        callers: Callers,
        directory: Directory,
        limits: Limits,
        effects: list[Effect],
        settle: Callable[[Room, float], None],
    ) -> None:
        self._clubs, self._callers, self._directory = clubs, callers, directory
        self._limits, self._effects, self._settle = limits, effects, settle
        self._tallying: dict[int, Club] = {}  # one job a club, so that changes build no queue

    def club_hosted_by(self, token: str) -> Club | None:
        """In a tournament that the server's own command line asked for."""
        for room in self._directory.rooms.values():
            host = room.seats.get(room.seats.host) if room.state.from_command_line else None
            if host and host.token_hash == hash_token(token):
                return room.event.club
        return None

    def admit(self, caller: ClubCaller) -> None:
        self._callers.add(caller)
        caller.club.links.make()
        caller.club.note_change()
        for damage in caller.club.take_damage():
            self._callers.tell([caller], Refused.of(damage))

    def begin(self, room: Room, now: float) -> None:
        """A new tournament is the club's, and those that are over and done with make way."""
        for old in self._directory.rooms_of(club := room.event.club):
            over = (view := old.event.public_view(now)) and view.tournament.status == "finished"
            if over and not old.state.from_command_line and all(seat.away for seat in old.seats):
                old.close(now)
                self._settle(old, now)
        club.begin(room.state.id, room.code)

    def serve(self, caller: ClubCaller, order: Request, now: float) -> None:
        """Or raise `RefusedError`."""
        club = caller.club
        match order:
            case messages.OpenEvening(number, name, token):
                if (room := self._directory.room_of(club.evening(number), now)) is None:
                    raise RefusedError("evening_damaged")
                try:
                    _seat_organiser(room, name, token, now)
                finally:
                    self._settle(room, now)
                self._callers.tell([caller], messages.Opened(room.code))
            case messages.DeleteEvening(number):
                self._delete(club, club.evening(number), now)
            case messages.DeleteClub():
                self.delete_club(club, now)
            case messages.RemoveMember(member):
                self._remove(club, member, now)
            case messages.AskOwnLink(member):
                link = club.links.of_member(orders.member_numbered(club, member))
                self._callers.tell([caller], messages.OwnLink(member, link))
            case messages.ForgetDevices(member):
                self._forget_devices(club, orders.member_numbered(club, member), now)
            case messages.StrikeAttempt(member, date):
                self._strike_attempt(club, orders.member_numbered(club, member), date, now)
            case messages.ClubOrder():
                self.carry_out(club, order, now)
                caller.key = caller.key and club.links.organiser_key  # whoever renews it stays
            case _:
                raise RefusedError("bad_message", problem="this connection is to the club.")

    def carry_out(self, club: Club, order: messages.ClubOrder, now: float) -> None:
        """One that has no answer, from an organiser or a command. Or raise `RefusedError`."""
        orders.carry_out(club, order, self._limits)
        self._tell_rooms(club, now, always=True)  # a season's name is shown in its evenings

    def tally_computed(self, job: ComputeTally, tally: Tally | None, now: float) -> None:
        self._clubs.hold(club := self._tallying.pop(job.club), -1)
        if self._clubs.is_current(club):
            club.take_tally(job.ledger, tally)
            self._tell_rooms(club, now, always=False)
        elif successor := self._clubs.in_memory(job.club):
            successor.note_change()

    def follow(self, club: Club) -> None:
        """The club has changed."""
        if organisers := self._callers.organisers(club):
            self._callers.tell(organisers, club_view(club))
        if club.number not in self._tallying and club.behind:
            self._tallying[club.number] = club
            self._clubs.hold(club)
            self._effects.append(ComputeTally(club.number, club.packed()))

    def delete_club(self, club: Club, now: float) -> None:
        for caller in self._callers.of(club):
            self._callers.send_away(caller, RefusedError("club_deleted"))
        pages, open_rooms = list(club.evenings.values()), self._directory.rooms_of(club)
        for room in open_rooms:
            room.close(now)
            if room.state.id in club.evenings:
                club.forget(room.state.id)  # or its room would be kept
            self._settle(room, now)
        self._clubs.forget(club)
        rooms = tuple({*(page.id for page in pages), *(room.state.id for room in open_rooms)})
        codes = tuple(page.code for page in club.evenings.values() if not page.closed)
        self._effects += [
            DropClub(club.number, rooms, codes),
            _erase(club, rooms),
            Log("A club is deleted"),
        ]

    def _tell_rooms(self, club: Club, now: float, *, always: bool) -> None:
        for room in self._directory.rooms_of(club):
            room.tell_event(ClubChanged(), now)
            if always:
                room.changed()
            self._settle(room, now)

    def _forget_devices(self, club: Club, member: Member, now: float) -> None:
        """Also one that is in a seat now, and would be known again when its race ends."""
        club.devices.forget(member.id)
        for room in self._directory.rooms_of(club):
            for seat in room.event.seats_of(member):
                seat.device = ""
        self._tell_rooms(club, now, always=True)

    def _strike_attempt(self, club: Club, member: Member, date: str, now: float) -> None:
        """Whoever played it has become known as the member, and has been given the own link."""
        attempts = (
            club.days.on(date).attempts(club.merged()) if date in club.calendar.open_dates() else {}
        )
        if (attempt := attempts.get(member.id)) is None:
            raise RefusedError("no_such_result")
        suspects = club.devices.of(member.id)
        for room in self._directory.rooms_of(club):
            event = room.event
            if isinstance(event, DailyRace) and (event.member, event.date) == (
                attempt.member,
                date,
            ):
                suspects.update(seat.device for seat in room.seats)
                room.close(now)
                self._settle(room, now)
        club.days.strike(date, attempt.member)
        club.devices.doubt(member.id, suspects)
        for caller in self._callers.at_home(club):
            if caller.device in suspects and club.roll.current(caller.member) == member:
                caller.member = 0
        self._forget_devices(club, member, now)

    def _delete(self, club: Club, evening: EveningRecord, now: float) -> None:
        room = self._directory.room_of(evening, now)
        if room and not room.state.between_races and not all(seat.away for seat in room.seats):
            raise RefusedError("race_running")
        if room:
            room.close(now)
        club.forget(evening.id)
        if room:
            self._settle(room, now)
        self._effects.append(_erase(club, [evening.id]))

    def _remove(self, club: Club, number: int, now: float) -> None:
        """Few rooms have the name itself, so few are opened. All of it is one commit."""
        removal = Removal(club, orders.member_numbered(club, number))
        typed_in = [record for record in club.evenings.values() if removal.is_in(record)]
        with self._opened(club, typed_in, now) as damaged:
            removal.strike_from_the_roll()
            for room in (open_rooms := self._directory.rooms_of(club)):
                _forget(room, removal, now)
            for record in damaged:
                club.put(removal.from_page(record))
            self._tell_rooms(club, now, always=False)
        live = (room.state.id for room in open_rooms if isinstance(room.event, MembersRace))
        rooms = removal.rooms.union(live, (record.id for record in damaged))
        self._effects.append(_erase(club, rooms, removal.names))
        states = (room.state for room in self._directory.rooms_of(club))
        running = (state.race.shown_deal for state in states if state.race and state.deal_is_out)
        gone = messages.Removed(removal.names, deals=(*club.deals, *filter(None, running)))
        self._callers.tell(self._callers.organisers(club), gone)

    @contextmanager
    def _opened(
        self, club: Club, evenings: Iterable[EveningRecord], now: float
    ) -> Iterator[list[EveningRecord]]:
        """Their rooms are open meanwhile, and then as they were. Gives those that are damaged."""
        were_open, opened, damaged = self._directory.rooms_of(club), [], []
        try:
            for evening in evenings:
                if (room := self._directory.room_of(evening, now)) is None:
                    damaged.append(evening)
                elif room not in were_open:
                    opened.append((room, evening.closed))
            yield damaged
        finally:
            for room, was_closed in opened:
                if was_closed:
                    room.close(now)
                else:
                    room.put_away()
                self._settle(room, now)


def _erase(club: Club, rooms: Iterable[int], names: tuple[str, ...] = ()) -> Erase:
    return Erase(tuple(rooms), names, club.number, at_once=club.founder is None)


def _forget(room: Room, removal: Removal, now: float) -> None:
    """Takes a removed member's name out of all that was typed there."""
    room.tell_event(MemberRemoved(removal), now)
    for seat in [s for s in room.seats if s.player not in room.state.named_by_event]:
        if removal.is_name(seat.name) and seat.player == room.seats.host:
            seat.name = nameless(seat.player)
        elif removal.is_name(seat.name):
            room.dismiss(seat, now, RefusedError("removed"))
    for said in list(room.chat):
        if removal.is_mentioned(room.state.id, f"{said.name}: {said.text}"):
            room.chat.remove(said)
    room.changed()


def _seat_organiser(room: Room, name: str, token: str, now: float) -> None:
    seats = room.seats
    seat = seats.get(seats.host) or seats.with_token(token)
    if seat is None and (namesake := seats.named(seats.valid_name(name))) and namesake.away:
        seat = namesake
    if seat is None:
        seat = seats.add(Hello(VERSION, name, token, any_name=True), watcher=True)
    room.hand_over(seat, token, now)
    seat.away_since = now if seat.connection is None else None
    seats.host, seat.asks_to_enter = seat.player, False
