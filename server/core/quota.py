"""How much each address's rooms may store, and all rooms together.

Space is set aside for a race before it begins, so a server that is full refuses the next race and
never has to stop one.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import inf

from eightoff.server.core.limits import MEGABYTE, OWN_COMPUTER, Limits
from eightoff.server.core.race import ALLOWANCE_BYTES, SeatedRacer
from eightoff.server.core.state import RoomState
from eightoff.shared.protocol.refusals import RefusedError

_SHARE_FOR_NEW_THINGS = 0.8  # of a limit; the rest is for the rooms and races that are on
_MOST_BYTES_AN_ACTION = 128  # on average over a game; an ordinary one takes a third of it


@dataclass(slots=True)
class Usage:
    """What is on disk, in bytes. The store keeps it up to date."""

    by_founder: Counter[str] = field(default_factory=Counter)
    in_all: int = 0
    free: float = inf


class Quota:
    """All that a room stores counts against its founder. The owner's clubs are never refused."""

    def __init__(self, limits: Limits, usage: Usage) -> None:
        self._limits, self._usage = limits, usage
        self._held_by_room: dict[int, int] = {}  # for its race, which has yet to use all of it
        self._held_by_founder: Counter[str | None] = Counter()
        self._held = 0

    def check_new_room(self, founder: str) -> None:
        self._check(founder, ALLOWANCE_BYTES, _SHARE_FOR_NEW_THINGS)

    def check_backup(self, founder: str | None, size: int) -> None:
        self._check(founder, size, _SHARE_FOR_NEW_THINGS)

    def check_new_race(self, state: RoomState) -> None:
        if not state.in_owners_club:
            racers = sum(not seat.watcher for seat in state.seats)
            self._check(state.founder, racers * ALLOWANCE_BYTES, _SHARE_FOR_NEW_THINGS)

    def check_growth(self, state: RoomState, size: int = 0) -> None:
        """Of a room that is open: by a seat, a line of chat or a line in its book."""
        if not state.in_owners_club:
            self._check(state.founder, size, share=1)

    def allow_more(self, state: RoomState, racer: SeatedRacer) -> None:
        """For a racer who has used up the space that was set aside."""
        too_many = RefusedError("too_many_moves", limit=len(racer.actions))
        # Giving up and playing on are no moves, so `actions_per_game` alone would not end them.
        if racer.allowance > state.limits.actions_per_game * _MOST_BYTES_AN_ACTION:
            raise too_many
        try:
            self.check_growth(state, ALLOWANCE_BYTES)
        except RefusedError:
            raise too_many from None
        racer.allowance += ALLOWANCE_BYTES
        self.follow(state)

    def follow(self, state: RoomState, *, closed: bool = False) -> None:
        """Holds what the room's race has been promised, for as long as that is on."""
        race, held = state.running_race, 0
        if race and not closed:
            held = sum(racer.allowance for racer in race.racers.values())
            held += len(race.absent) * ALLOWANCE_BYTES
        more = held - self._held_by_room.pop(state.id, 0)
        if held:
            self._held_by_room[state.id] = held
        self._held += more
        self._held_by_founder[state.founder] += more
        if not self._held_by_founder[state.founder]:
            del self._held_by_founder[state.founder]

    def _check(self, founder: str | None, size: int, share: float) -> None:
        limits, usage = self._limits, self._usage
        if founder:  # or one of a crowd could keep all the others out
            most = limits.own_megabytes if founder == OWN_COMPUTER else limits.megabytes_per_address
            taken = usage.by_founder[founder] + self._held_by_founder[founder]
            if taken + size > share * most * MEGABYTE:
                raise RefusedError("too_much_stored")
        disk_allows = usage.in_all + usage.free - limits.free_megabytes * MEGABYTE
        if usage.in_all + self._held + size > share * min(limits.megabytes * MEGABYTE, disk_allows):
            raise RefusedError("no_space")
