import pytest

from eightoff.shared.errors import InputError
from eightoff.shared.formats import exports
from eightoff.shared.i18n.language import language
from eightoff.shared.text import clean, isolated, listed
from tests import tournament_samples as samples

DANA, ALI = "דנה", "علي"


@pytest.mark.parametrize("text", ["", "Ann", "Søren 2", "Иван", "李雷", "👩‍👩‍👧"])
def test_text_without_right_to_left_letters_is_left_alone(text):
    assert isolated(text) == text


def test_each_name_of_a_list_is_isolated():
    assert listed([DANA, "Bo", ALI]) == f"\u2068{DANA}\u2069, Bo, \u2068{ALI}\u2069"


def test_the_catalogue_isolates_what_it_fills_in():
    said = language("en").say(InputError("{name} has {count}", name=DANA, count=2))
    assert said == f"\u2068{DANA}\u2069 has 2"


def test_what_people_type_cannot_steer_the_direction():
    assert clean(f"\u202e\u2067{DANA}\u2069\u200f\u202c") == DANA


@pytest.mark.parametrize(
    ("file", "marked"), [("a.html", True), ("a.csv", False), ("a.json", False)]
)
def test_only_the_export_that_people_read_has_isolates(file, marked):
    text = exports.as_file(file, samples.with_row(samples.series(3), 0, name=DANA), "en").decode()
    assert DANA in text
    assert text.count(isolated(DANA)) == (text.count(DANA) if marked else 0)
