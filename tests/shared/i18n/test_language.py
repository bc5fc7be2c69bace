import ast
import re
from string import Formatter

import pytest

from eightoff.client.ui.words.language import danish, explain, first_known, ordinal, set_language
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.errors import InputError
from tests.words import all_texts, calls

_SHOW_A_TEXT = {"Label": 1, "Paragraph": 1, "Button": 2, "caption": 1}


def fields(template):
    return sorted(name for _, name, _, _ in Formatter().parse(template) if name)


def test_no_text_is_missing_in_danish_and_none_is_left_over():
    assert sorted(danish()) == sorted(all_texts())


def test_translations_have_the_same_blanks_to_fill():
    assert [
        text for text, translated in danish().items() if fields(text) != fields(translated)
    ] == []


def test_no_words_reach_the_screen_untranslated():
    for path, call in calls():
        if (index := _SHOW_A_TEXT.get(call.func.id)) and isinstance(call.args[index], ast.Constant):
            assert not re.search(r"\w\w", call.args[index].value), f"{path}:{call.lineno}"


def test_an_error_inside_an_error_is_translated_too():
    set_language("da")
    with pytest.raises(InputError) as inner:
        parse_board(": 7X")
    error = InputError("{path}: {problem}", path="{x}", problem=inner.value)
    assert explain(error) == "{x}: Linje 1: “7X” er ikke et kort. Skriv det som 7S eller TH."


@pytest.mark.parametrize(
    ("locales", "language"),
    [
        (["da_DK.UTF-8"], "da"),
        (["fo", "da", "en"], "da"),
        (["en-GB", "da"], "en"),
        (["dav_KE"], "en"),
    ],
)
def test_the_systems_language(locales, language):
    assert first_known(locales) == language


def test_ordinals():
    set_language("en")
    assert [
        ordinal(n) for n in (1, 2, 3, 4, 11, 22, 113)
    ] == "1st 2nd 3rd 4th 11th 22nd 113th".split()  # noqa: SIM905
