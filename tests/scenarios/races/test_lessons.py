"""What a player is taught after a race, and when they may not be."""

from functools import partial

import pytest

from eightoff.server.core.effects import FindDeal, PrepareLesson
from eightoff.server.runtime.jobs import lessons
from eightoff.shared.api import Rules, deal
from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.protocol.messages import (
    AskLesson,
    Configure,
    Correct,
    EndRace,
    Enter,
    GameLesson,
    Rematch,
    SetHandicap,
    SetMatch,
    SetWatcher,
    Start,
)
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.solver.solving import solve, solve_shortest
from eightoff.shared.tournament.values import Correction
from tests.scenarios.steps import gather, last_refusal, outage, refusal, said
from tests.shared.coaching.known_games import LOST, LOST_DEAL, WON, WON_DEAL
from tests.support import moves


def play(player, line):
    player.play(*map(str, line))


def lesson_of(player, race=1):
    before = len(player.heard(GameLesson))
    assert refusal(player, AskLesson(race)) is None
    (lesson,) = player.heard(GameLesson)[before:]
    assert lesson.race == race
    return lesson


def jobs(world):
    return [(job.race, job.player) for job in world.jobs if isinstance(job, PrepareLesson)]


def hold_back_lessons(world):
    """As a slow worker does. Gives a function that lets the oldest job be done."""
    held, solve_at_once = [], world._solve

    def take(job):
        (held.append if isinstance(job, PrepareLesson) else solve_at_once)(job)

    def release():
        solve_at_once(held.pop(0))
        world.wait()

    world._solve = take
    return release


def deal_in_turn(world, *numbers):
    left, answer_to = list(numbers), world.answer_to
    world.answer_to = lambda job: left.pop(0) if isinstance(job, FindDeal) else answer_to(job)


@pytest.fixture
def raced(world):
    """Ann has won, and Bo has given up without a move."""
    ann, bo = world.race("Ann", "Bo", deal=WON_DEAL)
    play(ann, WON)
    bo.give_up()
    world.wait()
    return ann, bo


def test_each_is_shown_their_own_costliest_moves_and_only_on_request(world, raced):
    ann, bo = raced
    assert (ann.friendly.lesson, bo.friendly.lesson, jobs(world)) == (1, 1, [])
    lesson = lesson_of(ann)
    assert [move.cost for move in lesson.moves] == [10, 2, 2]
    assert said(*lesson.summary) == "78% good moves: 30 of 38 choices."
    worst = lesson.moves[0]
    before = deal(WON_DEAL).play(*WON[:26])
    assert (worst.number, worst.played) == (27, str(WON[26]))
    assert parse_board(worst.board, lesson.rules) == before
    assert before.play(*moves(" ".join(worst.line))).won
    assert len(worst.line) == solve_shortest(before).par
    assert said(worst.about_played).startswith("Played: the 3 of spades to a cell.")
    assert bo.heard(GameLesson) == []
    assert lesson_of(bo).moves == ()


def test_the_move_that_lost_comes_first(world):
    (ann,) = world.race("Ann", deal=LOST_DEAL)
    play(ann, LOST)
    ann.ask(EndRace(1))
    fatal = lesson_of(ann).moves[0]
    assert (fatal.number, fatal.cost, said(fatal.heading)) == (39, None, "Move 39 lost the game")


def test_a_perfect_game_has_nothing_to_mend_and_what_was_undone_is_not_judged(world):
    (ann,) = world.race("Ann", deal=WON_DEAL)
    play(ann, [*WON[:27], *["undo"] * 27, *solve_shortest(deal(WON_DEAL)).moves])
    lesson = lesson_of(ann)
    assert (lesson.moves, lesson.advice) == ((), None)
    assert said(*lesson.summary).startswith("100% good moves")


@pytest.mark.parametrize("restart", [False, True])
def test_cards_that_the_server_sent_up_at_the_end_are_not_the_players_moves(world, restart):
    (ann,) = world.race("Ann", deal=WON_DEAL)
    cut = next(n for n in range(1, len(WON)) if sweep(deal(WON_DEAL).play(*WON[:n])))
    play(ann, WON[:cut])
    ann.ask(EndRace(1))
    if restart:
        outage(world, [ann], 5)
    lesson_of(ann)
    assert ann.on_server.moves > world.jobs[-1].game.moves == cut


