"""The seat's rules, held to the engine's by generated cases."""

import random
from dataclasses import asdict
from itertools import product

import msgspec
import pytest

from eightoff.shared.engine import autoplay
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game, format_action
from eightoff.shared.engine.moves import MOVES
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import IllegalMoveError
from eightoff.shared.protocol.parts import GameView
from eightoff.shared.solver.solving import solve
from tests.javascript import node
from tests.javascript.games import describe_game, layout
from tests.support import sample, wander

VARIANTS = [
    Rules(cells, empty, build)
    for cells, empty, build in product(range(4, 9), ("kings", "any"), ("suit", "alternating"))
]


def written(moves):
    return " ".join(map(str, moves))


def judged(position):
    legal = list(position.legal_moves())
    return {
        "after": {str(move): layout(position.play(move)) for move in legal},
        "listed": written(legal),
        "automatic": [written(autoplay.with_automatic_play(position, move)) for move in legal],
        "obvious": written(filter(None, (autoplay.obvious_move(position, card) for card in PACK))),
        "sweep": written(autoplay.sweep(position)),
        "run_limit": position.run_limit,
        "stuck": autoplay.is_stuck(position),
        "can_finish": bool(autoplay.finishing_moves(position)),
        "won": position.won,
    }


def positions(rules, rng):
    """Along wins, which reach long runs and empty columns; and astray from them, to dead ends."""
    won = (d for n in range(1, 400) if solve(d := deal(n, rules), budget=5000).moves)
    for _, position in zip(range(sample(1, 2)), won, strict=False):
        for move in solve(position).moves:
            position = position.play(move)
            if position.won or rng.random() < 0.3:
                yield from (position, wander(position, rng.randrange(1, 25), rng))


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_every_move_of_every_card_is_judged_alike(rules):
    cases = list(positions(rules, random.Random(str(rules))))
    assert len(cases) > 20
    found = node.call("rules.js", "judge", list(map(format_board, cases)), asdict(rules))
    for position, verdicts in zip(cases, found, strict=True):
        assert verdicts == judged(position), format_board(position)


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_a_game_is_taken_up_and_followed_alike(rules):
    rng, game = random.Random(str(rules)), Game.begin(deal(617, rules))
    steps = []
    for _ in range(250):
        legal, any_move = list(game.position.legal_moves()), rng.choice(rng.choice(MOVES))
        move = rng.choice(legal or [any_move])
        plays = [(move,), (any_move,), (move, any_move), (move, *legal[-1:])]
        plays += [autoplay.with_automatic_play(game.position, move)] * 3 if legal else []
        action = format_action(
            rng.choice([*plays, *plays, "undo", "undo", "redo", "redo", "restart"])
        )
        try:
            game, taken = game.act(action), True
        except IllegalMoveError:
            taken = False
        steps.append((game, action, {"taken": taken, **describe_game(game)}))
    view = msgspec.to_builtins(GameView.of(steps[50][0]))
    _, actions, expected = zip(*steps[51:], strict=True)
    assert node.call("rules.js", "follow", view, actions) == list(expected)
