from collections import deque

import pygame
import pytest

from eightoff.client.play.session import Session
from eightoff.client.table.layout import LEAST_STRIP, Layout
from eightoff.client.ui.art import fonts
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.renderer import Renderer
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Control, Look
from tests.client import tour
from tests.support import require, sample


def painter_on_a_copy(usual, large_text):
    return Painter(usual.surface.copy(), usual.palette, usual.four_colour, large_text)


def draw_with_larger_text(shell):
    usual = shell.painter
    shell.painter = painter_on_a_copy(usual, large_text=True)
    shell.build()
    Renderer(shell.painter).show([(widget, Look()) for widget in shell.widgets])
    shell.painter = usual
    shell.build()


@pytest.mark.parametrize(("language", "size"), [("en", (1066, 600)), ("da", (800, 600))])
def test_every_screen_fits_is_drawn_whole_and_is_reached_by_tab(
    open_window, monkeypatch, language, size
):
    cut_short, shorten = set(), fonts.shorten

    def noting(text, *room):
        cut_short.update({text} - {shown := shorten(text, *room)})
        return shown

    monkeypatch.setattr(fonts, "shorten", noting)
    ui = open_window(size=size, language=language)
    for name in tour.everything(ui):
        app = ui.app
        cut_short.clear()
        fresh = ui.redrawn_whole()
        assert cut_short == set(), name
        draw_with_larger_text(app.shell)
        assert cut_short == set(), f"{name}, with larger text"
        for control in app.shell.controls:
            assert control.box.overlap(fresh.area) > 0.99 * control.box.w * control.box.h, name
        if language in sample(["da"], ["en", "da"]):
            drawing_changes_nothing(ui, name)
            tab_reaches_every_control(ui, name)


def state_of(thing, seen):
    """All that can be reached from one of our objects, as plain values."""
    if id(thing) in seen:
        return id(thing)
    seen[id(thing)] = thing
    if isinstance(thing, dict):
        return [(key, state_of(value, seen)) for key, value in thing.items()]
    if isinstance(thing, list | set | deque):
        return [state_of(item, seen) for item in thing]
    ours = any(kind.__module__.startswith("eightoff.client") for kind in type(thing).__mro__)
    if ours and hasattr(thing, "__dict__") and not isinstance(thing, Layout):  # which is frozen
        drawn = ("widgets", "controls", "world") if isinstance(thing, Shell | Session) else ()
        return {key: state_of(v, seen) for key, v in vars(thing).items() if key not in drawn}
    return thing


def drawing_changes_nothing(ui, name):
    # As they stand when something has happened, and no update has dealt with it yet.
    ui.shell.now += 0.1
    lines = {c.line: vars(c.line).copy() for c in ui.shell.controls if isinstance(c, Field)}
    for line in lines:
        line.insert("7")
    before = state_of(ui.shell, {})
    ui.shell.build()
    painter = painter_on_a_copy(ui.shell.painter, large_text=False)
    Renderer(painter).show([(w, ui.app.router.look(w)) for w in ui.shell.widgets])
    assert state_of(ui.shell, {}) == before, name
    for line, as_it_was in lines.items():
        vars(line).update(as_it_was)
    ui.shell.now -= 0.1
    ui.shell.build()


def tab_reaches_every_control(ui, name):
    app = ui.app
    before, names, reached = app.shell.front.focus.id, [c.id for c in app.shell.controls], []
    for _ in names:
        ui.keys("tab")
        looks = {w.id: app.router.look(w) for w in app.shell.controls}
        reached += [name for name, look in looks.items() if look.focused]
    assert sorted(reached) == sorted(set(names)), name
    app.shell.front.focus.id = before
    app.step([])


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080), (3840, 2160), (2560, 700), (800, 1200)])
def test_the_longest_column_is_on_screen_with_rank_and_suit_showing(open_window, size):
    ui = open_window(size=size, reduced_motion=True)
    ui.play(tour.LONGEST_COLUMN)
    boxes = [ui.layout.cards[card] for card in tour.LONGEST_COLUMN.columns[0]]
    assert len(boxes) == 18
    assert boxes[-1].bottom <= ui.shell.painter.area.bottom
    assert boxes[1].y - boxes[0].y >= (LEAST_STRIP - 1e-9) * boxes[0].h
    assert ui.shell.painter.rect(boxes[0]).w >= 56
    buttons = [w for w in ui.shell.widgets if isinstance(w, Control)]
    assert not any(b.box.overlap(box) for b in buttons for box in ui.layout.cards.values())


def test_on_hidpi_the_pointer_is_in_points(ui):
    ui.app.display.window.size = (800, 600)
    assert ui.app.display.in_units((400, 150), width_in_units=1000) == (500, 187.5)


def test_a_name_in_another_script_gets_a_system_font():
    require("fc-list")
    assert fonts.fallback_for("ø") is None
    if not pygame.font.match_font("droidsansfallback,notosanscjksc"):
        pytest.skip("no font with Chinese is installed")
    pictures = [fonts.render(name, 20, "Regular", (0, 0, 0)) for name in ("李", "雷")]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 2


@pytest.mark.parametrize("text", ["a\x00b", "\u200d", "\u0301", "👩‍👩‍👧", "\ud800", "سلام علي", ""])
def test_no_text_breaks_a_font(text):
    assert fonts.render(text, 20, "Bold", (0, 0, 0)).get_height() > 20


def test_a_field_takes_selection_paste_and_danish_letters(ui):
    ui.push("host")
    line = ui.control("name").line
    ui.type("Blåbær Søren")
    ui.keys("ctrl+shift+left ctrl+x home ctrl+v")
    assert line.text == "SørenBlåbær "
    ui.keys("shift+right shift+right delete end backspace")
    assert line.text == "Sørenåbær"
    pygame.scrap.put_text("  Ann\r\nHolm\x07\n")
    ui.keys("ctrl+a ctrl+v")
    assert line.text == "Ann  Holm"