def test_a_handicap_is_judged_by_its_own_cells(world):
    ann, bo = world.room("Ann", "Bo", deal=2)
    ann.ask(SetHandicap(bo.player, Handicap(cells=6, delay=2)))
    world.start(ann)
    world.wait(2)
    ann.win()
    bo.win()
    lesson = lesson_of(bo)
    assert (lesson.rules.cells, lesson_of(ann).rules.cells) == (6, 8)
    assert lesson.moves
    for move in lesson.moves:
        assert parse_board(move.board, Rules(cells=6)).play(*moves(" ".join(move.line))).won


def test_a_variant_claims_no_cost(world):
    rules = Rules(empty="any")
    (ann,) = world.race("Ann", deal=1, rules=rules)
    play(ann, solve(deal(1, rules)).moves[:5])
    ann.ask(EndRace(1))
    lesson = lesson_of(ann)
    assert (lesson.rules, lesson.moves) == (rules, ())
    assert said(*lesson.summary) == "Under these rules, what a move cost cannot be proved."


def test_of_a_very_long_game_only_the_beginning_is_judged(world, monkeypatch):
    monkeypatch.setattr(lessons, "MOST_MOVES", 26)
    (ann,) = world.race("Ann", deal=WON_DEAL)
    play(ann, WON)
    lesson = lesson_of(ann)
    assert sorted(move.number for move in lesson.moves) == [12, 23, 24]
    assert said(lesson.summary[-1]) == "Only the first 26 moves were judged."


def test_nobody_has_one_while_anyone_can_still_play_those_cards(world):
    ann, bo, cy = world.race("Ann", "Bo", "Cy", deal=WON_DEAL)
    watcher = world.join("Di", ann.code, watcher=True)
    play(ann, WON)
    bo.give_up()
    bo.link.cut()
    bo.connect()
    world.wait()
    for racer in (ann, bo, cy):
        assert (racer.friendly.lesson, refusal(racer, AskLesson(1))) == (None, "lesson_too_soon")
    ann.ask(EndRace(1))
    assert (watcher.friendly.lesson, refusal(watcher, AskLesson(1))) == (None, "no_lesson")
    assert [refusal(ann, AskLesson(race)) for race in (0, 2)] == ["no_lesson"] * 2
    assert jobs(world) == []


def test_asking_again_is_free_and_a_room_has_one_job_at_a_time(world, raced):
    ann, bo = raced
    release = hold_back_lessons(world)
    for player in (ann, bo) * 20:
        player.ask(AskLesson(1))
    release()
    assert (len(ann.heard(GameLesson)), len(bo.heard(GameLesson))) == (1, 0)
    release()
    with pytest.raises(IndexError):
        release()
    ann.link.cut()
    ann.connect()
    world.wait()
    assert lesson_of(ann) == ann.heard(GameLesson)[0]
    assert jobs(world) == [(1, ann.player), (1, bo.player)]


def test_the_same_deal_chosen_again_closes_it_even_while_it_is_being_worked_out(world, raced):
    ann, bo = raced
    release = hold_back_lessons(world)
    ann.ask(AskLesson(1))
    bo.ask(AskLesson(1))
    ann.ask(Configure(deal=WON_DEAL))
    release()
    for player in raced:
        assert (last_refusal(player), player.heard(GameLesson)) == ("lesson_withheld", [])
        assert (player.friendly.lesson, refusal(player, AskLesson(1))) == (None, "lesson_withheld")
    ann.ask(Configure(deal=1))
    assert (ann.friendly.lesson, lesson_of(ann).moves[0].cost) == (1, 10)
    assert jobs(world) == [(1, ann.player)]


@pytest.mark.parametrize(("number", "answer"), [(WON_DEAL, "lesson_withheld"), (1, None)])
def test_one_who_sits_the_next_race_out_keeps_it_unless_the_cards_are_the_same(
    world, raced, number, answer
):
    ann, bo = raced
    bo.ask(SetWatcher())
    deal_in_turn(world, number)
    ann.ask(Start())
    for phase in ("countdown", "racing"):
        assert (bo.room.phase, refusal(bo, AskLesson(1))) == (phase, answer)
        world.wait(3)
    ann.ask(EndRace(2))
    assert (ann.friendly.lesson, bo.friendly.lesson) == (2, 1)


