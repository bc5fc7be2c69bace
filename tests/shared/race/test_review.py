import random

import pytest

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command, Game, format_action
from eightoff.shared.engine.rules import Rules
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.recording import recording_of
from eightoff.shared.race.review import DeadEnd, Lead, Think, course_of, findings_of, pars_of
from eightoff.shared.solver import hindsight
from eightoff.shared.solver.solving import Solution, solve, solve_shortest
from tests.recordings import LOST_GAMES, RACE, run, winning

LOST = LOST_GAMES[1]  # 23 moves, of which the 19th is fatal
OPENING = deal(LOST["deal"])


def findings(actions, opening=OPENING, **options):
    return findings_of(run("Ann", opening, actions, **options), opening)


@pytest.mark.parametrize("game", LOST_GAMES, ids=lambda game: game["deal"])
def test_the_fatal_move_is_the_reference_one_and_the_other_move_would_have_won(game):
    played = run("Ann", deal(game["deal"]), game["moves"])
    fatal = findings_of(played, deal(game["deal"])).fatal
    assert fatal.number == game["fatal_move"]
    assert str(fatal.move) == game["moves"][fatal.number - 1]
    before = played.moments(deal(game["deal"]))[fatal.step].position
    assert solve(before.play(fatal.instead)).verdict == "winnable"


def test_undone_moves_are_not_counted_and_cards_sent_up_together_are():
    ace, *rest = LOST["moves"]
    fatal = findings(["8S-e", "undo", rest[0] + " " + ace, *rest[1:]]).fatal
    assert (fatal.number, fatal.step) == (19, 19)


def test_a_dead_end_lasts_from_the_move_in_to_the_undo_out():
    found = findings([*LOST["moves"], *["undo"] * 5, "redo", "restart", *winning(OPENING)])
    assert found.dead_ends == (DeadEnd(18, 19_000, 28_000), DeadEnd(28, 29_000, 30_000))
    assert (found.dead_end_ms, found.fatal) == (10_000, None)


def test_a_dead_end_that_was_never_left_is_the_fatal_move_instead():
    found = findings([*LOST["moves"], *["undo"] * 4])
    assert (found.dead_ends, found.fatal.number) == ((), 19)


def test_a_deal_that_was_never_winnable_has_no_fatal_move():
    move = next(deal(465).legal_moves())
    found = findings([move, "undo", move], deal(465))
    assert (found.fatal, found.dead_ends, set(found.verdicts)) == (None, (), {"lost"})


def test_no_move_is_blamed_when_the_solver_cannot_tell(monkeypatch):
    doubtful = run("Ann", OPENING, LOST["moves"]).moments(OPENING)[18].position
    monkeypatch.setattr(
        hindsight, "solve", lambda p, budget: Solution("unknown") if p == doubtful else solve(p)
    )
    found = findings(LOST["moves"][:19])
    assert (found.fatal, found.verdicts[-1]) == (None, "lost")


@pytest.mark.parametrize("seed", range(12))
def test_every_verdict_of_a_wandering_game_is_what_solving_that_position_gives(seed):
    rng = random.Random(seed)
    game, actions = Game.begin(deal(seed + 1, Rules(cells=rng.choice((6, 8))))), []
    for _ in range(60):
        options = [(move,) for move in game.position.legal_moves()][:9]
        if game.can_undo:
            options += [Command.UNDO] * 3
        if game.can_redo:
            options.append(Command.REDO)
        game = game.act(action := rng.choice(options))
        actions.append(format_action(action))
    played = run("Ann", game.start, actions)
    expected = [solve(moment.position).verdict for moment in played.moments(game.start)]
    assert list(findings_of(played, game.start).verdicts) == expected


def test_the_longest_thinks_count_from_the_players_own_start():
    times = [34_000, 35_000, 44_000, 44_500, 50_000]
    found = findings(LOST["moves"][:5], times=times, handicap=Handicap(delay=30))
    assert found.thinks == (Think(2, 9000, 3), Think(4, 5500, 5), Think(0, 4000, 1))


def test_the_lead_goes_by_the_rule_of_the_standings():
    opening, moves = deal(22001), ["AS-up", "2S-up", "3S-up"]
    ann = run("Ann", opening, [*moves, "undo", "undo"], times=[10, 40, 50, 70, 80])
    bo = run("Bo", opening, moves[:2], times=[20, 30])
    course = course_of(recording_of(opening, 22001, [ann, bo]))
    assert course.leads == (Lead(10, 0), Lead(30, 1), Lead(50, 0), Lead(70, 1))
    assert course.progress[1] == ((0, 0), (20, 1), (30, 2))
    assert course_of(recording_of(opening, 22001, [ann])).leads == ()


def test_par_is_for_each_players_own_cells():
    pars = [solve_shortest(deal(1, Rules(cells))).par for cells in (8, 6)]
    assert pars_of(RACE) == pars
    assert pars[0] != pars[1]


def test_par_is_the_proved_one_where_a_short_win_is_longer():
    assert len(solve(deal(11), short=True).moves) == 75
    assert pars_of(recording_of(deal(11), 11, [run("Ann", deal(11), [])])) == [74]


def test_a_win_that_is_not_proved_shortest_is_no_par():
    opening = deal(5, Rules(empty="any"))
    assert pars_of(recording_of(opening, 5, [run("Ann", opening, winning(opening))])) == [None]
