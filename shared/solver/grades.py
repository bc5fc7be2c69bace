"""How hard a deal is: the fewest cells with which it can be won, under the standard rules."""

from typing import Literal

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.solver.digging import find_plan
from eightoff.shared.solver.masks import Masks

Grade = Literal["easy", "medium", "hard", "expert"]
CELLS_NEEDED: dict[Grade, int] = {"easy": 5, "medium": 6, "hard": 7, "expert": 8}
GRADES = tuple(CELLS_NEEDED)


def grade_of(number: int) -> Grade | None:
    """`None` for a deal that cannot be won."""
    masks = Masks(deal(number))

    def wins_with(grade: Grade) -> bool:
        return find_plan(masks, CELLS_NEEDED[grade]) is not None

    # More cells never hurt, so begin in the middle: a loss costs far more to prove than a win.
    if wins_with("medium"):
        return "easy" if wins_with("easy") else "medium"
    return next(filter(wins_with, GRADES[2:]), None)


def grade_fits(grade: Grade, rules: Rules) -> bool:
    """Whether the rules leave enough cells for deals of this grade to be won."""
    return grade == "easy" or rules.cells >= CELLS_NEEDED[grade]
