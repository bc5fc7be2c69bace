"""The settings."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.text import clean

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


class SettingsPage(Dialog):
    first_focus = "language"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._name = TextLine(app.profile.name, limit=40)

    def update(self) -> None:
        if (name := clean(self._name.text)) and name != self.app.profile.name:
            self.app.profile.prefer(name=name)

    def build(self, area: Box) -> Iterator[Widget]:
        def setter(name: str) -> Callable[[object], None]:
            return lambda value: self.app.prefer(**{name: value})

        choices: list[tuple[str, str, dict[object, str]]] = [
            ("language", tr("Language"), {"system": tr("System"), "en": "English", "da": "Dansk"}),
            ("table", tr("Table"), {"dark": tr("Dark"), "light": tr("Light")}),
        ]
        switches = {
            "four_colour": tr("Four-colour deck"),
            "automatic_play": tr("Send cards up automatically"),
            "show_winnable": tr("Show if the game can be won"),
            "sound": tr("Sound"),
            "reduced_motion": tr("Reduced motion"),
            "full_screen": tr("Full screen"),
        }
        height = (len(choices) + len(switches) + 2) * (CONTROL + GAP) + GAP
        frame, rows = self.frame(area, tr("Settings"), 590, height)
        yield from frame
        form, current = Form(rows, 280), self.app.preferences
        caption, box = form.row(tr("Your name"))
        yield from (caption, Field(box, "name", self._name))
        for name, label, options in choices:
            yield from form.choice(name, label, options, getattr(current, name), setter(name))
        for name, label in switches.items():
            yield from form.switch(name, label, getattr(current, name), setter(name))
        yield self.close_button(rows)
