"""A race against ghosts and bots, with no server."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from eightoff.client.bots.rivals import standing_at
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import SMALL, TITLE
from eightoff.client.ui.parts.countdown import Countdown
from eightoff.client.ui.parts.standings import Entry, icon_of
from eightoff.client.ui.screens.table.offline_results import OfflineResults
from eightoff.client.ui.screens.table.offline_table import OfflineTable
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.widgets import Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_handicap, describe_variant
from eightoff.shared.engine.game import Action
from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS
from eightoff.shared.race.recording import racer_after
from eightoff.shared.race.standings import format_time, places

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


class OfflineRace(OfflineTable):
    def __init__(self, app: "App", solitaire: Solitaire) -> None:
        self._starts_at = app.now + COUNTDOWN_SECONDS  # also when it is carried on
        super().__init__(app, solitaire)
        start = solitaire.game.start
        self._name = app.profile.name
        self._own = racer_after(start, solitaire.actions)
        self._rivals = [
            (attempt, attempt.moments(start, p)) for p, attempt in enumerate(solitaire.rivals, 1)
        ]
        self._countdown = Countdown(app.sounds)
        app.painter.prepare_cards(self.gestures.layout.cards)

    @property
    def counting_down(self) -> bool:
        return self.app.now < self._starts_at

    @property
    def title(self) -> str:
        return tr("Get ready") if self.counting_down else super().title

    @property
    def playable(self) -> bool:
        return super().playable and not self.counting_down

    @property
    def cards_hidden(self) -> bool:
        return super().cards_hidden or self.counting_down

    def take(self, action: Action) -> bool:
        if taken := super().take(action):
            self._own.act(action, self.solitaire.time_ms)
        return taken

    def update(self) -> None:
        self._countdown.follow(self._starts_at - self.app.now if self.counting_down else None)
        super().update()
        if self.won and not self.lingering:
            self.app.show(OfflineResults(self.app, self.solitaire))

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        yield Label(rows.top(20, 0), self.title, SMALL, "muted")
        yield Label(rows.top(44, 4), format_time(self.solitaire.time_ms), TITLE)
        yield from self.race_panel(rows, self._entries(), self._give_up)

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        if self.counting_down:
            yield from self._countdown.panel(box, [describe_variant(self.position.rules)])

    def key(self, key: Key) -> bool:
        if key.name == "p":
            self.back()
        return key.name == "p" or super().key(key)

    def back(self) -> None:
        self.pause(
            ("restart", tr("Restart the deal"), "restart", self.restart),
            ("give up", tr("Give up"), "flag", partial(self.ask_to_give_up, self._give_up)),
        )

    def _entries(self) -> list[Entry]:
        everyone = {0: Entry(0, self._name, self._own.standing, is_me=True)}
        for player, (attempt, moments) in enumerate(self._rivals, start=1):
            standing = standing_at(attempt, moments, self.solitaire.time_ms)
            everyone[player] = Entry(
                0,
                attempt.name,
                standing,
                icon_of(attempt.bot, attempt.ghost),
                note=describe_handicap(attempt.handicap, self.position.rules),
            )
        ranked = places(entry.standing for entry in everyone.values())
        return [everyone[player]._replace(place=place) for player, place in ranked.items()]

    def _give_up(self) -> None:
        if not self.won:
            self.close_game()
        self.app.show(OfflineResults(self.app, self.solitaire))
