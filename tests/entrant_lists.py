"""An entrant list's names, as the commands and the window get them."""

from eightoff.shared.formats.entrants.columns import no_names
from eightoff.shared.formats.entrants.reading import Choices, read_list


def read_entrants(data, column=None):
    if names := read_list(data, Choices(column or "")).names:
        return names
    raise no_names()
