"""The table during a race."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP, SMALL
from eightoff.client.ui.parts import scoreboard
from eightoff.client.ui.parts.countdown import Countdown
from eightoff.client.ui.parts.standings import live_lines
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.chat import phrase_buttons, say_by_key
from eightoff.client.ui.screens.room.ending import EndingPage
from eightoff.client.ui.screens.room.room import ask_to_leave
from eightoff.client.ui.screens.room.setup import RaceSetup
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.table.racing_table import RacingTable
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, OptionList
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Label, Panel, Paragraph, Widget
from eightoff.client.ui.words import race_text
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Action, Command, Game
from eightoff.shared.protocol.parts import RaceView
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import NO_HANDICAP
from eightoff.shared.text import listed


class RaceTable(RacingTable):
    """Plays through the room's session, with the rivals' progress at the side."""

    def __init__(self, shell: Shell, go: Navigation, profile: Profile, visit: Visit) -> None:
        self.visit, self.session = visit, visit.session
        self._number = self.race.number
        self._handicap = self.session.racer.handicap if self.session.racer else NO_HANDICAP
        # Lays out the empty slots until the real cards come; its own cards are never shown.
        self._stand_in = Game.begin(deal(1, self._handicap.rules(self.race.settings.rules)))
        self._countdown = Countdown(shell.sounds)
        self._announced = self.session.tournament.announcement if self.session.tournament else ""
        self._said_count = self.session.chat_log.heard
        self.session.news.clear()  # which came while the player was elsewhere
        super().__init__(shell, go, profile)
        shell.painter.prepare_cards(self.gestures.layout.cards)

    @property
    def race(self) -> RaceView:
        assert self.session.race is not None
        return self.session.race

    @property
    def outdated(self) -> bool:
        return self.race.number != self._number

    @property
    def lingering(self) -> bool:
        return not self.outdated and super().lingering

    @property
    def game(self) -> Game:
        return self.session.game or self._stand_in

    @property
    def playable(self) -> bool:
        return self.session.can_play

    @property
    def undo_allowed(self) -> bool:
        return self.race.settings.undo

    @property
    def cards_hidden(self) -> bool:
        return self.session.game is None

    @property
    def title(self) -> str:
        tournament, summary = self.session.tournament, self.session.summary
        if tournament and summary and tournament.status == "running":
            return say(summary.headline)
        if self.cards_hidden:
            return tr("Get ready")
        if self.session.daily:
            return tr("Today's race")
        number = self.race.deal  # which is kept back until the last player has started
        return race_text.deal_name(number) if number else tr("Race {number}", number=self._number)

    def take(self, action: Action) -> bool:
        if isinstance(action, Command) and not self.undo_allowed:
            self.shell.toast(say(RefusedError("undo_not_allowed")))
        return self.session.act(action, self.shell.now)

    def update(self) -> None:
        left = self._handicap.delay - self.session.clock_ms(self.shell.now) / 1000
        if self._countdown.follow(left if self.cards_hidden else None):
            self.animator.jump(self._lay_out())
        for said in self.session.chat_log.since(self._said_count):
            speaker = next(
                (seat for seat in self.session.seats if seat.player == said.player), None
            )
            if self.profile.preferences.banners:
                text = listed((said.name, race_text.as_read(said)), ": ")
                self.banners.say(text, speaker.colour if speaker else "muted")
        self._said_count = self.session.chat_log.heard
        while self.session.news:
            news = self.session.news.popleft()
            self.call_out(news.text, news.colour)
        announcement = self.session.tournament.announcement if self.session.tournament else ""
        if announcement != self._announced:
            self._announced = announcement
            self.shell.toast(announcement and tr("The organiser: {text}", text=announcement))
        super().update()

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        now_ms = self.session.clock_ms(self.shell.now)
        mine = self.session.standing
        yield Label(rows.top(20, 0), self.title, SMALL, "muted")
        clock = Cutter(rows.top(44, 4))
        left, tone = race_text.time_left(self.session, self.shell.now)
        yield Label(clock.right(96 if left else 0), left, SMALL, tone, "right")
        shown_ms = mine.time_ms if mine and mine.state == "finished" else now_ms
        yield self.clock(clock.rest, shown_ms)
        if self.session.room and self.session.room.match:
            yield from scoreboard.scoreboard(rows.top(scoreboard.HEIGHT), self.session)
        everyone = live_lines(self.session)
        yield from self.race_panel(rows, everyone, self._give_up, self._phrases)

    def _phrases(self, rows: Cutter) -> list[Widget]:
        if not self.session.has_chat:
            return []
        lower, upper = rows.bottom(26, 6), rows.bottom(26)
        return list(phrase_buttons([*upper.columns(2, GAP), *lower.columns(2, GAP)], self.visit))

    def key(self, key: Key) -> bool:
        return (self.session.has_chat and say_by_key(key, self.visit)) or super().key(key)

    @property
    def is_the_one_attempt(self) -> bool:
        return bool(self.session.daily)

    def giving_up_means(self) -> str:
        text = tr("You can take it back while the race is on, but the clock runs.")
        if self.session.daily:
            text = tr("It is your one attempt today, and you cannot take this back.")
        elif sum(standing.state == "racing" for standing in self.session.standings.values()) < 2:
            text = tr("Nobody else is racing, so this ends the race.")
        return f"{super().giving_up_means()} {text}"

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        if self.session.status == "reconnecting":
            notice = Box(box.right - 420, box.bottom - 62, 420, 60)
            text = tr("Reconnecting… Play on: your moves are sent and timed once you are back.")
            yield Panel(notice, "dialog", 14)
            yield Paragraph(notice.inset(16, 10), text, SMALL, "bad")
        if self.cards_hidden:
            settings = self.race.settings
            notes: tuple[str, ...] = (
                race_text.describe_handicap(self._handicap, settings.rules),
                race_text.describe_variant(settings.rules),
                "" if settings.undo else tr("no undo"),
            )
            notes += tuple(map(say, self.session.prospects.lines))
            yield from self._countdown.panel(box, notes)

    def back(self) -> None:
        shell = self.shell
        options = [Option("resume", tr("Back to the race"), "play", lambda: None)]
        if self.undo_allowed:
            options.append(Option("restart", tr("Restart the deal"), "restart", self.restart))
        options += self.help_options()
        if self.session.is_host and self.session.tournament:
            desk = partial(setattr, self.visit, "desk_during", self._number)
            options.append(Option("desk", tr("The organiser's desk"), "people", desk))
        elif self.session.is_host and not self.session.daily:
            options.append(Option("hosting", tr("As the host"), "people", self._host_menu))
        leave = tr("Back to the club") if self.session.daily else tr("Leave the room")
        options.append(Option("leave", leave, "back", self._leave))
        OptionList(shell, tr("The clock is running"), options).open()

    def _host_menu(self) -> None:
        shell, visit = self.shell, self.visit
        options = [
            Option("setup", tr("The race's settings"), "settings", RaceSetup(shell, visit).open)
        ]
        if self.session.room and self.session.room.phase == "racing":
            options.append(Option("end", tr("End the race"), "flag", EndingPage(shell, visit).open))
        OptionList(shell, tr("As the host"), options).open()

    def _give_up(self) -> None:
        self.session.give_up(self.shell.now)

    def _leave(self) -> None:
        if self.session.daily:
            text = tr("You can come back and play on, but the clock runs until the time is up.")
            heading = tr("Leave today's race?")
            Confirm(self.shell, heading, text, tr("Leave"), self.go.leave_room).open()
        else:
            text = tr("You give up this race, and the others play on without you.")
            ask_to_leave(self.shell, self.go, self.visit, text)
