"""What the solver has said about the positions of a game."""

from eightoff.shared.coaching.reasons import Reason, reason_for
from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver.solving import Solution, Verdict
from eightoff.shared.solver.steps import Step, canonical, move_for, step_of


class Advice:
    """The hints of one game.

    Following hints always ends in a win, because each leads to a position nearer to one.

    That holds whichever free cell or empty column the player prefers to the hinted one.
    """

    def __init__(self) -> None:
        self._ways: dict[object, tuple[int, Step]] = {}  # moves left, and the first of them
        self._hopeless: dict[object, Verdict] = {}

    def learn(self, position: Position, solution: Solution) -> None:
        if solution.verdict != "winnable":
            self._hopeless[canonical(position)] = solution.verdict
        for done, move in enumerate(solution.moves):
            way = (len(solution.moves) - done, step_of(position, move))
            key = canonical(position)
            self._ways[key] = min(way, self._ways.get(key, way))
            position = position.play(move)

    def verdict(self, position: Position) -> Verdict | None:
        """`None` until the solver has been asked."""
        key = canonical(position)
        return "winnable" if key in self._ways or position.won else self._hopeless.get(key)

    def hint(self, position: Position) -> Move | None:
        way = self._ways.get(canonical(position))
        return move_for(position, way[1]) if way else None

    def win(self, position: Position) -> list[Move]:
        """What following the hints comes to."""
        moves = []
        while move := self.hint(position):
            moves.append(move)
            position = position.play(move)
        return moves

    def reason(self, position: Position) -> Reason | None:
        """For the hint."""
        win = self.win(position)
        return reason_for(position, win) if win else None
