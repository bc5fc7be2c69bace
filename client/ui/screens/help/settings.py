"""The settings."""

from collections.abc import Callable, Iterator
from typing import Any

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.i18n.language import LANGUAGES, language
from eightoff.shared.text import LONGEST_NAME, clean

_SWITCHES = {  # by tab
    "general": ("large_text", "sound", "full_screen"),
    "look": ("four_colour", "show_clock", "banners", "reduced_motion"),
    "play": ("one_click", "automatic_play", "show_winnable"),
}


class SettingsPage(Dialog):
    """Stores each change as it is made."""

    first_focus = "tab"

    def __init__(
        self, shell: Shell, profile: Profile, move: Callable[[], object] | None = None
    ) -> None:
        super().__init__(shell)
        self._move = move
        self._profile, self._name = profile, TextLine(profile.name, limit=LONGEST_NAME)
        self.tab = "general"

    def update(self) -> None:
        if (name := clean(self._name.text)) and name != self._profile.name:
            self._profile.prefer(name=name)

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Settings"), 680, 7 * (CONTROL + GAP) + 2 * GAP)
        tabs = {"general": tr("General"), "look": tr("Appearance"), "play": tr("Playing")}
        tab, choose_tab = self.bound("tab")
        yield Choice(rows.top(CONTROL, 2 * GAP), "tab", tabs, tab, choose_tab)
        form = Form(rows, 360)
        if self.tab == "general":
            caption, box = form.row(tr("Your name"))
            yield from (caption, Field(box, "name", self._name))
            languages = {"system": tr("Automatic")} | {one: language(one).name for one in LANGUAGES}
            yield from form.choice(
                "language", tr("Language"), languages, *_setting(self._profile, "language")
            )
        elif self.tab == "look":
            tables = {"dark": tr("Dark"), "light": tr("Light")}
            yield from form.choice(
                "table", tr("Background"), tables, *_setting(self._profile, "table")
            )
        for name in _SWITCHES[self.tab]:
            yield from setting_switch(form, self._profile, name)
        footer = Cutter(rows.bottom(CONTROL))
        if self._move and self.tab == "general":
            text = tr("Move to another computer")
            yield Button(footer.left(360), "move", text, self.then(self._move), "share")
        yield self.close_button(footer)


def setting_switch(form: Form, profile: Profile, name: str) -> Iterator[Widget]:
    labels = {
        "large_text": tr("Larger text"),
        "sound": tr("Sound"),
        "full_screen": tr("Full screen"),
        "four_colour": tr("A colour for each suit"),
        "show_clock": tr("Show the clock"),
        "banners": tr("Say who leads during a race"),
        "reduced_motion": tr("Less movement on the screen"),
        "one_click": tr("One click makes the obvious move"),
        "automatic_play": tr("Send cards up automatically"),
        "show_winnable": tr("Show if the game can be won"),
    }
    yield from form.switch(name, labels[name], *_setting(profile, name))


def _setting(profile: Profile, name: str) -> tuple[Any, Callable[[object], None]]:
    return getattr(profile.preferences, name), lambda value: profile.prefer(**{name: value})
