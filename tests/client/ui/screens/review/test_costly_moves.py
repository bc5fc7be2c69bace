from concurrent.futures import Future
from datetime import date

from msgspec.structs import replace

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.parts.board import Arrow, Board
from eightoff.shared.api import Rules, deal, solve_shortest
from eightoff.shared.race.recording import recording_of
from tests.recordings import run
from tests.shared.coaching.known_games import LOST, LOST_DEAL, WON, WON_DEAL, WON_GAME

OPENING = deal(WON_DEAL)
BEST = solve_shortest(OPENING).moves
RACE = replace(
    recording_of(OPENING, WON_DEAL, [run("Bo", OPENING, BEST), run("Ann", OPENING, WON)]), owner=1
)


def review(ui, recording=RACE):
    ui.go.review(recording)
    ui.wait(2)
    return ui.table


def arrows(ui):
    """Those on the board."""
    boards = [widget.box for widget in ui.shell.widgets if isinstance(widget, Board)]
    drawn = [widget for widget in ui.shell.widgets if isinstance(widget, Arrow)]
    return [arrow for arrow in drawn if any(board.holds(arrow.start) for board in boards)]


def test_it_opens_on_the_owners_costliest_move_and_says_why_the_race_was_lost(ui):
    page = review(ui).costliest
    for part in (
        "78% good moves: 30 of 38 choices.",
        "Finished 20.0 s behind Bo: 20.0 s lost to extra moves.",
        "Move 27 cost 10 moves",
        "Played: the 3 of spades to a cell. It ",
        "Better: ",
    ):
        assert part in ui.text
    assert page.playback.game.position == OPENING.play(*WON[:26])
    assert [arrow.dashed for arrow in arrows(ui)] == [True, False]
    other = list(ui.control("move").options)[1]
    ui.choose("move", other)
    assert f"Move {other} cost 2 moves" in ui.text
    ui.push("whose", "player 0")
    ui.wait(1)
    assert ("No move was wasted." in ui.text, arrows(ui)) == (True, [])


def test_the_better_line_steps_both_ways_and_plays_to_the_win(ui):
    playback = review(ui).costliest.playback
    ui.keys("left right right right left")
    assert playback.game.position == playback.game.start.play(*playback.line[:2])
    ui.keys("space")
    ui.wait(60)
    assert "Won in 48 moves." in ui.text


def test_the_better_move_can_be_tried_and_the_win_counts_for_nothing(ui):
    line = review(ui).costliest.shown.line
    ui.push("try")
    ui.wait(1)
    assert ui.table.coach.hint == line[0]
    for move in line:
        ui.table.play(move)
    ui.wait(8, frame=1)
    assert ("You won, with help" in ui.text, ui.profile.history.results()) == (True, [])
    assert ui.profile.library.best(WON_DEAL, Rules()) is None
    ui.push("back")
    assert "Move 27 cost 10 moves" in ui.text


def test_where_cards_must_go_up_first_the_bold_arrow_and_the_hint_are_the_move_that_matters(ui):
    opening = deal(38)
    screen = review(ui, recording_of(opening, 38, [run("Ann", opening, ["TH-e"])]))
    *ups, decisive = screen.costliest.shown.better_moves
    assert "Better: 2 cards up, then the 10 of hearts to column 3." in ui.text
    for tab in ("moves", "replay"):
        ui.choose("tab", tab)
        (board,) = (widget for widget in ui.shell.widgets if isinstance(widget, Board))
        *thin, _, better = arrows(ui)
        assert board.numbered
        assert [arrow.weight < better.weight for arrow in thin] == [True, True]
        ends = [board.layout.card_at(point) for point in (better.start, better.end)]
        assert list(map(str, ends)) == ["TH", "JH"]
    ui.choose("tab", "moves")
    ui.push("try")
    ui.wait(1)
    assert (ui.table.position, ui.table.coach.hint) == (opening.play(*ups), decisive)


def test_the_replay_pins_every_costly_move_and_explains_any_of_them(ui):
    screen = review(ui)
    costs = screen.analysis.debriefs[1].costs
    ui.choose("tab", "replay")
    scrubber = ui.control("scrubber")
    assert {pin.step: pin.cost for pin in scrubber.pins} == {n: c for n, c in enumerate(costs) if c}
    ui.keys("shift+right shift+right shift+left")
    assert screen.replay.step_of(0) == scrubber.pins[0].step
    last = scrubber.pins[-1]
    ui.click(scrubber._pin_box(last).centre)
    ui.push("why 0")
    assert (screen.tab, screen.costliest.shown.number) == ("moves", last.step + 1)
    assert last.step + 1 in ui.control("move").options


def test_a_lost_game_opens_on_the_move_that_lost(ui):
    opening = deal(LOST_DEAL)
    review(ui, recording_of(opening, LOST_DEAL, [run("Ann", opening, LOST)]))
    assert "Move 39 lost the game" in ui.text
    played, better = arrows(ui)  # both to the last free cell
    assert played.end.x - better.end.x > 20


def test_a_variant_says_that_its_costs_cannot_be_proved(ui):
    opening = deal(1, Rules(build="alternating"))
    review(ui, recording_of(opening, 1, [run("Ann", opening, ["3D-e"])]))
    assert ("cannot be proved" in ui.text, "No move was wasted" in ui.text) == (True, False)


def test_of_a_large_race_only_the_game_in_view_is_priced(ui):
    crowd = [run(f"No. {n}", OPENING, BEST) for n in range(40)]
    race = replace(recording_of(OPENING, WON_DEAL, [*crowd, RACE.players[1]]), owner=40)
    analysis = review(ui, race).analysis
    assert (list(analysis.debriefs), list(analysis.findings)) == ([40], [40, 0])


def test_the_other_pages_work_while_the_solver_is_busy(ui):
    ui.app.solver.executor.submit = lambda work: Future()
    review(ui)
    assert "Thinking…" in ui.text
    ui.keys("space right")
    ui.choose("tab", "replay")
    ui.keys("right shift+right")
    assert ui.table.replay.step_of(0) == 1


def test_a_win_gets_its_accuracy_which_is_kept(ui, home):
    ui.prove_pars()
    ui.play(WON_DEAL)
    for move in WON:
        ui.table.play(move)
    ui.wait(8, frame=1)
    assert "GOOD  MOVES\n78%" in ui.text
    assert [result.accuracy for result in Profile(home).history.results()] == [(30, 38)]


def test_older_games_get_theirs_in_the_statistics_if_their_moves_were_kept(ui):
    ui.prove_pars()
    actions = [(1000 * number, str(move)) for number, move in enumerate(WON)]
    for seconds in (len(WON) - 1, 500):  # the second is no game that the files have
        game = Solitaire(WON_GAME, WON_DEAL, seconds, actions=actions)
        ui.profile.close_game(game, date(2027, 1, 4))
    ui.go.statistics()
    ui.wait(2)
    ui.choose("tab", "weeks")
    assert "GOOD  MOVES\n78%" in ui.text
    results = ui.profile.history.results()
    assert [(one.priced, one.accuracy) for one in results] == [(True, (30, 38)), (True, None)]
