"""The dialog that shows what a list gives, and lets the organiser overrule it."""

import pygame
import pytest

from eightoff.client.ui.art import fonts
from eightoff.client.ui.screens.tournament.entrants import AddNames
from tests.client.steps import at_the_desk

LIST = (
    "Navn;Klub;Status\nSøren Bæk;Vest;Ja\nIb Holm;Vest;Afbud\nÅse Møller;Øst;Måske\n"
    "Søren Bæk;Øst;Ja\nSøren Bæk;Vest;Ja\nI alt;5"
)


def pasted(ui, text):
    """Returns the names that the dialog goes on to send."""
    sent = []
    AddNames(ui.shell, "Add", "", lambda names: sent.extend(names) or True).open()
    ui.wait()
    pygame.scrap.put_text(text)
    ui.push("paste")
    return sent


def test_what_is_left_out_is_shown_with_its_reason(ui):
    sent = pasted(ui, LIST)
    assert "3\nIb Holm\nNot playing: “Afbud”" in ui.text
    ui.push("add")
    assert sent == ["Søren Bæk (Vest)", "Åse Møller", "Søren Bæk (Øst)"]


def test_a_click_puts_back_and_another_undoes_that(ui):
    sent = pasted(ui, LIST)
    ui.push("row 3", "row 5", "row 1", "row 1", "add")
    assert sent == ["Søren Bæk", "Ib Holm", "Åse Møller"]


def test_a_tick_turns_names_round(ui):
    sent = pasted(ui, "Holm, Åse\nBerg, Bo")
    assert "Åse Holm" in ui.text
    ui.push("row commas", "add")
    assert sent == ["Holm, Åse", "Berg, Bo"]


def test_several_lines_in_the_name_field_are_a_list_and_one_is_a_name(ui):
    sent = pasted(ui, "")
    for text in ("1. Ane\r\n2. Bent\r\n", "Cille Berg\n"):
        pygame.scrap.put_text(text)
        ui.keys("ctrl+v")
    ui.keys("return")
    assert sent == ["Ane", "Bent", "Cille Berg"]


def test_the_keyboard_reaches_every_row_and_gets_past_them(ui):
    sent = pasted(ui, "\n".join(f"P{number}" for number in range(30)))
    ui.keys("tab tab tab tab tab space end up space pageup space end tab tab tab return")
    assert sent == [f"P{number}" for number in range(30) if number not in (0, 18, 28)]


def test_a_long_list_can_show_only_the_rows_to_look_at(ui):
    pasted(ui, "\n".join(f"P{number}" for number in range(30)) + "\nIb (afbud)")
    assert "Ib" not in ui.text
    ui.choose("which rows", True)
    assert "Ib" in ui.text
    assert "P1" not in ui.text


def test_the_members_can_be_unticked(ui):
    sent = []
    AddNames(ui.shell, "Add", "", sent.extend, ["Total", "Bo", "Ib (afbud)"]).open()
    ui.wait()
    ui.push("members", "row 2", "add")
    assert sent == ["Total", "Ib (afbud)"]


def test_a_new_list_forgets_the_choices_for_the_last(ui):
    sent = pasted(ui, "Bo\nIb (afbud)")
    ui.push("row 2")
    pygame.scrap.put_text("Cy\nGry (afbud)")
    ui.push("paste", "add")
    assert sent == ["Cy"]


def test_one_too_many_is_said_and_the_last_is_unticked(ui):
    sent = pasted(ui, "Ib (afbud)\n" + "\n".join(f"P{number}" for number in range(256)))
    ui.push("row 1")
    assert "at most 256 names" in ui.text
    ui.push("add")
    assert len(sent) == 256


def test_unclear_columns_are_a_question(ui):
    sent = pasted(ui, "Wei;Zhang\nChidi;Okafor")
    assert ui.control("add") is None
    ui.push("column 1+2")
    ui.wait()
    ui.push("add")
    assert sent == ["Wei Zhang", "Chidi Okafor"]


@pytest.mark.parametrize("language", ["en", "da"])
@pytest.mark.parametrize(
    "text", [LIST, "Wei;Zhang\nChidi;Okafor", "Bo;Berg\nAnn;Holm", "Bo\nAntal\nBo og Ann\nBo"]
)
def test_nothing_is_cut_short(open_window, monkeypatch, language, text):
    ui = open_window(size=(800, 600), language=language)
    pasted(ui, text)
    shown, shorten = {}, fonts.shorten
    monkeypatch.setattr(fonts, "shorten", lambda t, *room: shown.setdefault(t, shorten(t, *room)))
    ui.redrawn_whole()
    assert list(shown) == list(shown.values()) != []


def test_enter_adds_a_typed_name_and_waits_for_the_next(ui):
    organiser = at_the_desk(ui)
    ui.push("entrants")
    for name in ("Bo", "Cy"):
        ui.type(name)
        ui.keys("return")
        ui.wait()
    assert list(organiser.tournament.names.values()) == ["Bo", "Cy"]
    assert "ON  THE  LIST:  2\nBo\nCy" in ui.text
    ui.push("close")
    assert ui.shell.dialogs == []
