"""A table whose game is this computer's own: it keeps the clock, and saves as you play."""

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table.table import TableScreen
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.progress_text import day_name
from eightoff.client.ui.words.race_text import deal_name
from eightoff.shared.engine.game import Action, Game

_SAVE_SECONDS = 2  # for the clock; a move is saved at once


class _Pause(OptionList):
    """The menu at the table, which hides the cards."""


class OfflineTable(TableScreen):
    """The base of playing alone and racing offline."""

    def __init__(
        self, shell: Shell, go: Navigation, profile: Profile, solitaire: Solitaire
    ) -> None:
        self.solitaire = solitaire
        self._closed = False
        super().__init__(shell, go, profile)
        self.save()

    @property
    def game(self) -> Game:
        return self.solitaire.game

    @property
    def won(self) -> bool:
        return self.solitaire.game.position.won

    @property
    def playable(self) -> bool:
        return not self.won

    @property
    def cards_hidden(self) -> bool:
        return not self.won and any(isinstance(dialog, _Pause) for dialog in self.shell.dialogs)

    @property
    def in_view(self) -> bool:
        return not self.shell.dialogs and not self.shell.minimised

    @property
    def title(self) -> str:
        day = self.solitaire.daily
        return day_name(day) if day else deal_name(self.solitaire.number)

    def take(self, action: Action) -> bool:
        self.solitaire.tick(self.shell.now, running=True)
        if not self.solitaire.act(action):
            return False
        self.solitaire.tick(self.shell.now, running=True)
        if self.won:
            self.close_game()
        self.save()
        return True

    def update(self) -> None:
        self.solitaire.tick(self.shell.now, running=self.in_view and self.playable)
        due, actions = self._saved
        if self.solitaire.seconds > due or len(self.solitaire.actions) > actions:
            self.save()
        super().update()

    def leave(self) -> None:
        self.solitaire.tick(self.shell.now, running=False)
        self.save()

    def save(self) -> None:
        self._saved = self.solitaire.seconds + _SAVE_SECONDS, len(self.solitaire.actions)
        if not (self.won or self._closed):
            self.profile.save(self.solitaire)

    def close_game(self) -> None:
        """At the last move itself, so that nothing that happens to the window can lose it."""
        self._closed = True
        self.profile.close_game(self.solitaire, self.profile.now().date())

    def pause(self, *options: Option) -> None:
        home = tr("Back to the room") if self.go.in_room else tr("Main menu")
        entries = [
            Option("resume", tr("Close") if self.won else tr("Carry on"), "play", lambda: None),
            *options,
            *self.help_options(),
            Option("main", home, "back", self.go.home),
        ]
        heading = tr("Menu") if self.won else tr("Paused")
        _Pause(self.shell, heading, entries, also_closed_by="p").open()
