"""The members as a file for a spreadsheet, which also serves as a list of entrants."""

from collections.abc import Iterable, Sequence

from eightoff.shared.formats import spreadsheets
from eightoff.shared.i18n.language import LANGUAGES, Phrase, language
from eightoff.shared.text import name_key

_HEADINGS = (Phrase("Member name"), Phrase("Class"), Phrase("Rating"), Phrase("Date"))


def members_csv(rows: Iterable[tuple[str, str, int | None]], code: str, date: str = "") -> bytes:
    """From each one's name, class and rating, in the order of the names."""
    words = language(code)
    headings = _HEADINGS if date else _HEADINGS[:-1]
    lines = (
        (name, class_name, rating, date)[: len(headings)]
        for name, class_name, rating in sorted(rows, key=lambda row: name_key(row[0]))
    )
    return spreadsheets.as_csv([map(words.say, headings), *lines], words)


def is_members_header(cells: Sequence[str]) -> bool:
    """Under it stand members' names, in which there is nothing to interpret."""
    return len(cells) in (3, 4) and any(
        [*cells] == [*map(language(code).say, _HEADINGS[: len(cells)])] for code in LANGUAGES
    )
