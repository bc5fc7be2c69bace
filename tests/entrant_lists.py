"""An entrant list's names, as the commands and the window get them."""

from eightoff.shared.formats.entrants.columns import no_names
from eightoff.shared.formats.entrants.reading import Choices, read_list
from eightoff.shared.formats.entrants.tables import read_sheets


def reading(text, column="", keep=(), drop=()):
    data = text if isinstance(text, bytes) else text.encode()
    return read_list(read_sheets(data), Choices(column, frozenset(keep), frozenset(drop)))


def read_entrants(data, column=""):
    found = reading(data, column)
    if found.surplus or not found.names:
        raise found.surplus or no_names()
    return found.names
