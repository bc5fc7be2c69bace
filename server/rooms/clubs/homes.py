"""The connections to a club's home: who each is, what it asks, and keeping it up to date."""

from math import inf
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.home import identity, views
from eightoff.server.club.people.devices import device_of
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import ClubKey, Trust
from eightoff.server.core.texts import valid_name
from eightoff.server.rooms.access import AccessPolicy
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.clubs.callers import Callers, ClubCaller
from eightoff.server.rooms.clubs.histories import Histories
from eightoff.server.rooms.clubs.seating import Seating
from eightoff.shared.club.daily import days_after, month_of
from eightoff.shared.club.ledger import Member
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol import home_messages as messages
from eightoff.shared.protocol.club_messages import Opened
from eightoff.shared.protocol.messages import Request
from eightoff.shared.protocol.refusals import RefusedError

# So many visitors are told of a change at once, and then the races get a moment.
_SHARE, _PAUSE_SECONDS = 20, 0.02


class _Shown(NamedTuple):
    """A club's home, as it was last worked out."""

    version: tuple[int, str]  # the club's count of changes, and the date
    view: messages.HomeView
    streaks: dict[int, int]
    for_chat: tuple[Phrase, ...]


class Homes:
    """Serves those who are visiting their club."""

    def __init__(
        self,
        callers: Callers,
        histories: Histories,
        seating: Seating,
        admission: Admission,
        limits: Limits,
        access: AccessPolicy,
    ) -> None:
        self._callers, self._seating, self._admission = callers, seating, admission
        self._histories, self._limits, self._access = histories, limits, access
        self._shown: WeakKeyDictionary[Club, _Shown] = WeakKeyDictionary()
        self._queue: dict[Club, None] = {}  # whose visitors wait
        self.due_at, self._rests_until = inf, 0.0

    def admit(self, caller: ClubCaller, visit: messages.VisitClub, key: ClubKey) -> None:
        club, caller.device = caller.club, device_of(visit.device)
        if not club.days.can_read(club.calendar.today()):
            raise RefusedError("unavailable")
        keyholder = key.member or club.devices.owner_of(visit.member_key)
        person = identity.recognised(club, caller.device, key.member or visit.member, keyholder)
        caller.member = person.id if person else 0
        self._seating.end_lost_attempts(club)
        self.follow(club)
        shown = self._current(club)
        self._callers.add(caller)
        self._bring_up_to_date([caller], shown)

    def serve(self, caller: ClubCaller, request: Request, now: float) -> None:
        """Or raise `RefusedError`."""
        club = caller.club
        match request:
            case messages.SayWho():
                self._say_who(caller, request, now)
            case messages.PlayDaily(token):
                room = self._seating.play_daily(caller, self._who(caller), token, now)
                self._callers.tell([caller], Opened(room.code))
            case messages.RaceLive(token):
                room = self._seating.race_live(caller, self._who(caller), token, now)
                self._callers.tell([caller], Opened(room.code))
            case messages.AskHistory(member):
                person = identity.present(club, member or caller.member)
                if member and person is None:
                    raise RefusedError("no_such_member")
                self._histories.ask(caller, person.id if person else 0)
            case _:
                raise RefusedError("bad_message", problem="this connection is to a club's home.")

    def _who(self, caller: ClubCaller) -> Member:
        if (person := identity.present(caller.club, caller.member)) is None:
            raise RefusedError("say_who_first")
        return identity.as_member(caller.club, person)

    def _say_who(self, caller: ClubCaller, said: messages.SayWho, now: float) -> None:
        club, name = caller.club, valid_name(said.name, self._limits)
        if (person := identity.called(club, name)) is None:
            if not said.is_new and (names := identity.alike(club, name)):
                self._callers.tell([caller], messages.MayMean(names))
                return
            club.check_room_for(1)
            self._admission.count_new_member(caller.visitor, now)
            person = identity.join(club, name)
        shown = self._current(club)
        caller.member, caller.device = person.id, device_of(said.device) or caller.device
        club.devices.stop_doubting(caller.device)
        caller.told = None  # so that it is answered, though it has said the same before
        self._bring_up_to_date([caller], shown)

    def follow(self, club: Club) -> None:
        """The club or one of its rooms may have changed."""
        if len(self._callers.at_home(club)) > _SHARE:
            self._enqueue(club)
        else:
            self._tell_a_share(club)

    def follow_the_date(self, club: Club) -> None:
        """In its turn, since midnight comes to a thousand clubs at once."""
        if (shown := self._shown.get(club)) and shown.version[1] != club.calendar.today():
            self._enqueue(club)

    def go_on(self, now: float) -> None:
        """To be called at `due_at`. It begins with a pause, since the change was work too."""
        if now > self._rests_until + _PAUSE_SECONDS:
            self.due_at = self._rests_until = now + _PAUSE_SECONDS
            return
        del self._queue[club := next(iter(self._queue))]
        self._rests_until = now + _PAUSE_SECONDS
        self.due_at = self._rests_until if self._queue else inf
        self._tell_a_share(club)

    def _enqueue(self, club: Club) -> None:
        self._queue[club] = None
        self.due_at = self._rests_until

    def _tell_a_share(self, club: Club) -> None:
        """Those who have waited longest. Whoever is further back skips what changes meanwhile."""
        if visitors := self._callers.at_home(club):
            shown = self._current(club)
            behind = [c for c in visitors if c.home is not shown.view or c.version != shown.version]
            behind.sort(key=lambda caller: caller.version)
            self._bring_up_to_date(behind[:_SHARE], shown)
            if len(behind) > _SHARE:
                self._enqueue(club)

    def _bring_up_to_date(self, callers: list[ClubCaller], shown: _Shown) -> None:
        self._callers.tell([one for one in callers if one.home is not shown.view], shown.view)
        for caller in callers:
            caller.home, caller.version = shown.view, shown.version
            if (own := self._own_view(caller, shown)) != caller.told:
                caller.told = own
                self._callers.tell([caller], own)

    def _current(self, club: Club) -> _Shown:
        """Its view is the same object for as long as it says the same."""
        club.calendar.keep_the_date()
        before, version = self._shown.get(club), (club.changes_made, club.calendar.today())
        shown = before if before and before.version == version else self._work_out(club, version)
        view = replace(shown.view, on=self._seating.on_now(club))
        view = before.view if before and before.view == view else view
        self._shown[club] = shown = shown._replace(view=view)
        return shown

    def _work_out(self, club: Club, version: tuple[int, str]) -> _Shown:
        today, streaks = version[1], views.current_streaks(club)
        yesterday = views.day_view(club, days_after(today, -1))
        unused_days = self._limits.unused_club_days
        view = messages.HomeView(
            club=club.links.club_id,
            name=club.name,
            link=club.links.home,
            members=tuple((member.id, member.name) for member in views.by_name(club)),
            today=views.day_view(club, today),
            month=views.month_view(club, month_of(today), streaks),
            time_limit=self._limits.daily_seconds,
            yesterday=yesterday if yesterday.results else None,
            season_link=club.links.seasons if club.seasons else "",
            expires=club.unused_since and days_after(club.unused_since, unused_days),
            on_a_laptop=self._access.personal,
        )
        return _Shown(version, view, streaks, views.for_chat(club, view.today))

    def _own_view(self, caller: ClubCaller, shown: _Shown) -> messages.OwnView:
        club, today = caller.club, shown.view.today
        organiser = caller.key.lower() == club.links.organiser_key
        if (member := identity.present(club, caller.member)) is None:
            return messages.OwnView(organiser=organiser)
        known = club.devices.holds(Trust(caller.device, member.id))
        view = messages.OwnView(
            member=member.id,
            name=member.name,
            streak=shown.streaks.get(member.id, 0),
            own_link=club.links.of_member(member) if known else "",
            organiser=organiser,
        )
        attempt = self._seating.attempt_of(club, member)
        if attempt and attempt[0].state.running_race:
            return replace(view, attempt="under_way")
        if all(line.member != member.id for line in today.results):
            return view
        return replace(view, attempt="over", can_look_back=known, for_chat=shown.for_chat)
