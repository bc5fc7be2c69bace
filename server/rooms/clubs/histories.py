"""Answering those who ask for a club's history, which another process works out."""

from eightoff.server.club.home import identity, views
from eightoff.server.core.effects import ConnectionId, Effect, LookBack
from eightoff.server.rooms.clubs.callers import Callers, ClubCaller
from eightoff.shared.club.daily import Past, month_of
from eightoff.shared.protocol.messages import Refused
from eightoff.shared.protocol.refusals import RefusedError


class Histories:
    """One job a club at a time, since each holds all its days, and no club is to hog the worker."""

    def __init__(self, callers: Callers, effects: list[Effect]) -> None:
        self._callers, self._effects = callers, effects
        self._waiting: dict[int, dict[ConnectionId, int]] = {}  # by club: whose each has asked for

    def ask(self, caller: ClubCaller, member: int) -> None:
        """It takes the place of an earlier question that is still waiting."""
        if (club := caller.club.number) in self._waiting:
            self._waiting[club][caller.connection] = member
        else:
            self._begin(caller, member)
            self._waiting[club] = {}

    def worked_out(self, job: LookBack, past: Past | None) -> None:
        if caller := self._callers.by_connection.get(job.asker):
            self._answer(caller, job.member, past)
        waiting = self._waiting[job.club]
        for connection in list(waiting):
            member = waiting.pop(connection)
            if caller := self._callers.by_connection.get(connection):
                try:
                    self._begin(caller, member)
                    return
                except RefusedError as error:
                    self._callers.tell([caller], Refused.of(error))
        del self._waiting[job.club]

    def _begin(self, caller: ClubCaller, member: int) -> None:
        club = caller.club
        job = LookBack(
            club=club.number,
            asker=caller.connection,
            member=member,
            this_month=month_of(club.calendar.today()),
            merged=club.merged(),
            stored=club.days.stored_pages(),
            in_memory=club.days.packed(),
        )
        self._effects.append(job)

    def _answer(self, caller: ClubCaller, member: int, past: Past | None) -> None:
        person = identity.present(caller.club, member)
        try:
            if past is None:
                raise RefusedError("unavailable")
            self._callers.tell([caller], views.history(caller.club, person, past))
        except RefusedError as error:
            self._callers.tell([caller], Refused.of(error))
