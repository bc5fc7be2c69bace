"""Layouts and input methods, with made-up events. `tests/e2e` has real ones."""

import pygame
import pytest

from eightoff.client.ui.art.theme import BODY
from eightoff.client.ui.toolkit.keys import Key
from eightoff.shared.engine.rules import STANDARD


@pytest.fixture
def system(monkeypatch):
    """What the system has been told about text input."""
    told = {}
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: told.update(on=True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: told.update(on=False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda rect: told.update(rect=rect))
    return told


@pytest.fixture
def form(system, ui):
    ui.push("host")
    ui.type("Bo ")
    return ui


def down(printed, place, **more):
    return pygame.Event(pygame.KEYDOWN, key=ord(printed), scancode=place, mod=0, **more)


@pytest.mark.parametrize(
    ("printed", "name"),
    [("я", "z"), ("ζ", "z"), ("ז", "z"), ("ئ", "z"), ("w", "w"), (";", ";"), ("à", "")],
)
def test_a_key_goes_by_its_latin_letter_or_else_by_its_place(ui, printed, name):
    assert Key.of(down(printed, pygame.KSCAN_Z)) == Key(name)


@pytest.mark.parametrize(
    ("printed", "place", "name"),
    [
        ("/", pygame.KSCAN_Q, "q"),  # Hebrew
        (";", pygame.KSCAN_Q, "q"),  # Greek
        ("\u0e37", pygame.KSCAN_N, "n"),  # a Thai vowel mark, which is no letter
        ("'", pygame.KSCAN_Q, "'"),  # Dvorak
        (",", pygame.KSCAN_M, ","),  # French
    ],
)
def test_a_sign_stands_for_a_letter_only_on_a_layout_that_lacks_it(ui, printed, place, name):
    assert Key.of(down(printed, place)) == Key(name)


def test_a_key_still_works_after_the_layout_changed_while_it_was_down(ui):
    ui.play(1, STANDARD)
    for _ in range(2):
        ui.keys("6")
        ui.app.step([down("у", pygame.KSCAN_E)])
        ui.send(pygame.KEYUP, key=pygame.K_e, scancode=pygame.KSCAN_E, mod=0)
        assert ui.played == "3D-e"
        ui.keys("z")


def test_text_input_is_off_only_at_the_table(system, ui):
    assert system["on"]
    ui.push("host")
    assert system["on"]
    ui.keys("escape")
    ui.play(1)
    assert not system["on"]


def test_a_letter_typed_in_the_frame_that_brings_up_a_field_is_kept(ui):
    ui.play(1)
    ui.go.menu()
    ui.shell.build()
    ui.shell.front.focus.id = "host"
    ui.app.step([down("\r", pygame.KSCAN_RETURN, unicode="\r"), down("b", 5, unicode="B")])
    assert ui.control("name").line.text == "B"


def test_what_is_being_composed_shows_until_it_is_chosen(form):
    line, before = form.control("name").line, form.redrawn_whole().surface
    form.compose("ni hao")
    assert (line.text, line.shown) == ("Bo ", ("Bo ni hao", 9))
    after = form.redrawn_whole().surface
    assert pygame.image.tobytes(before, "RGB") != pygame.image.tobytes(after, "RGB")
    form.type("你好")
    assert (line.text, line.shown) == ("Bo 你好", ("Bo 你好", 5))


def test_a_long_composition_is_put_together_from_its_pieces(form):
    for start, text in ((0, "あ" * 10), (10, "いう")):
        form.send(pygame.TEXTEDITING, text=text, start=start, length=len(text))
    assert form.control("name").line.composing == "あ" * 10 + "いう"


def test_the_keys_of_a_composition_do_not_also_act(form):
    front, line = form.shell.front, form.control("name").line
    form.compose("ni")
    form.keys("backspace left tab escape return")
    assert (form.shell.front, front.focus.id, line.text, line.caret) == (front, "name", "Bo ", 3)
    form.compose("")
    form.keys("backspace")
    assert line.text == "Bo"


def test_a_click_keeps_what_was_being_composed(form):
    line = form.control("name").line
    form.compose("한")
    form.click(form.control("name").box.centre)
    assert (line.text, line.composing) == ("Bo 한", "")


def test_a_composition_does_not_outlast_the_windows_focus(form):
    form.compose("ni")
    form.send(pygame.WINDOWFOCUSLOST)
    form.keys("backspace")
    assert form.control("name").line.shown == ("Bo", 2)


@pytest.mark.parametrize("pixels_to_a_point", [1, 2])
def test_candidates_are_put_at_the_composed_text_in_points(form, system, pixels_to_a_point):
    form.resize((1600, 1200))
    real, painter = form.app.display.window, form.shell.painter
    points = (1600 // pixels_to_a_point, 1200 // pixels_to_a_point)
    members = {"size": points, "title": "", "get_surface": real.get_surface, "flip": real.flip}
    form.app.display.window = type("Dense", (), members | {"destroy": real.destroy})
    form.compose("ni")
    box = form.control("name").box
    start = painter.rect(box._replace(x=box.x + 12 + painter.text_width("Bo ", BODY)))
    rect = system["rect"]
    assert [pixels_to_a_point * n for n in (rect.x, rect.y, rect.h)] == pytest.approx(
        [start.x, start.y, start.h], abs=2
    )


def test_a_cancelled_form_gives_the_keyboard_its_place_in_the_menu_back(ui):
    ui.keys("right down return escape")
    ui.wait()
    assert ui.table.focus.id == "friends"


def test_a_tapped_key_does_not_repeat_because_a_frame_was_slow(ui):
    ui.play(1)
    ui.keys("1 e 1 f 1 g 2 h")
    fields = {"key": pygame.K_z, "scancode": 0, "mod": 0}
    down, up = (pygame.Event(kind, **fields) for kind in (pygame.KEYDOWN, pygame.KEYUP))
    for events, left in (([down], 3), ([down, down, down, up, down], 2), ([down], 1)):
        ui.app.step(events)
        assert ui.table.game.moves == left
