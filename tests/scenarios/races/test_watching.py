import pytest

from eightoff.server.core.effects import Judge
from eightoff.shared.protocol.messages import (
    BoardView,
    Configure,
    Enter,
    Fetch,
    RaceFile,
    Rematch,
    Remove,
    SetHandicap,
    SetWatcher,
    Start,
    Watch,
)
from eightoff.shared.race.handicaps import Handicap
from tests.recordings import LOST_GAMES
from tests.scenarios.steps import refusal
from tests.scenarios.world import solution

LOST = LOST_GAMES[1]


def watch(watcher, *players):
    watcher.watch([player.player for player in players])
    watcher.world.wait()


def test_a_finisher_follows_a_board_and_the_solvers_word_on_it(world):
    ann, bo, cy = world.race("Ann", "Bo", "Cy", deal=LOST["deal"])
    ann.win()
    watch(ann, bo)
    bo.play(*LOST["moves"][:18])
    assert ann.boards == {bo.player: (bo.game.position, "winnable")}
    bo.play(LOST["moves"][18])
    assert ann.boards == {bo.player: (bo.game.position, "lost")}
    bo.play("undo")
    cy.play("AH-up")
    assert ann.boards == {bo.player: (bo.game.position, "winnable")}
    assert bo.heard(BoardView) == cy.heard(BoardView) == []


def test_nobody_who_is_racing_gets_a_board_or_the_race_so_far(world):
    ann, bo = world.race("Ann", "Bo")
    assert refusal(ann, Watch(1, (bo.player,))) == "still_racing"
    assert refusal(ann, Watch(1, (ann.player,))) == "still_racing"
    assert refusal(ann, Fetch(1)) == "still_racing"
    bo.win()
    assert ann.heard((BoardView, RaceFile)) == []


def test_watching_one_race_gives_nothing_of_the_next(world):
    ann, bo = world.race("Ann", "Bo")
    ann.give_up()
    world.wait()
    watch(ann, bo)
    bo.win()
    ann.ask(Start())
    ann.frames.clear()
    assert refusal(ann, Watch(2, (bo.player,))) == "not_started"
    assert refusal(ann, Fetch(2)) == "no_such_race"
    assert refusal(ann, Watch(1, (bo.player,))) is None
    world.wait(4)
    bo.act(tuple(bo.game.position.legal_moves())[:1])
    world.wait()
    assert ann.heard((BoardView, RaceFile)) == []


def test_a_late_starter_sees_nothing_while_waiting_even_as_a_watcher(world):
    ann, bo = world.room("Ann", "Bo")
    ann.ask(SetHandicap(ann.player, Handicap(delay=60)))
    world.start(ann)
    assert refusal(ann, Watch(1, (bo.player,))) == "still_racing"
    cy = world.join("Cy", ann.code, watcher=True)
    watch(cy, ann, bo)
    assert [cy.boards[p.player][0] for p in (ann, bo)] == [None, None]
    bo.play(str(solution(bo.game.position)[0]))
    assert (refusal(cy, Fetch(1)), cy.race.deal) == ("no_such_race", None)
    assert not any(view.board for view in cy.heard(BoardView))
    world.wait(60)
    assert [cy.boards[p.player][0] for p in (ann, bo)] == [ann.game.position, bo.game.position]


def test_the_host_decides_for_outsiders_even_during_the_race(world):
    ann, bo, cy = world.race("Ann", "Bo", "Cy")
    outsider = world.join("Didde", ann.code, watcher=True)
    cy.win()
    watch(outsider, bo)
    watch(cy, bo)
    assert refusal(bo, Configure(open_boards=False)) == "not_host"
    assert refusal(ann, Configure(open_boards=False, undo=False)) == "race_running"
    ann.ask(Configure(open_boards=False))
    outsider.frames.clear()
    bo.play("3D-e")
    outsider.link.cut()
    outsider.connect()
    world.wait()
    assert (outsider.heard(BoardView), outsider.can_watch) == ([], False)
    assert refusal(outsider, Watch(1, (bo.player,))) == "boards_closed"
    assert refusal(outsider, Fetch(1)) == "boards_closed"
    assert cy.boards[bo.player][0] == bo.game.position


def test_a_watcher_is_never_raced_or_waited_for(world):
    ann, bo = world.room("Ann", "Bo", deal=1)
    cy = world.join("Cy", ann.code, watcher=True)
    world.start(ann)
    assert (cy.game, list(cy.standings)) == (None, [ann.player, bo.player])
    assert refusal(cy, SetWatcher(False)) == "race_running"
    for player in (ann, bo):
        player.win()
        player.ask(Rematch(1))
    world.wait(4)
    assert (ann.race.number, cy.game) == (2, None)


def test_a_room_of_watchers_cannot_start_until_one_comes_back(world):
    (ann,) = world.room("Ann")
    ann.ask(SetWatcher())
    assert (refusal(ann, Start()), ann.room.phase) == ("nobody_races", "lobby")
    ann.ask(SetWatcher(False))
    world.start(ann)
    assert ann.can_play


def test_watching_goes_on_after_a_restart(world):
    ann, bo = world.race("Ann", "Bo")
    cy = world.join("Cy", ann.code, watcher=True)
    watch(cy, bo)
    world.crash()
    world.wait()
    world.restart()
    for player in (ann, bo, cy):
        player.connect()
    world.wait()
    watch(cy, bo)
    bo.play("3D-e")
    assert (cy.seat.watcher, cy.boards[bo.player][0]) == (True, bo.game.position)


def test_the_solver_gets_one_job_at_a_time_and_none_for_boards_that_nobody_watches(world):
    jobs = []
    ann, bo, cy = world.race("Ann", "Bo", "Cy")
    world._solve = jobs.append
    bo.play("3D-e")
    ann.win()
    assert jobs == []
    watch(ann, bo)
    for player in (bo, cy):
        player.play("6D-f")
    assert [(type(job), list(job.boards)) for job in jobs] == [(Judge, [bo.player])]


@pytest.mark.parametrize("opened", [False, True])
def test_a_tournaments_boards_are_for_those_who_have_finished_unless_opened(world, opened):
    organiser = world.join("Org", tournament=True)
    organiser.ask(Enter(("Ann", "Bo")))
    assert world.join("Ann", organiser.code, watcher=True).ending.code == "name_taken"
    ann, bo = (world.join(name, organiser.code) for name in ("Ann", "Bo"))
    aunt = world.join("Aunt", organiser.code, watcher=True)
    if opened:
        organiser.ask(Configure(open_boards=True))
    world.start(organiser)
    ann.win()
    for watcher in (aunt, ann):
        watch(watcher, bo)
    assert (bool(aunt.boards), bool(ann.boards)) == (opened, True)
    assert [row.name for row in aunt.tournament.standings] == ["Ann", "Bo"]


def test_a_tournaments_watchers_can_be_removed_and_do_not_keep_their_seats_for_ever(world):
    organiser = world.join("Org", tournament=True)
    rude, gone = (world.join(name, organiser.code, watcher=True) for name in ("Rude", "Gone"))
    organiser.ask(Remove(rude.player))
    gone.link.cut()
    world.wait(901)
    assert (rude.ending.code, organiser.names) == ("removed", ["Org"])


def test_whom_one_followed_is_forgotten_with_the_race(world):
    (ann,) = world.race("Ann")
    cy = world.join("Cy", ann.code, watcher=True)
    watch(cy, ann)
    ann.win()
    world.start(ann)
    ann.win()
    assert {board.race for board in cy.heard(BoardView)} == {1}
