import random
from functools import reduce

import pytest

from eightoff.shared.api import UP, Game, Rules, deal, format_board, solve, solve_shortest
from eightoff.shared.coaching import puzzles
from eightoff.shared.coaching.composing import compose, from_costly_move, from_lost_game
from eightoff.shared.engine.autoplay import with_automatic_play
from eightoff.shared.solver.solving import search_every_move
from tests.shared.coaching.known_games import WON, WON_DEAL, WON_GAME
from tests.shared.solver.breadth_first import fewest_moves
from tests.support import moves


def after(puzzle, *played):
    game = Game.begin(puzzle.position)
    for move in played:
        game = game.act(with_automatic_play(game.position, move))
    return game


def decisive(answer):
    return [move for move in answer if move.to != UP]


@pytest.mark.parametrize("level", puzzles.LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_one_card_keeps_it_alive_and_each_other_is_shown_to_fail(level, seed):
    puzzle = compose(level, random.Random(seed).randrange, to_win=False)
    by_outcome = {"solved": set(), "lost": set(), "open": set()}
    for move in puzzle.position.legal_moves():
        game = after(puzzle, move)
        by_outcome[outcome := puzzles.outcome_of(puzzle, game)].add(move.card)
        if outcome == "lost":
            end = game.position.play(*puzzles.how_it_fails(game.position))
            assert (end.won, puzzles.digs(end), puzzles.settling_moves(end)) == (False, [], [])
    answer = decisive(puzzles.answer_to(puzzle))
    assert by_outcome["solved"] == {answer[-1].card}
    assert puzzles.outcome_of(puzzle, after(puzzle, *answer)) == "solved"
    assert by_outcome["lost"]


def test_a_wrong_answer_is_lost_by_a_search_of_plain_moves_too():
    puzzle = compose("easy", random.Random(0).randrange, to_win=False)
    ends = [puzzle.position.play(*dig) for dig in puzzles.digs(puzzle.position)]
    assert sum(search_every_move(end, 10**6).verdict != "lost" for end in ends) == 1 < len(ends)


@pytest.mark.parametrize("level", puzzles.LEVELS)
@pytest.mark.parametrize("seed", range(5))
def test_win_in_n_takes_just_n_and_a_wrong_start_takes_more(level, seed):
    puzzle = compose(level, random.Random(seed).randrange, to_win=True)
    answer = decisive(puzzles.answer_to(puzzle))
    outcomes = [
        puzzles.outcome_of(puzzle, after(puzzle, *answer[:n])) for n in range(len(answer) + 1)
    ]
    assert outcomes == ["open"] * puzzle.win_in + ["solved"]
    wrong = 0
    for move in puzzle.position.legal_moves():
        game = after(puzzle, move)
        rest = puzzles.cost_of(solve_shortest(game.position).moves)
        outcome = puzzles.outcome_of(puzzle, game)
        assert outcome == "lost" or (outcome == "open") == (1 + rest == puzzle.win_in)
        if outcome != "open":
            wrong += 1
    assert wrong > 2


def test_no_easy_win_is_shorter_by_breadth_first():
    for seed in range(5):
        position = compose("easy", random.Random(seed).randrange, to_win=True).position
        assert fewest_moves(position, 52 - position.home + 1, 10**6) is None


def test_either_order_is_accepted():
    board = "Foundations: H-J C-K D-K S-J\n: QS KH\n: QH KS" + "\n:" * 6
    puzzle = puzzles.Puzzle(board, win_in=1)
    for move in moves("KH-a KH-5 KS-h KS-3"):
        assert puzzles.outcome_of(puzzle, after(puzzle, move)) == "solved"


def test_a_lost_game_gives_the_position_before_the_move_that_lost_it():
    game, line = Game.begin(deal(1)), []
    while solve(game.position).moves:
        line.append(game.position)
        game = game.act(puzzles.digs(game.position)[0][0])
    assert from_lost_game(game.act("undo"), 1) is None
    puzzle = from_lost_game(game, 1)
    assert (puzzle.board, puzzle.deal) == (format_board(puzzles.swept(line[-1])), 1)
    assert puzzles.outcome_of(puzzle, after(puzzle, *game.plays[-1])) == "lost"
    assert from_lost_game(Game.begin(deal(465)), 465) is None
    assert from_lost_game(Game.begin(deal(1, Rules(empty="any"))), 1) is None


def test_a_costly_move_gives_a_puzzle_that_accepts_every_best_move_and_no_other():
    puzzle = from_costly_move(WON_GAME, WON_DEAL)
    start = puzzle.position
    assert start == puzzles.swept(deal(WON_DEAL).play(*WON[:26]))
    assert puzzles.outcome_of(puzzle, Game.begin(start)) == "open"
    assert puzzles.outcome_of(puzzle, after(puzzle, WON[26])) == "too long"
    par, solved = solve_shortest(start).par, set()
    for move in start.legal_moves():
        if start.place_of(move.card) != UP:
            is_solved = puzzles.outcome_of(puzzle, after(puzzle, move)) == "solved"
            assert is_solved == (solve_shortest(start.play(move)).par == par - 1), move
            solved |= {move} if is_solved else set()
    assert (len(solved) > 1, puzzles.answer_to(puzzle)[0] in solved) == (True, True)


def test_a_perfect_game_or_a_variant_gives_no_puzzle():
    perfect = reduce(Game.act, solve_shortest(deal(29)).moves, Game.begin(deal(29)))
    assert from_costly_move(perfect, 29) is None
    assert from_costly_move(Game.begin(deal(1, Rules(empty="any"))).act("3D-e"), 1) is None


def test_an_answer_is_not_called_too_long_unless_that_is_proved(monkeypatch):
    puzzle = from_costly_move(WON_GAME, WON_DEAL)
    best = after(puzzle, puzzles.answer_to(puzzle)[0])
    monkeypatch.setattr(puzzles, "PROOF_BUDGET", 0)
    assert puzzles.outcome_of(puzzle, best) == "solved"
