"""What a game teaches, as a message for a client that has no solver."""

from eightoff.shared.coaching.costly_moves import CostlyMove, debrief_of
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.game import Game
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.messages import GameLesson
from eightoff.shared.protocol.parts import CostlyMoveView

MOST_MOVES = 300  # each may take a proof, and a clumsy win has half as many


def lesson_on(game: Game, race: int) -> GameLesson:
    """Of the moves that stand. This is slow, and belongs in a worker."""
    debrief = debrief_of(game.start, game.line[:MOST_MOVES])
    summary = [debrief.summary]
    if game.moves > MOST_MOVES:
        summary.append(Phrase("Only the first {count} moves were judged.", {"count": MOST_MOVES}))
    return GameLesson(
        race=race,
        rules=game.start.rules,
        summary=tuple(summary),
        advice=debrief.advice,
        moves=tuple(map(_view_of, debrief.worst)),
    )


def _view_of(move: CostlyMove) -> CostlyMoveView:
    return CostlyMoveView(
        number=move.number,
        cost=move.cost,
        board=format_board(move.position),
        played=str(move.played),
        line=tuple(map(str, move.line)),
        better=len(move.better_moves),
        heading=move.heading,
        about_played=move.about_played,
        about_better=move.about_better,
    )
