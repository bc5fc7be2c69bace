"""The settings."""

from collections.abc import Callable, Iterator

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.i18n.language import LANGUAGES, language
from eightoff.shared.text import clean


class SettingsPage(Dialog):
    """Stores each change as it is made."""

    first_focus = "language"

    def __init__(self, shell: Shell, profile: Profile) -> None:
        super().__init__(shell)
        self._profile, self._name = profile, TextLine(profile.name, limit=40)

    def update(self) -> None:
        if (name := clean(self._name.text)) and name != self._profile.name:
            self._profile.prefer(name=name)

    def build(self, area: Box) -> Iterator[Widget]:
        def setter(name: str) -> Callable[[object], None]:
            return lambda value: self._profile.prefer(**{name: value})

        languages = {code: language(code).name for code in LANGUAGES}
        choices: list[tuple[str, str, dict[str, str]]] = [
            ("language", tr("Language"), {"system": tr("System")} | languages),
            ("table", tr("Table"), {"dark": tr("Dark"), "light": tr("Light")}),
        ]
        switches = {
            "four_colour": tr("Four-colour deck"),
            "automatic_play": tr("Send cards up automatically"),
            "show_winnable": tr("Show if the game can be won"),
            "banners": tr("Banners in a race"),
            "sound": tr("Sound"),
            "reduced_motion": tr("Reduced motion"),
            "full_screen": tr("Full screen"),
        }
        height = (len(choices) + len(switches) + 2) * (CONTROL + GAP) + GAP
        rows = yield from self.frame(area, tr("Settings"), 590, height)
        form, current = Form(rows, 280), self._profile.preferences
        caption, box = form.row(tr("Your name"))
        yield from (caption, Field(box, "name", self._name))
        for name, label, options in choices:
            yield from form.choice(name, label, options, getattr(current, name), setter(name))
        for name, label in switches.items():
            yield from form.switch(name, label, getattr(current, name), setter(name))
        yield self.close_button(rows)
