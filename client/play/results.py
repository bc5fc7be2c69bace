"""What is kept of a game that is over, and the par that it is measured by."""

from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, Struct

from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.solver.grades import Grade, grade_of
from eightoff.shared.solver.solving import PROOF_BUDGET, WAITING_BUDGET, solve_shortest

Milliseconds = Annotated[int, Meta(ge=0)]


class Par(Struct, frozen=True):
    """What the solver knows of a deal."""

    moves: int | None  # none if it found no win
    proved: bool = False
    grade: Grade | None = None

    def is_matched_by(self, moves: int, *, helped: bool) -> bool:
        """Whether such a win is a perfect game."""
        return self.proved and moves == self.moves and not helped


def par_of(opening: Position, number: int | None) -> Par:
    rules = opening.rules
    budget = PROOF_BUDGET if rules.standard_but_for_cells else WAITING_BUDGET
    _, moves, proved = solve_shortest(opening, budget=budget)
    grade = grade_of(number) if number and rules == STANDARD else None
    return Par(len(moves) or None, proved, grade)


class GameResult(Struct, frozen=True, omit_defaults=True):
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
    began: datetime | None = None
    again: bool = False  # the player had played the deal before

    @property
    def perfect(self) -> bool:
        return self.won and Par(self.par, self.proved).is_matched_by(self.moves, helped=self.helped)

    @property
    def over_par(self) -> int | None:
        return self.moves - self.par if self.won and self.par is not None else None

    @property
    def counts(self) -> bool:
        """Towards records, the streak and the charts."""
        return self.won and not (self.helped or self.again)
