import pytest

from eightoff.client.play.lessons import LESSONS
from eightoff.client.ui.words.move_text import why_not
from eightoff.shared.api import CELLS, solve
from eightoff.shared.engine.autoplay import finishing_moves
from tests.client.progress_tour import follow_the_lesson
from tests.support import moves, sketch


def begin(ui, name):
    ui.push("lessons", "lessons", name)
    ui.wait()


def test_a_first_start_offers_them_and_they_lead_to_a_real_game(ui):
    ui.push("lessons")
    for lesson in LESSONS:
        assert list(follow_the_lesson(ui)) == list(range(len(lesson.steps))), lesson.name
        ui.keys("return")
    assert "Would you like fewer clicks?" in ui.text
    ui.choose("one_click", True)
    ui.push("play")
    assert (ui.profile.preferences.one_click, ui.profile.preferences.automatic_play) == (
        True,
        False,
    )
    assert (ui.table.solitaire.number > 0, ui.profile.history.results()) == (True, [])
    ui.go.menu()
    ui.wait()
    assert ui.control("lessons") is None
    ui.push("rules", "lessons", "kings")
    assert ui.table.game.moves == 0


def test_they_can_be_declined_and_one_can_be_skipped(open_window):
    (ui := open_window()).push("skip")
    assert open_window().control("lessons") is None
    ui.push("rules", "lessons", "skip")
    assert "Lesson 2 of 6" in ui.text


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_what_a_step_asks_for_can_be_done_and_ends_it(lesson):
    position = lesson.position
    for step in lesson.steps[:-1]:
        assert not step.done(position)
        position = position.play(*moves(step.move))
        if step.move == "9S-up":
            position = position.play(*moves("TS-up"))
        assert step.done(position)
    assert solve(position).verdict == "winnable"
    assert bool(finishing_moves(position)) == ("Press Finish" in lesson.steps[-1].text.text)


def test_a_lesson_says_why_a_move_is_not_allowed_and_ordinary_play_does_not(ui):
    begin(ui, "runs")
    ui.drag(ui.card("9S"), ui.card("TS"))
    assert "That run has 3 cards, and the limit now is 2." in ui.text
    ui.click(ui.card("6S"))
    assert "Other cards are in the way of the 6 of spades." in ui.text
    ui.keys("1 4")
    assert "Only a king may go in an empty column." in ui.text
    ui.keys("a 3")
    assert "Only a king" not in ui.text
    ui.play(LESSONS[2].position)
    before = ui.text
    ui.drag(ui.card("9S"), ui.card("TS"))
    assert ui.text == before


def test_the_tempting_move_of_the_last_lesson_loses_and_can_be_undone(ui):
    begin(ui, "planning")
    ui.drag(ui.card("QS"), ui.layout.slot(CELLS[7]).centre)
    assert "No win is left" in ui.text
    ui.push("undo")
    assert "No win is left" not in ui.text


def test_each_illegal_move_has_its_reason():
    position = sketch("5H 4H", "KS", "2D", "9C", cells="AS")
    said = {str(move): why_not(position, move) for move in moves("5H-b 2D-up 2D-a KS-4 2D-4")}
    assert said == {
        "5H-b": "Only one card at a time goes to a cell or a foundation.",
        "2D-up": "That foundation needs the ace of diamonds first.",
        "2D-a": "A cell holds only one card.",
        "KS-4": "A king can lie on no card.",
        "2D-4": "The only card that the 2 of diamonds may lie on is the 3 of diamonds.",
    }


def test_a_double_click_does_not_press_what_its_first_click_brings_up(ui):
    ui.push("lessons", "menu")
    at = ui.control("rules").box.centre
    ui.press(at, clicks=2)
    ui.release(at)
    assert ui.shell.front is ui.shell.screen
    ui.click(at)
    assert ui.shell.front is not ui.shell.screen
