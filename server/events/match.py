"""A match: races among friends, until one of them has won so many."""

from msgspec.structs import replace

from eightoff.server.core.race import Race
from eightoff.server.core.records import RoomRecord
from eightoff.server.core.seats import Seat
from eightoff.server.events.friendly import Friendly
from eightoff.shared.protocol.parts import MatchScore


class Match(Friendly):
    """Keeps the score. The race after its last begins a new one."""

    _score: MatchScore

    @property
    def match(self) -> MatchScore:
        return self._score

    def line_up(self, race: Race, now: float) -> None:
        if self._score.winner is not None:
            self._score = MatchScore(self._score.first_to)
        super().line_up(race, now)

    def _holds_up(self, seat: Seat) -> bool:
        """Also one of its players who is cut off, or a locked phone would lose the match."""
        race = self.state.race
        raced = race is not None and seat.player in race.racers and not seat.bot
        if seat.watcher:
            return raced and self._lacks_a_rival
        return super()._holds_up(seat) or (raced and seat.away)

    def _all_are_ready(self, now: float) -> bool:
        return super()._all_are_ready(now) and not (self._lacks_a_rival or self.awaited)

    @property
    def _lacks_a_rival(self) -> bool:
        return sum(not (seat.watcher or seat.away) for seat in self.state.seats) < 2

    def race_ended(self, race: Race) -> None:
        """A tie, or a race against nobody, is a win for nobody."""
        super().race_ended(race)
        first = [player for player, place in race.places().items() if place == 1]
        if len(first) == 1 and len(race.racers) > 1:
            wins = dict(self._score.wins) | {first[0]: self._score.wins_of(first[0]) + 1}
            self._score = replace(self._score, wins=tuple(wins.items()))
        if self._score.winner is not None:  # which is to be seen before any new match begins
            for seat in self.state.seats:
                seat.ready = seat.bot

    def save(self, record: RoomRecord) -> RoomRecord:
        return replace(super().save(record), match=self._score)

    def load(self, record: RoomRecord) -> None:
        assert record.match is not None
        super().load(record)
        self._score = record.match


def score_for(first_to: int, so_far: MatchScore | None) -> MatchScore | None:
    """A match that is on keeps its wins when its length is changed, unless those would end it."""
    on = so_far and so_far.winner is None and not so_far.is_lost_by(first_to=first_to)
    return MatchScore(first_to, so_far.wins if so_far and on else ()) if first_to else None
