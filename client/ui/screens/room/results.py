"""The standings of a race: live for someone who is not racing, and then final."""

from collections.abc import Iterator
from dataclasses import replace

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, PAD, TITLE
from eightoff.client.ui.parts.lanes import lanes
from eightoff.client.ui.parts.results_table import results_table
from eightoff.client.ui.parts.scoreboard import scoreboard
from eightoff.client.ui.parts.standings import (
    RacerLine,
    connection_notice,
    live_lines,
)
from eightoff.client.ui.parts.story import story_panel
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.next_race import step_to_the_next_race
from eightoff.client.ui.screens.room.chat import Chat
from eightoff.client.ui.screens.room.handicaps import suggested_handicap
from eightoff.client.ui.screens.room.room import RoomScreen
from eightoff.client.ui.screens.room.setup import RaceSetup
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.forms import caption, page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, ButtonKind, Label, Panel, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.race_text import describe_variant, dotted, head_to_head, time_left
from eightoff.shared.protocol.parts import RaceView
from eightoff.shared.text import format_time


class ResultsScreen(RoomScreen):
    """The results and their story, the chat and the way to the next race."""

    first_focus = "rematch"

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self._scroll, self._chat = Scroll(), Chat(shell, visit)

    @property
    def race(self) -> RaceView:
        assert self.room.race is not None
        return self.room.race

    @property
    def final(self) -> bool:
        return not self.session.race_is_on

    @property
    def title(self) -> str:
        return say(self.session.friendly.title)

    def build(self, area: Box) -> Iterator[Widget]:
        page, everyone = page_of(area), live_lines(self.session)
        yield from self._header(page.top(80))
        footer, suggestion = page.bottom(48), self.room.suggestion
        if suggestion and self.session.is_host:
            yield from suggested_handicap(page.bottom(48), self.visit, suggestion)
        story, chat = page.bottom(min(page.rest.h * 0.52, 320)).columns(2, 12)
        yield from results_table(page.rest, everyone, self._scroll, self.room.match)
        yield Panel(story)
        rows = Cutter(story.inset(16, 12), GAP)
        yield from (
            self._afterwards(rows, everyone) if self.final else self._meanwhile(rows, everyone)
        )
        yield from self._chat.build(chat)
        yield from self._footer(footer, everyone)

    def _afterwards(self, rows: Cutter, everyone: list[RacerLine]) -> Iterator[Widget]:
        buttons, number = Cutter(rows.bottom(38), GAP), self.race.number
        yield from story_panel(rows.rest, everyone, self.race.recap, self.race.story)
        width = buttons.rest.w
        yield self.review_button(buttons.left(0.33 * width), number)
        if lines := self.session.friendly.for_chat:
            won = self.visit.files.own_win(number)
            yield self.share_button(buttons.left(0.36 * width), lines, won)
        yield self.warm_up_button(buttons.rest)

    def _meanwhile(self, rows: Cutter, everyone: list[RacerLine]) -> Iterator[Widget]:
        review, other = rows.bottom(38).columns(2, GAP)
        fight = self._fight(everyone)
        watch = self.watch_button(rows.bottom(38), *(line.player for line in fight))
        if fight and self.session.can_watch:
            heading = tr("The closest fight") if fight[1:] else tr("Still racing")
            yield caption(rows.top(20, 2), heading)
            yield from lanes(rows.rest, fight)
        yield replace(watch, kind="primary") if self._worth_watching(everyone) else watch
        yield self.review_button(review, self.race.number)
        yield self.play_on_button(other) if self.session.can_play_on else self.warm_up_button(other)

    def _fight(self, everyone: list[RacerLine]) -> list[RacerLine]:
        return [line for line in everyone if line.player in self.session.ranking.fight]

    def _worth_watching(self, everyone: list[RacerLine]) -> bool:
        """People are. A rematch does not wait for bots."""
        return self.session.can_watch and any(not line.icon for line in self._fight(everyone))

    def _header(self, box: Box) -> Iterator[Widget]:
        parts, race = Cutter(box.inset(6, 2), PAD), self.race
        if not self.final:
            clock, now_ms = Cutter(parts.right(120)), self.session.clock_ms(self.shell.now)
            yield Label(clock.top(50), format_time(now_ms), TITLE, align="right")
            left, tone = time_left(self.session, self.shell.now)
            yield Label(clock.rest, left, BODY, tone, "right")
        if self.room.match:
            yield from scoreboard(parts.right(300).centred(300, 62), self.session)
        yield Label(parts.top(50, 0), self.title, TITLE)
        facts = dotted(
            tr("Race {number}", number=race.number),
            tr("Deal {number}", number=race.deal) if race.deal else "",
            describe_variant(race.settings.rules),
            self._head_to_head() if self.final and not self.room.match else "",
        )
        yield Label(parts.rest, facts, BODY, "muted")

    def _head_to_head(self) -> str:
        """Of a race between two."""
        others = [racer for racer in self.race.racers if racer is not self.session.racer]
        rivalry = (
            self.session.racer and len(others) == 1 and self.visit.rivalries.get(others[0].name)
        )
        return head_to_head(rivalry) if rivalry else ""

    def _footer(self, box: Box, everyone: list[RacerLine]) -> Iterator[Widget]:
        parts, view = Cutter(box, 12), self.session.friendly
        yield self.leave_button(parts.left(130))
        second, main = parts.left(170), parts.right(210)
        if self.final:
            yield Button(second, "lobby", tr("Lobby"), self._to_lobby, "settings")
        elif self.session.is_host:
            yield Button(second, "end", tr("End the race"), self.end_race, "flag")
            if any(one.player not in self.session.standings for one in self.room.seats):
                yield Button(
                    parts.left(210),
                    "setup",
                    tr("The race's settings"),
                    self._open_settings,
                    "settings",
                )
        if step := step_to_the_next_race(self.session, self.visit.ask):
            is_main = step.id == "rematch" and not self._worth_watching(everyone)
            kind: ButtonKind = "primary" if is_main else "normal"
            yield Button(main, step.id, step.text, step.action, step.icon, kind)
        yield Label(parts.rest, say(view.waiting), BODY, "muted", "right")
        yield from connection_notice(self.session, parts.left(190).inset(0, 7))

    def _open_settings(self) -> None:
        RaceSetup(self.shell, self.visit).open()

    def _to_lobby(self) -> None:
        self.visit.lobby_after = self.race.number
