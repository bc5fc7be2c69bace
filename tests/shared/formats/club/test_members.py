import pytest

from eightoff.shared.formats.club.members import members_csv
from eightoff.shared.i18n.language import LANGUAGES
from tests.entrant_lists import read_entrants

# In any other list, most of these would be turned round, cut, or taken for something else.
AWKWARD = [
    "Søren Ærø",
    "Holm, Åse",
    "Ib (afbud)",
    "Total",
    "Hold A",
    "Navn",
    "Mvh Bo",
    "1. Gry",
    "007",
    "=1+1",
    "'=1+1",
    "-Ed-",
    "@kim",
    "'t Hart",
    'Jens "Es" Dam',
    "A;B",
    "Ann ann@example.org",
    "Ann, Bo og Cy",
    "NB: Ole",
    "Nej",
    "שרה",
    "Anne-Marie Kjærgaard-Christoffersen d.y.",
]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("details", [("", None), ("Afbud", 1012)])
@pytest.mark.parametrize("date", ["", "2026-12-04"])
def test_the_members_come_back_as_entrants_under_exactly_their_names(code, details, date):
    for names in (AWKWARD, *([name] for name in AWKWARD)):
        file = members_csv([(name, *details) for name in names], code, date)
        assert sorted(read_entrants(file)) == sorted(names)


def test_the_file_is_for_excel_in_that_language():
    rows = [("Åse", "=A", 1100), ("bo", "", None), ("=Cy", "B", 900)]
    assert members_csv(rows, "da", "2026-12-04").decode().splitlines() == [
        "\ufeffMedlemsnavn;Klasse;Rating;Dato",
        "'=Cy;B;900;2026-12-04",
        "bo;;;2026-12-04",
        "Åse;'=A;1100;2026-12-04",
    ]