def test_a_match_does_not_wait_for_one_and_its_next_race_gets_no_late_answer(world, raced):
    ann, bo = raced
    release = hold_back_lessons(world)
    ann.ask(SetMatch(2))
    ann.ask(AskLesson(1))
    for player in raced:
        player.ask(Rematch(1))
    assert (ann.room.phase, ann.friendly.lesson) == ("countdown", None)
    release()
    assert (last_refusal(ann), ann.heard(GameLesson)) == ("lesson_too_soon", [])
    world.wait(3)
    ann.ask(EndRace(2))
    assert (ann.friendly.lesson, refusal(bo, AskLesson(1))) == (2, "no_lesson")


def test_an_answer_about_the_race_before_is_not_taken_for_this_ones(world, raced):
    ann, _ = raced
    release = hold_back_lessons(world)
    ann.ask(AskLesson(1))
    world.start(ann)
    ann.ask(EndRace(2))
    ann.ask(AskLesson(2))
    release()
    release()
    assert [(lesson.race, lesson.moves) for lesson in ann.heard(GameLesson)] == [(2, ())]


def test_one_who_leaves_meanwhile_holds_nobody_up(world, raced):
    ann, bo = raced
    release = hold_back_lessons(world)
    bo.ask(AskLesson(1))
    ann.ask(AskLesson(1))
    bo.leave()
    namesake = world.join("Bo", ann.code)
    release()
    release()
    assert len(ann.heard(GameLesson)) == 1
    assert (namesake.heard(GameLesson), refusal(namesake, AskLesson(1))) == ([], "no_lesson")


def test_a_dead_worker_is_answered_for_and_a_restart_loses_nothing(world, raced):
    ann, _ = raced
    answer_to, world.answer_to = world.answer_to, lambda job: None
    assert refusal(ann, AskLesson(1)) == "lesson_failed"
    world.answer_to = answer_to
    before = lesson_of(ann)
    outage(world, raced, 5)
    assert (ann.friendly.lesson, lesson_of(ann)) == (1, before)


def test_a_tournament_has_them_between_rounds_and_at_the_end_but_not_while_a_heat_races(world):
    organiser, *players = gather(
        world, "Ann", "Bo", "Cy", "Di", format="knockout", heat_size=2, advancing=1
    )
    by_number = {player.player: player for player in players}
    (ann, bo), (cy, di) = (
        [by_number[result.player] for result in heat] for heat in organiser.tournament.next.heats
    )
    deal_in_turn(world, WON_DEAL, 1)
    world.start(organiser)
    play(ann, WON)
    play(bo, WON)
    assert (bo.prospects.lesson, refusal(bo, AskLesson(1))) == (None, "lesson_too_soon")
    cy.win()
    di.win()
    assert [one.prospects.lesson for one in (organiser, *players)] == [None, 1, 1, 1, 1]
    world.start(organiser)
    assert (ann.prospects.lesson, bo.prospects.lesson) == (None, 1)
    assert lesson_of(bo).moves[0].cost == 10
    ann.win()
    cy.win()
    assert organiser.tournament.status == "finished"
    assert (ann.prospects.lesson, bo.prospects.lesson) == (2, 1)
    assert lesson_of(ann, race=2).moves


def test_neither_a_later_turn_nor_a_race_that_is_run_again_has_cards_that_were_taught(world):
    (organiser,) = gather(world, rounds=1, in_turns=True, heat_size=2)
    organiser.ask(Enter(("Ann", "Bo", "Cy", "Di")))
    join = partial(world.join, code=organiser.code)
    by_number = {one.player: one for one in map(join, ("Ann", "Bo", "Cy", "Di"))}
    ann = by_number[next(iter(organiser.tournament.next.players))]
    deal_in_turn(world, WON_DEAL, WON_DEAL, 1, WON_DEAL, 1, 2)
    world.start(organiser)
    play(ann, WON)
    organiser.ask(EndRace(1))
    world.start(organiser)
    assert (organiser.race.deal, lesson_of(ann).moves[0].cost) == (1, 10)
    organiser.ask(EndRace(2))
    organiser.ask(Correct(Correction("void", race=1), confirmed=True))
    world.start(organiser)
    assert (organiser.race.deal, ann.can_play, ann.prospects.lesson) == (2, True, None)
