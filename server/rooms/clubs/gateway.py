"""The hub's way to its clubs: who is let in to which, and when a club begins and ends."""

from collections.abc import Callable
from math import inf

from eightoff.server.club.club import Club
from eightoff.server.club.clubs import Clubs
from eightoff.server.club.links import KEY_LENGTH
from eightoff.server.club.orders import valid_club_name
from eightoff.server.core.effects import Close, ConnectionId, Effect, Send
from eightoff.server.core.limits import COST_OF_OTHER_MESSAGES, Limits
from eightoff.server.rooms.access import AccessPolicy, Visitor
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.clubs.admin import ClubAdmin
from eightoff.server.rooms.clubs.callers import Callers, ClubCaller
from eightoff.server.rooms.clubs.histories import Histories
from eightoff.server.rooms.clubs.homes import Homes
from eightoff.server.rooms.clubs.restorer import ClubRestorer
from eightoff.server.rooms.clubs.seating import Seating
from eightoff.server.rooms.clubs.transfers import BackupTransfers
from eightoff.server.rooms.directory import Directory
from eightoff.server.rooms.room import Room
from eightoff.shared.club.daily import days_after
from eightoff.shared.protocol.club_messages import BackupOrder, OpenClub
from eightoff.shared.protocol.home_messages import ClubStarted, StartClub, VisitClub
from eightoff.shared.protocol.links import node_prefix
from eightoff.shared.protocol.messages import Refused
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import Codec, decode_request

_SWEEP_SECONDS = 30  # longer than a commit can be held up


class ClubGateway:
    """`settle` has the hub show and store what was done to a room."""

    def __init__(
        self,
        clubs: Clubs,
        directory: Directory,
        admission: Admission,
        access: AccessPolicy,
        limits: Limits,
        effects: list[Effect],
        settle: Callable[[Room, float], None],
    ) -> None:
        self._clubs, self._directory, self._admission = clubs, directory, admission
        self._access, self._limits, self._effects = access, limits, effects
        self.callers = Callers(clubs, effects)
        self.admin = ClubAdmin(clubs, self.callers, directory, limits, effects, settle)
        self.restorer = ClubRestorer(clubs, self.admin, self.callers, directory, effects)
        self.transfers = BackupTransfers(
            clubs, self.callers, self.restorer, admission, directory.quota, limits, effects
        )
        seating = Seating(directory, admission, settle)
        self.histories = Histories(self.callers, effects)
        self.homes = Homes(self.callers, self.histories, seating, admission, limits, access)
        self.sweep_at = inf

    def club_of(self, key: str) -> Club | None:
        """The one whose tournaments this key may hold."""
        return self._clubs.own if self._access.is_owner(key) else self._clubs.organised_by(key)

    def greet(
        self,
        connection: ConnectionId,
        visitor: Visitor,
        first: OpenClub | VisitClub | StartClub,
        now: float,
    ) -> None:
        """No key is short enough to be guessed, so a wrong one counts against nobody."""
        match first:
            case StartClub():
                self._effects += [Send((connection,), self._start(visitor, first, now))]
                self._effects.append(Close(connection))
            case VisitClub(key):
                access = self._clubs.opened_by(key)
                if access is None or access.key.opens == "changes":
                    raise RefusedError("no_such_club")
                caller = ClubCaller(connection, visitor, access.club, key, organises=False)
                self.homes.admit(caller, first, access.key)
            case OpenClub(key) if club := self._clubs.organised_by(key):
                self.admin.admit(ClubCaller(connection, visitor, club, key, organises=True))
            case OpenClub(key) if club := self.club_of(key) or self.admin.club_hosted_by(key):
                self.admin.admit(ClubCaller(connection, visitor, club, "", organises=True))
            case _:
                from_a_link = len(first.key) == KEY_LENGTH
                raise RefusedError("not_the_organiser" if from_a_link else "not_the_owner")
        self.plan_a_sweep(now)

    def _start(self, visitor: Visitor, wish: StartClub, now: float) -> ClubStarted:
        founder = None
        if not self._access.is_owner(wish.owner_key):
            self._admission.check_hosting(visitor, wish.owner_key, wish.hosting_key, now)
            self._directory.quota.check_new_room(founder := visitor.as_founder)
        club = self._clubs.start(valid_club_name(wish.name), wish.time_zone, founder)
        prefix = node_prefix(self._directory.node)
        return ClubStarted(prefix + club.links.home, prefix + club.links.organiser)

    def serve(self, caller: ClubCaller, frame: bytes | str, codec: Codec, now: float) -> None:
        limits = self._limits
        owed = caller.rate_limit.spend(COST_OF_OTHER_MESSAGES, limits.message_rate, now)
        if caller.key and owed > limits.message_burst:
            self.callers.send_away(caller, RefusedError("too_fast"), retry=True)
            return
        try:
            request = decode_request(frame, limits.message_depth, codec)
            if caller.organises and isinstance(request, BackupOrder):
                self.transfers.serve(caller, request, now)
            else:
                (self.admin if caller.organises else self.homes).serve(caller, request, now)
        except RefusedError as error:
            self.callers.tell([caller], Refused.of(error))

    def room_changed(self, room: Room) -> None:
        """A club that has changed too waits for `settle`, or an old link would be told the new."""
        if (club := room.event.club).number not in self._clubs.changed:
            self.homes.follow(club)

    def settle(self) -> None:
        """Stores each club that has changed, and tells those who are connected to it."""
        while self._clubs.changed:
            club = next(iter(self._clubs.changed.values()))
            self._effects += self._clubs.take_changes(club)
            for caller in self.callers.of(club):
                if caller.key and not self._clubs.still_opens(caller.key, club):
                    self.callers.send_away(caller, RefusedError("no_such_club"))
            self.admin.follow(club)
            self.homes.follow(club)

    def plan_a_sweep(self, now: float) -> None:
        at_home = (not one.organises for one in self.callers.by_connection.values())
        if self.sweep_at == inf and (self._clubs.needs_sweeping or any(at_home)):
            self.sweep_at = now + _SWEEP_SECONDS

    def sweep(self, now: float) -> None:
        """Lets idle clubs go from memory, and shows the new day to those who have stayed up."""
        self.sweep_at = inf
        self._clubs.sweep()
        self.plan_a_sweep(now)
        for club in list(self.callers.by_club):
            self.homes.follow_the_date(club)

    def expire_some(self, now: float) -> bool:
        """Of the clubs that nobody ever played in. True if it is to be called again."""
        since = days_after(self._clubs.today(""), -self._limits.unused_club_days)
        unused = filter(None, map(self._clubs.get, self._clubs.store.unused(since)))
        due = [one for one in unused if one.unused_since and not self._directory.rooms_of(one)]
        for club in due:
            self.admin.delete_club(club, now)
        self.plan_a_sweep(now)
        return bool(due)
