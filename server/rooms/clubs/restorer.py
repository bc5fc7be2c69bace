"""Putting a club from a backup among a server's others, or in the place of one."""

from eightoff.server.club.club import Club
from eightoff.server.club.clubs import Clubs
from eightoff.server.core.effects import Effect, Log
from eightoff.server.core.records import EveningRecord
from eightoff.server.rooms.clubs.admin import ClubAdmin
from eightoff.server.rooms.clubs.callers import Callers
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.server.rooms.clubs.todays_race import with_todays_race
from eightoff.server.rooms.directory import Directory
from eightoff.shared.protocol.refusals import RefusedError


class ClubRestorer:
    """Its effects must be committed before anything else happens: the days are read from disk."""

    def __init__(
        self,
        clubs: Clubs,
        admin: ClubAdmin,
        callers: Callers,
        directory: Directory,
        effects: list[Effect],
    ) -> None:
        self._clubs, self._admin, self._callers = clubs, admin, callers
        self._directory, self._effects = directory, effects

    def placed(self, copy: ClubCopy, old: Club | None, *, keeping_codes: bool) -> ClubCopy:
        """As it would be stored in the place of `old`, or else beside the others."""
        if old and old.links.club_id == copy.record.id:
            copy = with_todays_race(copy, old)
        clubs, taken = self._clubs, set[str]()
        held = {page.code for page in old.evenings.values() if not page.closed} if old else set()

        def code_for(page: EveningRecord) -> str:
            code = page.code if keeping_codes and page.code.startswith(self._directory.node) else ""
            if code not in held:
                code = self._directory.free_code(*filter(None, [code]))
            while code in taken:
                code = self._directory.free_code()
            taken.add(code)
            return code

        number = clubs.own.number if old is clubs.own else clubs.new_number()
        return copy.placed(number, old.founder if old else None, self._directory.new_id, code_for)

    def restore(self, copy: ClubCopy, old: Club | None, now: float) -> None:
        """`copy` has been `placed`. Whoever was connected to the old club comes back by itself."""
        if old:
            for caller in self._callers.of(old):
                self._callers.send_away(caller, RefusedError("club_restored"), retry=True)
            self._admin.delete_club(old, now)
        self._effects += [*copy.changes(), Log("A club is restored from a backup")]
        self._clubs.take_in(copy.record, list(copy.evenings))
