"""The button that says whose game is shown, and offers the others."""

from collections.abc import Callable
from functools import partial

from eightoff.client.table.geometry import Box
from eightoff.client.ui.parts.standings import icon_of
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button
from eightoff.client.ui.words.language import tr
from eightoff.shared.race.recording import Attempt, Recording


def player_button(
    box: Box,
    name: str,
    shell: Shell,
    recording: Recording,
    player: int,
    choose: Callable[[int], object],
) -> Button:
    attempts = recording.players

    def offer() -> None:
        options = [
            Option(f"player {p}", attempts[p].name, _icon(attempts[p]), partial(choose, p))
            for p in recording.ranking
        ]
        OptionList(shell, tr("Whose board?"), options).open()

    return Button(box, name, attempts[player].name, offer, _icon(attempts[player]), align="left")


def _icon(attempt: Attempt) -> str:
    return icon_of(attempt.bot, attempt.ghost) or "people"
