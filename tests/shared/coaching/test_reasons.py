from collections import Counter

import pytest

from eightoff.client.ui.words.move_text import describe_reason
from eightoff.shared.api import UP, Move, Rules, deal
from eightoff.shared.coaching.reasons import reason_for
from eightoff.shared.solver.solving import solve_neatly
from tests.support import moves, sketch


def is_true(position, win, reason):
    move, (kind, card, then) = win[0], reason
    source, after = position.place_of(move.card), position.play(win[0])
    left = after.cards_at(source)
    follows = then is None or then in (later.card for later in win[1:] if later.to.is_column)
    fits = not (card and then) or position.rules.builds_on(then, card)
    checks = {
        "spared": lambda: move.to == UP,
        "holds": lambda: source == UP,
        "cell": lambda: after.cells.count(None) == position.cells.count(None) + 1,
        "empties": lambda: source.is_column and not left,
        "clears": lambda: source.is_column and Move(then, source) in win,
        "frees": lambda: after.allows(Move(card, UP)) and not position.allows(Move(card, UP)),
        "uncovers": lambda: card == left[-1],
        "digs": lambda: card in left[:-1],
    }
    return follows and fits and checks[kind]()


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(6), Rules(empty="any"), Rules(build="alternating")], ids=str
)
def test_every_move_of_a_win_has_a_reason_that_is_true(rules):
    kinds = Counter()
    for number in range(1, 13):
        position = deal(number, rules)
        win = solve_neatly(position, budget=5000).moves
        for done, move in enumerate(win):
            reason = reason_for(position, win[done:])
            assert is_true(position, win[done:], reason), (number, done, reason)
            assert describe_reason(reason).endswith(".")
            kinds[reason.kind] += 1
            position = position.play(move)
    assert len(kinds) >= 6


@pytest.mark.parametrize(
    ("columns", "win", "said"),
    [
        (["AS 5H"], "5H-a AS-up", "It frees the ace of spades to go up."),
        (["AS 9C 5H"], "5H-a 9C-b AS-up", "It digs for the ace of spades."),
        (
            ["9C 5H", "3D 8C"],
            "5H-a 8C-1",
            "It uncovers the 9 of clubs, for the 8 of clubs to lie on.",
        ),
        (["5H", "3D KC"], "5H-a KC-1", "It empties a column for the king of clubs."),
        (["9C 5H", "3D KC"], "5H-a 9C-b KC-1", "It helps to empty a column for the king of clubs."),
    ],
)
def test_it_names_what_the_win_goes_on_to_use(columns, win, said):
    assert describe_reason(reason_for(sketch(*columns), moves(win))) == said
