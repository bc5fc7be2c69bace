"""The ways to begin an offline game."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from eightoff.client.bots import rivals
from eightoff.client.bots.pacing import Level
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.ui.screens.dealing.race_files import open_race
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Confirm, Message
from eightoff.client.ui.words.language import explain, tr
from eightoff.client.ui.words.race_text import level_names
from eightoff.shared.engine.boards import MAX_BOARD_SIZE, parse_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.errors import InputError
from eightoff.shared.formats.racefiles import SUFFIX
from eightoff.shared.race.recording import Attempt, Recording
from eightoff.shared.solver.choosing import candidates, daily_deal, first_winnable
from eightoff.shared.solver.grades import Grade, grade_fits
from eightoff.shared.system.files import parse_file

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


class Dealing:
    def __init__(
        self, app: "App", replacing: Solitaire | None = None, bots: Sequence[Level] = ()
    ) -> None:
        """A game in progress that is not being replaced is kept, to be carried on later."""
        self.app = app
        self._replacing = replacing
        self._bots = bots

    def numbered(self, number: int, rules: Rules) -> None:
        self.position(deal(number, rules), number)

    def daily(self) -> None:
        profile, number = self.app.profile, daily_deal(date.today())
        begun = (
            s
            for s, game in profile.saved_games()
            if (game.number, game.rules) == (number, STANDARD)
        )
        if (slot := next(begun, None)) and (saved := profile.game_in_progress(slot)):
            self.app.play(saved)
        else:
            self.numbered(number, STANDARD)

    def random(self, rules: Rules, grade: Grade | None) -> None:
        app, numbers = self.app, candidates(random.randrange)
        screen, visit = app.screen, app.visit
        grade = grade if grade and grade_fits(grade, rules) else None

        def found(number: int | None) -> None:
            if number is None:
                app.toast(
                    tr("No winnable deal was found for these rules. Try again, or change them.")
                )
            elif app.screen is screen and app.visit is visit:
                self.numbered(number, rules)

        def searched(search: Future[int | None]) -> None:
            app.toast("")
            found(None if search.exception() else search.result())

        if rules == STANDARD and grade is None:
            found(first_winnable(numbers, rules))  # far quicker than starting a worker
        else:
            app.toast(tr("Finding a deal…"))
            app.solver.submit(first_winnable, numbers, rules, grade, then=searched)

    def pasted(self, rules: Rules) -> None:
        self._read(lambda: parse_board(clipboard.paste(), rules))

    def from_file(self, path: Path, rules: Rules) -> None:
        if path.suffix.lower() == SUFFIX:
            open_race(self.app, path, self.app.review)
        else:
            self._read(
                lambda: parse_file(path, MAX_BOARD_SIZE, lambda text: parse_board(text, rules))
            )

    def ghosts(self, recording: Recording) -> None:
        self.position(recording.opening, recording.deal, rivals.ghosts(recording))

    def position(
        self, position: Position, number: int | None = None, others: tuple[Attempt, ...] = ()
    ) -> None:
        app, front = self.app, self.app.front

        def recorded(bots: Future[tuple[Attempt, ...]]) -> None:
            if app.front is front:
                self._begin(
                    position, number, others + (record() if bots.exception() else bots.result())
                )

        if self._bots:
            record = partial(rivals.bots, position, _named(self._bots), random.Random().random)
            app.solver.submit(record, then=recorded)
        else:
            self._begin(position, number, others)

    def _begin(self, position: Position, number: int | None, others: tuple[Attempt, ...]) -> None:
        app, old = self.app, self._replacing

        def begin() -> None:
            app.play(Solitaire(Game.begin(position), number, rivals=others))
            if old and not old.game.position.won:
                app.profile.close_game(old, date.today())

        if old and old.begun and not old.game.position.won:
            text = tr("Your game on deal {number} will count as not won.", number=old.number)
            text = text if old.number else tr("The game that you are playing will end.")
            app.open(Confirm(app, tr("Start another game?"), text, tr("Start"), begin))
        else:
            begin()

    def _read(self, read: Callable[[], Position]) -> None:
        try:
            position = read()
        except InputError as error:
            self.app.open(Message(self.app, tr("That board cannot be read"), explain(error)))
        else:
            self.position(position)


def _named(levels: Sequence[Level]) -> list[tuple[str, Level]]:
    names = level_names()
    return [
        (names[level] + f" {levels[: index + 1].count(level)}" * (levels.count(level) > 1), level)
        for index, level in enumerate(levels)
    ]
