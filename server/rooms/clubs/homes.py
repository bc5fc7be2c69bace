"""The connections to a club's home: who each is, what it asks, and keeping it up to date."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.days import month_of
from eightoff.server.club.devices import device_of
from eightoff.server.club.home import identity, views
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import ClubKey, Trust
from eightoff.server.core.texts import valid_name
from eightoff.server.rooms.access import AccessPolicy
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.clubs.callers import Callers, ClubCaller
from eightoff.server.rooms.clubs.seating import Seating
from eightoff.shared.club.daily import days_after
from eightoff.shared.club.ledger import Member
from eightoff.shared.protocol import home_messages as messages
from eightoff.shared.protocol.club_messages import Opened
from eightoff.shared.protocol.messages import Request
from eightoff.shared.protocol.refusals import RefusedError


class _Shown(NamedTuple):
    """A club's home, as it was last worked out."""

    version: tuple[int, str]  # the club's count of changes, and the date
    view: messages.HomeView
    streaks: dict[int, int]


class Homes:
    """Serves those who are visiting their club."""

    def __init__(
        self,
        callers: Callers,
        seating: Seating,
        admission: Admission,
        limits: Limits,
        access: AccessPolicy,
    ) -> None:
        self._callers, self._seating, self._admission = callers, seating, admission
        self._limits, self._access = limits, access
        self._shown: WeakKeyDictionary[Club, _Shown] = WeakKeyDictionary()

    def admit(self, caller: ClubCaller, visit: messages.VisitClub, key: ClubKey) -> None:
        club, caller.device = caller.club, device_of(visit.device)
        keyholder = key.member or club.devices.owner_of(visit.member_key)
        person = identity.recognised(club, caller.device, key.member or visit.member, keyholder)
        caller.member = person.id if person else 0
        self._seating.end_lost_attempts(club)
        shown = self.refresh(club)
        self._callers.add(caller)
        self._callers.tell([caller], shown.view)
        self._tell_own(caller, shown)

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
                self._callers.tell([caller], views.history(club, person))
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
        shown = self.refresh(club)
        caller.member, caller.device = person.id, device_of(said.device) or caller.device
        caller.told = None  # so that it is answered, though it has said the same before
        self._tell_own(caller, shown)

    def follow(self, club: Club) -> None:
        """The club, one of its rooms or the date may have changed."""
        if self._callers.at_home(club):
            self.refresh(club)

    def refresh(self, club: Club) -> _Shown:
        before, version = self._shown.get(club), (club.changes_made, club.today())
        shown = before if before and before.version == version else self._work_out(club, version)
        view = replace(shown.view, on=self._seating.on_now(club))
        self._shown[club] = shown = shown._replace(view=view)
        visitors = self._callers.at_home(club)
        if before is None or before.view != view:
            self._callers.tell(visitors, view)
        if before is None or before.version != version:
            for caller in visitors:
                self._tell_own(caller, shown)
        return shown

    def _work_out(self, club: Club, version: tuple[int, str]) -> _Shown:
        today, streaks = version[1], views.current_streaks(club)
        yesterday = views.day_view(club, days_after(today, -1))
        unused_days = self._limits.unused_club_days
        view = messages.HomeView(
            club=club.id,
            name=club.name,
            link=club.home_link,
            members=tuple((member.id, member.name) for member in views.by_name(club)),
            today=views.day_view(club, today),
            month=views.month_view(club, month_of(today), streaks),
            time_limit=self._limits.daily_seconds,
            yesterday=yesterday if yesterday.results else None,
            season_link=club.link if club.seasons else "",
            expires=club.unused_since and days_after(club.unused_since, unused_days),
            on_a_laptop=self._access.personal,
        )
        return _Shown(version, view, streaks)

    def _tell_own(self, caller: ClubCaller, shown: _Shown) -> None:
        if (view := self._own_view(caller, shown)) != caller.told:
            caller.told = view
            self._callers.tell([caller], view)

    def _own_view(self, caller: ClubCaller, shown: _Shown) -> messages.OwnView:
        club, today = caller.club, shown.view.today
        organiser = caller.key.lower() == club.organiser_key
        if (member := identity.present(club, caller.member)) is None:
            return messages.OwnView(organiser=organiser)
        known = club.devices.holds(Trust(caller.device, member.id))
        view = messages.OwnView(
            member=member.id,
            name=member.name,
            streak=shown.streaks.get(member.id, 0),
            own_link=club.own_link(member) if known else "",
            organiser=organiser,
        )
        attempt = self._seating.attempt_of(club, member)
        if attempt and attempt[0].state.phase in ("countdown", "racing"):
            return replace(view, attempt="under_way")
        if all(line.member != member.id for line in today.results):
            return view
        return replace(
            view, attempt="over", can_look_back=known, for_chat=views.for_chat(club, today)
        )
