"""The table of a player who warms up in a room, with what the room is waiting for."""

from collections.abc import Callable, Iterator

from eightoff.client.play.session import Session
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, HEADING, TITLE
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.next_race import step_to_the_next_race
from eightoff.client.ui.screens.table.table import BUTTON, TableScreen
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr, trn
from eightoff.client.ui.words.race_text import as_read
from eightoff.client.ui.words.tournament_text import timer_text
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Action, Game
from eightoff.shared.protocol.messages import Request
from eightoff.shared.text import listed

_MOST_LINES = 3  # of chat, at one time


class WarmUpTable(TableScreen):
    """It has no clock, and counts in no statistics. The player is fetched from it to race."""

    def __init__(
        self,
        shell: Shell,
        go: Navigation,
        profile: Profile,
        session: Session,
        ask: Callable[[Request], object],
    ) -> None:
        self._session, self._ask, self._warm_up = session, ask, session.warm_up
        left = self._warm_up.game
        if left is None or left.position.won or left.start.rules != session.own_rules:
            self._warm_up.game = None
            self._warm_up.ask_for_another()
        # Lays out the empty slots until the real cards come; its own cards are never shown.
        self._stand_in = Game.begin(deal(1, session.own_rules))
        self._said_count, self._opening = session.chat_log.heard, self.game.start
        self._rules = session.own_rules
        super().__init__(shell, go, profile)

    @property
    def game(self) -> Game:
        return self._warm_up.game or self._stand_in

    @property
    def cards_hidden(self) -> bool:
        return self._warm_up.game is None

    @property
    def playable(self) -> bool:
        return not (self.cards_hidden or self.won)

    @property
    def title(self) -> str:
        return tr("Warm-up")

    def take(self, action: Action) -> bool:
        return self._warm_up.act(action)

    def update(self) -> None:
        session = self._session
        if self.game.start != self._opening:  # new cards do not fly in from the last game's places
            self._opening = self.game.start
            self.animator.jump(self._lay_out())
        if new := session.chat_log.since(self._said_count)[-_MOST_LINES:]:
            self.shell.toast("\n".join(listed((said.name, as_read(said)), ": ") for said in new))
        self._said_count = session.chat_log.heard
        if session.own_rules != self._rules:
            self._rules = session.own_rules
            if self._rules != self.game.start.rules:
                self.shell.toast(tr("New rules. Choose Another deal."))
        super().update()
        if self.cards_hidden and not self._warm_up.is_awaited:  # the refusal has been shown
            self.go.home()

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        yield Label(rows.top(36, 4), self.title, HEADING, "accent")
        yield from self.counters(rows.top(44, 4))
        yield Panel(rows.top(1), "line", 0)
        menu, another = rows.bottom(BUTTON), rows.bottom(BUTTON)
        buttons = self.move_buttons(rows)
        yield Paragraph(rows.top(6 * BODY.line), self._meanwhile(), BODY, middle=True)
        if step := step_to_the_next_race(self._session, self._ask):
            name, text, icon, action = step
            yield Button(
                rows.top(BUTTON), name, text, action, icon, "primary" if icon else "normal"
            )
        yield Button(rows.top(BUTTON), "room", tr("Back to the room"), self.go.home, "back")
        yield from buttons
        yield Button(another, "another", tr("Another deal"), self._warm_up.ask_for_another, "deal")
        yield Button(menu, "menu", tr("Menu"), self.back, "menu")

    def _meanwhile(self) -> str:
        session = self._session
        if session.status == "reconnecting":
            return tr("Reconnecting… Play on.")
        if session.summary:
            state = say(session.summary.headline)
            waiting = say(session.prospects.waiting) or timer_text(session, self.shell.now)
        else:
            state = tr("Players: {count}", count=sum(not seat.watcher for seat in session.seats))
            if session.race_is_on:
                state = tr("A race is on")
            waiting = say(session.friendly.waiting)
        return " · ".join(filter(None, (state, waiting)))

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        if self.cards_hidden:
            yield Label(box, tr("Finding a deal…"), HEADING, "muted", "centre")
        elif self.won_at is not None:
            yield Panel(panel := box.centred(360, 120), "dialog", 18)
            rows, moves = Cutter(panel.inset(16)), self.game.moves
            yield Label(rows.top(56), tr("Well played!"), TITLE, "accent", "centre")
            yield Label(rows.rest, trn("{count} move", "{count} moves", moves), align="centre")

    def back(self) -> None:
        options = [
            Option("resume", tr("Carry on"), "play", lambda: None),
            Option("restart", tr("Restart the deal"), "restart", self.restart),
            *self.help_options(),
            Option("room", tr("Back to the room"), "back", self.go.home),
        ]
        OptionList(self.shell, tr("Menu"), options).open()
