"""What is kept of a game that is over, and the par that it is measured by."""

from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, Struct

from eightoff.shared.coaching.costly_moves import Accuracy
from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.solver.grades import Grade, grade_of
from eightoff.shared.solver.solving import search_for_par

Milliseconds = Annotated[int, Meta(ge=0)]
LocalMoment = Annotated[datetime, Meta(tz=True)]  # in the time zone that the player was in
# What a result shares with its race file: the deal, the moves, and the time of a win.
GameKey = tuple[int | None, int, int]


class Par(Struct, frozen=True):
    """What the solver knows of a deal. Its best win is par only if it is `proved` the shortest."""

    moves: int | None  # none if it found no win
    proved: bool = False
    grade: Grade | None = None

    def is_matched_by(self, moves: int, *, helped: bool) -> bool:
        """Whether such a win is a perfect game."""
        return self.proved and moves == self.moves and not helped


def par_of(opening: Position, number: int | None) -> Par:
    _, moves, proved = search_for_par(opening)
    grade = grade_of(number) if number and opening.rules == STANDARD else None
    return Par(len(moves) or None, proved, grade)


class GameResult(Struct, frozen=True, omit_defaults=True, gc=False):
    """A numbered deal that was won, or given up for another."""

    day: date
    number: DealNumber
    rules: Rules
    won: bool
    helped: bool
    time_ms: Milliseconds
    moves: int
    par: int | None = None  # this and the next two follow the deal's `Par`, once that is known
    proved: bool = False
    grade: Grade | None = None
    began: LocalMoment | None = None
    again: bool = False  # the player had played the deal before
    priced: bool = False  # its moves have been, or they were no longer kept
    accuracy: Accuracy | None = None

    @property
    def key(self) -> GameKey:
        return self.number, self.moves, self.time_ms if self.won else 0

    @property
    def perfect(self) -> bool:
        return self.won and Par(self.par, self.proved).is_matched_by(self.moves, helped=self.helped)

    @property
    def over_par(self) -> int | None:
        if not (self.won and self.proved) or self.par is None:
            return None
        return self.moves - self.par

    @property
    def counts(self) -> bool:
        """Towards records, the streak and the charts."""
        return self.won and not (self.helped or self.again)
