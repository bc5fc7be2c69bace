"""The yardstick for headway: the share of a short win's moves that have been made."""

from eightoff.shared.api import UP, Rules, headway

FIRST_DEAL = 50_001  # it was tuned on 1,001 to 1,300
VARIANTS = (Rules(), Rules(5), Rules(empty="any"), Rules(build="alternating"))


def errors(opening, win, measure=headway):
    """After each move that is not a move up."""
    total, made, position = sum(move.to != UP for move in win), 0, opening
    for move in win:
        position = position.play(move)
        if move.to != UP:
            made += 1
            yield abs(measure(opening, position) - 100 * made / total)
