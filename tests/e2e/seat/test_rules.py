"""The page's rules, held to the engine's by generated cases."""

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
from tests.e2e.processes import Processes
from tests.e2e.seat.evening import Evening
from tests.support import sample, wander

VARIANTS = [
    Rules(cells, empty, build)
    for cells, empty, build in product(range(4, 9), ("kings", "any"), ("suit", "alternating"))
]
LOAD = """async () => {
  const main = document.querySelector("script[src]").src;
  for (const name of ["cards", "rules", "autoplay", "game"])
    Object.assign(window, await import(new URL(`game/${name}.js`, main)));
  window.lay = ({piles, foundations}) => [piles, foundations];
}"""
JUDGE = """([boards, rules]) => JSON.stringify(boards.map((board) => {
  const position = parseBoard(board, rules);
  const every = PACK.flatMap((card) => [...PLACE_NAMES.keys()].map((to) => ({card, to})));
  const legal = every.filter((move) => play(position, move));
  return {
    after: Object.fromEntries(legal.map((move) => [formatPlay([move]), lay(play(position, move))])),
    listed: formatPlay(PACK.flatMap((card) => movesOf(position, card))),
    automatic: legal.map((move) => formatPlay(withAutomaticPlay(position, move))),
    obvious: formatPlay(PACK.flatMap((card) => obviousMove(position, card) ?? [])),
    sweep: formatPlay(sweep(position)),
    facts: [runLimit(position), isStuck(position), canFinish(position), isWon(position)],
  };
}))"""
FOLLOW = """([view, actions]) => {
  let game = replay(view);
  return actions.map((action) => {
    const after = act(game, action);
    game = after ?? game;
    return [Boolean(after), lay(now(game).position), now(game).moves, canUndo(game), canRedo(game)];
  });
}"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("rules")) as ours, Evening(browser, ours) as evening:
        evening.host()
        (page := evening.phone().page).evaluate(LOAD)
        yield page


def written(moves):
    return " ".join(map(str, moves))


def lay(position):
    piles = [*position.columns, *([card] if card else [] for card in position.cells)]
    return [[list(map(int, pile)) for pile in piles], list(position.foundations)]


def judged(position):
    legal = list(position.legal_moves())
    finish = bool(autoplay.finishing_moves(position))
    return {
        "after": {str(move): lay(position.play(move)) for move in legal},
        "listed": written(legal),
        "automatic": [written(autoplay.with_automatic_play(position, move)) for move in legal],
        "obvious": written(filter(None, (autoplay.obvious_move(position, card) for card in PACK))),
        "sweep": written(autoplay.sweep(position)),
        "facts": [position.run_limit, autoplay.is_stuck(position), finish, position.won],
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
def test_every_move_of_every_card_is_judged_alike(page, rules):
    cases = list(positions(rules, random.Random(str(rules))))
    assert len(cases) > 20
    found = msgspec.json.decode(
        page.evaluate(JUDGE, [list(map(format_board, cases)), asdict(rules)])
    )
    for position, verdicts in zip(cases, found, strict=True):
        assert verdicts == judged(position), format_board(position)


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_a_game_is_taken_up_and_followed_alike(page, rules):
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
        steps.append(
            (game, action, [taken, lay(game.position), game.moves, game.can_undo, game.can_redo])
        )
    view = msgspec.to_builtins(GameView.of(steps[50][0]))
    _, actions, expected = zip(*steps[51:], strict=True)
    assert page.evaluate(FOLLOW, [view, actions]) == list(expected)
