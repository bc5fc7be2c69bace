"""A table for one position, which is not saved and counts for no statistics."""

from abc import abstractmethod
from collections.abc import Iterator

from eightoff.client.storage.profile import Profile
from eightoff.client.ui.parts.board import Mark
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table import marks
from eightoff.client.ui.screens.table.table import TableScreen
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr
from eightoff.shared.engine.game import Action, Game
from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import IllegalMoveError


class StudyTable(TableScreen):
    """The base of lessons and puzzles."""

    def __init__(self, shell: Shell, go: Navigation, profile: Profile, start: Position) -> None:
        self.studied = Game.begin(start)
        self.hint: Move | None = None
        super().__init__(shell, go, profile)

    @property
    def game(self) -> Game:
        return self.studied

    def take(self, action: Action) -> bool:
        try:
            self.studied, self.hint = self.studied.act(action), None
        except IllegalMoveError:
            return False
        self.judge()
        return True

    @abstractmethod
    def judge(self) -> None:
        """After each action."""

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        yield from marks.of_hint(self.gestures.layout, self.position, self.hint)

    def back(self) -> None:
        options = [
            Option("resume", tr("Carry on"), "play", lambda: None),
            *self.help_options(),
            Option("main", tr("Main menu"), "back", self.go.home),
        ]
        OptionList(self.shell, tr("Menu"), options).open()
