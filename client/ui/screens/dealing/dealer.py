"""The ways to begin an offline game."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from eightoff.client.bots import opponents
from eightoff.client.bots.pacing import Level
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Confirm, MessageDialog
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.race_text import level_names
from eightoff.shared.engine.boards import MAX_BOARD_SIZE, parse_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.errors import InputError
from eightoff.shared.formats.challenges import has_challenge
from eightoff.shared.formats.racefiles import SUFFIX
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.recording import Attempt, Recording
from eightoff.shared.solver.choosing import candidates, daily_deal, first_winnable
from eightoff.shared.solver.grades import Grade, grade_fits
from eightoff.shared.system.files import parse_file


@dataclass(frozen=True)
class Dealer:
    """Begins games. One in progress that is not being replaced is kept, to be carried on later."""

    _shell: Shell
    _go: Navigation
    _profile: Profile
    _solver: Background
    replacing: Solitaire | None = None
    bots: Sequence[Level] = ()
    day: date | None = None  # whose deal it is to be

    def numbered(self, number: int, rules: Rules) -> None:
        self.position(deal(number, rules), number)

    def daily(self, day: date | None = None) -> None:
        """Today's, unless another is named."""
        profile, day = self._profile, day or self._profile.now().date()
        begun = profile.begun_on(number := daily_deal(day))
        if begun and (saved := profile.game_in_progress(begun[0])):
            self._go.play(saved)
        else:
            replace(self, day=day).numbered(number, STANDARD)

    def random(self, rules: Rules, grade: Grade | None) -> None:
        shell, numbers = self._shell, list(candidates(random.randrange))
        screen, in_room = shell.screen, self._go.in_room
        grade = grade if grade and grade_fits(grade, rules) else None

        def found(number: int | None) -> None:
            if number is None:
                shell.toast(say(RefusedError("no_deal_found")))
            elif shell.screen is screen and self._go.in_room == in_room:
                self.numbered(number, rules)

        def searched(search: Future[int | None]) -> None:
            shell.toast("")
            found(None if search.exception() else search.result())

        if rules == STANDARD and grade is None:
            found(first_winnable(numbers, rules))  # far quicker than starting a worker
        else:
            shell.toast(tr("Finding a deal…"))
            self._solver.submit(partial(first_winnable, numbers, rules, grade), then=searched)

    def pasted(self, rules: Rules) -> None:
        if has_challenge(text := clipboard.paste()):
            self._go.open_challenge(text)
        else:
            self._read(lambda: parse_board(text, rules))

    def open_board(self, rules: Rules) -> None:
        OpenFile(self._shell, tr("Open a board"), partial(self.from_file, rules=rules)).open()

    def from_file(self, path: Path, rules: Rules) -> None:
        if path.suffix.lower() == SUFFIX:
            self._go.open_file(path)
        else:
            self._read(lambda: parse_file(path, MAX_BOARD_SIZE, partial(parse_board, rules=rules)))

    def ghosts(self, recording: Recording) -> None:
        self.position(recording.opening, recording.deal, opponents.ghosts(recording))

    def position(
        self, position: Position, number: int | None = None, others: tuple[Attempt, ...] = ()
    ) -> None:
        front = self._shell.front

        def recorded(bots: Future[tuple[Attempt, ...]]) -> None:
            if self._shell.front is front:
                found = record() if bots.exception() else bots.result()
                self._begin(position, number, others + found)

        if self.bots:
            record = partial(opponents.bots, position, _named(self.bots), random.Random().random)
            self._solver.submit(record, then=recorded)
        else:
            self._begin(position, number, others)

    def _begin(self, position: Position, number: int | None, others: tuple[Attempt, ...]) -> None:
        shell, old = self._shell, self.replacing

        def begin() -> None:
            day = self.day or (old.daily if old and old.game.start == position else None)
            self._go.play(Solitaire(Game.begin(position), number, rivals=others, daily=day))
            if old and not old.game.position.won:
                self._profile.close_game(old, self._profile.now().date())

        if old and old.begun and not old.game.position.won:
            text = tr("Your game on deal {number} will count as not won.", number=old.number)
            text = text if old.number else tr("The game that you are playing will end.")
            Confirm(shell, tr("Start another game?"), text, tr("Start"), begin).open()
        else:
            begin()

    def _read(self, read: Callable[[], Position]) -> None:
        try:
            position = read()
        except InputError as error:
            MessageDialog(self._shell, tr("That board cannot be read"), say(error)).open()
        else:
            self.position(position)


def _named(levels: Sequence[Level]) -> list[tuple[str, Level]]:
    """Bots of one level are numbered."""
    named = []
    for index, level in enumerate(levels):
        name = level_names()[level]
        if levels.count(level) > 1:
            name += f" {levels[: index + 1].count(level)}"
        named.append((name, level))
    return named
