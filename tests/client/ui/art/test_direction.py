"""Here a line's expected look is given as its parts, from left to right."""

import pygame
import pytest
from bidi import get_display
from hypothesis import given
from hypothesis import strategies as st

from eightoff.client.ui.art import direction, fonts
from eightoff.client.ui.art.theme import BODY
from eightoff.shared.i18n.language import language
from eightoff.shared.text import FSI, PDI, isolated, listed, printable

DANA, COHEN, ALI = "דנה", "כהן", "علي"
FONT = (20, "Regular")
tr = language("en").tr
lines = st.text("ab 12,.+%(!)אבعل٣\u05b8" + FSI + PDI, min_size=1, max_size=30)


@pytest.fixture(autouse=True)
def a_font_with_these_letters():
    if not (fonts.fallback_for(DANA[0]) and fonts.fallback_for(ALI[0])):
        pytest.skip("no font with Hebrew and Arabic is installed")


def seen(line):
    runs = fonts._runs(line, *FONT)
    return "".join(run.text[::-1] if run.right_to_left else run.text for run in runs)


def back(word):
    return word[::-1]


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        (tr("{name} won. You came {p}.", name=DANA, p="2nd"), [back(DANA), " won. You came 2nd."]),
        (tr("{name}: {n} up", name=DANA, n=12), [back(DANA), ": 12 up"]),
        (listed([DANA, ALI, "Bo"]) + " +2", [back(DANA), ", ", back(ALI), ", Bo +2"]),
        (tr("For {all}", all=listed([DANA, ALI])), ["For ", back(DANA), ", ", back(ALI)]),
        (f"{DANA} {COHEN} 12", ["12 ", back(COHEN), " ", back(DANA)]),
        (f"{ALI} ١٢", ["١٢ ", back(ALI)]),
        (tr("{name} won", name=f"{DANA} Smith!"), ["!Smith ", back(DANA), " won"]),
        (tr("{name} won", name=f"Bo {DANA}"), ["Bo ", back(DANA), " won"]),
        (f"a\u202ebc {DANA}", ["abc ", back(DANA)]),
    ],
)
def test_a_name_reads_its_own_way_and_moves_nothing_else(line, parts):
    assert seen(line) == "".join(parts)


@given(lines)
def test_the_order_is_the_librarys(line):
    # Some of its versions also turn brackets round and move vowel signs, which here the font does.
    left_to_the_font = str.maketrans(")", "(", "\u05b8")
    ours, theirs = seen(line), printable(get_display(line))
    assert ours.translate(left_to_the_font) == theirs.translate(left_to_the_font)


def test_a_long_line_is_ordered_as_a_short_one_is():
    assert seen(f"{DANA} 12 " * 200 + COHEN) == back(COHEN) + f" 12 {back(DANA)}" * 200


def test_brackets_are_turned_round():
    def left_end(text):
        picture = fonts.render(text, *FONT, (0, 0, 0))
        part = picture.subsurface(0, 0, fonts.width("(", *FONT) - 1, picture.get_height())
        return pygame.image.tobytes(part, "RGBA")

    assert left_end(f"{DANA} ({COHEN})") == left_end("( ") != left_end(") ")


def test_a_name_is_cut_short_at_its_own_end():
    line = "To " + isolated(f"{DANA} {COHEN} {COHEN}")
    room = fonts.width(f"To {DANA} …", *FONT)
    assert seen(fonts.shorten(line, *FONT, room)) == "To …" + back(DANA)


def test_wrapped_lines_keep_the_direction_of_the_whole():
    def wrapped(text, widest):
        return [seen(line) for line in fonts.wrap(text, *FONT, fonts.width(widest, *FONT), None)]

    assert wrapped(f"{DANA} {COHEN} {DANA} OK {COHEN}!", f"{DANA} {COHEN} {DANA}")[1:] == [
        f"!{back(COHEN)} OK"
    ]
    sentence = f"Waiting for {isolated(f'{DANA} {COHEN}!')}, 2 more"
    assert wrapped(sentence, f"Waiting for {DANA} ") == [
        f"Waiting for {back(DANA)}",
        f"!{back(COHEN)}, 2 more",
    ]


@given(lines, st.integers(0, 120))
def test_wrapping_ends_and_loses_no_letter(line, room):
    wrapped = fonts.wrap(line, *FONT, room, None)
    assert printable("".join(wrapped)).replace(" ", "") == printable(line).replace(" ", "")


def test_a_title_bar_gets_marks_that_any_system_knows():
    assert direction.with_older_marks(f"{isolated(DANA)} won") == (
        f"\u200e\u202b{DANA}\u202c\u200e won"
    )


@pytest.mark.parametrize("name", [f"{DANA} {COHEN}", "حسين علي"])
def test_the_caret_goes_leftwards_through_a_name(name):
    places = [fonts.caret(name, index, *FONT) for index in range(len(name) + 1)]
    assert (places[0], places[-1]) == (fonts.width(name, *FONT), 0)
    assert places == sorted(set(places), reverse=True)


def test_a_selection_across_both_directions_is_in_two_places():
    text = f"Bo {DANA}"
    latin, hebrew = fonts.spans(text, 1, 4, *FONT)
    assert latin == (fonts.width("B", *FONT), fonts.width("Bo ", *FONT))
    assert latin[1] < hebrew[1] < hebrew[0] == fonts.width(text, *FONT)


def test_in_a_field_clicks_and_arrows_go_the_way_that_they_look(ui):
    ui.push("host")
    ui.type(DANA)
    field = ui.control("name")
    ui.click((field.box.x + 12 + ui.shell.painter.text_width(DANA, BODY), field.box.centre.y))
    assert field.line.caret == 0
    ui.keys("left")
    assert field.line.caret == 1
