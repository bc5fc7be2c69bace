"""A race against ghosts and bots, with no server."""

from collections.abc import Iterator
from typing import NamedTuple

from eightoff.client.bots.opponents import moment_now, standing_at
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import SMALL
from eightoff.client.ui.parts.countdown import Countdown
from eightoff.client.ui.parts.standings import RacerLine, as_ranked, icon_of
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table.offline_results import OfflineResults
from eightoff.client.ui.screens.table.offline_table import OfflineTable
from eightoff.client.ui.screens.table.racing_table import RacingTable
from eightoff.client.ui.toolkit.dialogs import Option
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_handicap, describe_try, describe_variant
from eightoff.shared.engine.game import Action
from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS
from eightoff.shared.race.banners import Commentator, HeatState
from eightoff.shared.race.headway import headway
from eightoff.shared.race.ranking import by_headway, ranking_of
from eightoff.shared.race.recording import racer_after
from eightoff.shared.race.standings import Standing

_OWN = 0  # the player's number; the rivals follow


class _Contender(NamedTuple):
    name: str
    standing: Standing
    headway: int
    bot: bool = False
    heat: int = 0


class OfflineRace(OfflineTable, RacingTable):
    """The table, with recorded rivals at the side."""

    def __init__(
        self, shell: Shell, go: Navigation, profile: Profile, dealer: Dealer, solitaire: Solitaire
    ) -> None:
        self._starts_at = shell.now + COUNTDOWN_SECONDS  # also when it is carried on
        super().__init__(shell, go, profile, solitaire)
        start = solitaire.game.start
        self._name, self._dealer = profile.name, dealer
        self._own = racer_after(start, solitaire.actions)
        self._rivals = [
            (attempt, attempt.moments(start, p)) for p, attempt in enumerate(solitaire.rivals, 1)
        ]
        self._commentator = Commentator()
        self._countdown = Countdown(shell.sounds)
        shell.painter.prepare_cards(self.gestures.layout.cards)

    @property
    def counting_down(self) -> bool:
        return self.shell.now < self._starts_at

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
        self._countdown.follow(self._starts_at - self.shell.now if self.counting_down else None)
        if not self.counting_down:
            heat = HeatState(self._field(), last_minute=False)
            for banner in self._commentator.follow(heat, self.shell.now):
                if _OWN in banner.to:
                    self.call_out(banner.text, banner.about)
        super().update()
        if self.won and not self.lingering:
            self._end()

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        yield Label(rows.top(20, 0), self.title, SMALL, "muted")
        yield self.clock(rows.top(44, 4), self.solitaire.time_ms)
        yield from self.race_panel(rows, self._lines(), self._end)

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        if self.counting_down:
            yield from self._countdown.panel(
                box,
                [describe_try(self.solitaire.try_number), describe_variant(self.position.rules)],
            )

    def key(self, key: Key) -> bool:
        if key.name == "p":
            self.back()
        return key.name == "p" or super().key(key)

    def back(self) -> None:
        self.pause(Option("restart", tr("Restart the deal"), "restart", self.restart))

    def _field(self) -> list[_Contender]:
        """The furthest first. A player's number is also their colour."""
        time_ms, done = self.solitaire.time_ms, headway(self.game.start, self.position)
        field = [_Contender(self._name, self._own.standing, done)]
        for attempt, moments in self._rivals:
            done = headway(moments[0].position, moment_now(moments, time_ms).position)
            field.append(_Contender(attempt.name, standing_at(attempt, moments, time_ms), done))
        return by_headway(field)

    def _lines(self) -> list[RacerLine]:
        field, lines = self._field(), []
        for one in field:
            player = one.standing.player
            line = RacerLine(one.name, one.standing, colour=player, headway=one.headway)
            if player == _OWN:
                lines.append(line._replace(is_me=True))
            else:
                attempt, _ = self._rivals[player - 1]
                note = describe_handicap(attempt.handicap, self.position.rules)
                lines.append(line._replace(icon=icon_of(attempt.bot, attempt.ghost), note=note))
        return as_ranked(lines, ranking_of(field))

    def _end(self) -> None:
        if not self.won:
            self.close_game()
        self.shell.show(
            OfflineResults(self.shell, self.go, self.profile, self._dealer, self.solitaire)
        )
