"""A review's replay: two boards side by side, on one clock."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art import theme
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL, STRONG
from eightoff.client.ui.parts.board import Arrow
from eightoff.client.ui.parts.shown_board import ShownBoard
from eightoff.client.ui.parts.standings import icon_of
from eightoff.client.ui.parts.timeline import Scrubber
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.review.analysis import Analysis
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Widget
from eightoff.client.ui.words.language import exact_time, tr
from eightoff.client.ui.words.race_text import describe_verdict
from eightoff.shared.race.recording import moment_at

_SPEEDS = {speed: f"{speed}×" for speed in (1, 2, 4, 8, 16)}


class Replay:
    """Plays, steps and seeks through two players' games."""

    def __init__(self, shell: Shell, dealer: Dealer, analysis: Analysis) -> None:
        self._shell, self._analysis, self._recording = shell, analysis, analysis.recording
        self._dealer = dealer
        self.players = self._recording.ranking[:2]  # on the left, and on the right
        self.time_ms, self.playing, self.speed = 0.0, False, 4
        self._boards = [ShownBoard(shell), ShownBoard(shell)]
        # Several actions can share a time, so stepping counts the left player's actions instead.
        self._step: int | None = 0
        self._glide = False
        self._updated_at = shell.now

    @property
    def animating(self) -> bool:
        return self.playing or any(board.animating for board in self._boards)

    def follow(self, player: int) -> None:
        """On the left, with the best of the others in the same heat on the right."""
        if player != self.players[0]:
            attempts = self._recording.players
            others = [other for other in self._recording.ranking if other != player]
            others.sort(key=lambda other: attempts[other].heat != attempts[player].heat)
            self.players = [player, *others[:1]]
            self.seek(self.time_ms, None if self.time_ms else 0)
        self.playing = False

    def seek(self, time_ms: float, step: int | None = None) -> None:
        self.time_ms = min(time_ms, self._recording.length_ms)
        self._step, self.playing, self._glide = step, False, False

    def step_of(self, side: int) -> int:
        if side == 0 and self._step is not None:
            return self._step
        return moment_at(self._analysis.moments(self.players[side]), self.time_ms)

    def update(self) -> None:
        elapsed, self._updated_at = self._shell.now - self._updated_at, self._shell.now
        if self.playing and not self._shell.dialogs:
            length_ms = self._recording.length_ms
            self.time_ms = min(self.time_ms + 1000 * elapsed * self.speed, length_ms)
            self.playing = self.time_ms < length_ms
        for side, player in enumerate(self.players):
            position = self._analysis.moments(player)[self.step_of(side)].position
            self._boards[side].follow(position, glide=self._glide)

    def build(self, box: Box) -> Iterator[Widget]:
        rows = Cutter(box, 12)
        controls = Cutter(rows.bottom(CONTROL), GAP)
        for side, half in enumerate(rows.rest.columns(len(self.players), 12)):
            yield from self._side(half, side)
        icon = "pause" if self.playing else "play"
        yield Button(controls.left(CONTROL), "earlier", "", partial(self._step_by, -1), "back")
        yield Button(controls.left(64), "play", "", self._toggle, icon, "primary")
        yield Button(controls.left(CONTROL), "later", "", partial(self._step_by, 1), "next")
        speeds = controls.right(250)
        time = exact_time(round(self.time_ms))
        yield Label(controls.left(72, 14), time, STRONG, align="right")
        lost = self._analysis.lost_spans(self.players[0])
        length_ms = self._recording.length_ms
        yield Scrubber(controls.rest, "scrubber", length_ms, lost, self.seek, self.time_ms)
        yield Choice(speeds, "speed", _SPEEDS, self.speed, partial(setattr, self, "speed"))

    def key(self, key: Key) -> bool:
        match key.name:
            case "space":
                self._toggle()
            case "left" | "right":
                self._step_by(-1 if key.name == "left" else 1)
            case "home":
                self.seek(0, 0)
            case "end":
                self.seek(self._recording.length_ms)
            case _:
                return False
        return True

    def _side(self, box: Box, side: int) -> Iterator[Widget]:
        player, step = self.players[side], self.step_of(side)
        attempt, found = self._recording.players[player], self._analysis.findings.get(player)
        _, position, _, standing = self._analysis.moments(player)[step]
        yield Panel(box)
        rows = Cutter(box.inset(10), GAP)
        header, footer = Cutter(rows.top(36), GAP), Cutter(rows.bottom(36), GAP)
        icon = icon_of(attempt.bot, attempt.ghost) or "people"
        choose = partial(self._choose, side)
        yield Button(header.left(210), f"side {side}", attempt.name, choose, icon, shortcut=" ")
        figures = tr("{cards} up  ·  move {moves}", cards=standing.home, moves=standing.moves)
        yield Label(header.rest.inset(6, 0), figures, SMALL, "muted", "right")
        yield from self._boards[side].widgets(rows.rest)
        play, text = partial(self._dealer.position, position), tr("Play from here")
        yield Button(footer.right(144), f"from here {side}", text, play, enabled=not position.won)
        note = footer.rest.inset(6, 0)
        if found and found.fatal and found.fatal.step == step:
            layout = ShownBoard.layout(position, rows.rest)
            arrows = {found.fatal.move: theme.MISTAKE, found.fatal.instead: theme.TARGET}
            for move, colour in arrows.items():
                if position.allows(move):  # it may come later, among cards that went up together
                    yield Arrow.of(move, layout, colour)
            text = tr("Move {number}: red lost it, green saves it", number=found.fatal.number)
            yield Label(note, text, SMALL)
        elif position.won:
            yield Label(note, tr("Finished"), STRONG, "good")
        elif found:
            text, tone = describe_verdict(found.verdicts[step])
            yield Label(note, text, STRONG, tone)

    def _toggle(self) -> None:
        if not self.playing and self.time_ms >= self._recording.length_ms:
            self.time_ms = 0
        self.playing, self._step, self._glide = not self.playing, None, True
        self._updated_at = self._shell.now

    def _step_by(self, steps: int) -> None:
        moments = self._analysis.moments(self.players[0])
        step = min(max(self.step_of(0) + steps, 0), len(moments) - 1)
        self.seek(moments[step].time_ms, step)
        self._glide = True

    def _choose(self, side: int) -> None:
        def choose(player: int) -> None:
            old = self.players[side]
            self.players = [old if other == player else other for other in self.players]
            self.players[side] = player
            self.seek(self.time_ms)

        attempts = self._recording.players
        icons = [icon_of(attempt.bot, attempt.ghost) or "people" for attempt in attempts]
        options: list[Option] = [
            (f"player {p}", attempts[p].name, icons[p], partial(choose, p))
            for p in self._recording.ranking
        ]
        OptionList(self._shell, tr("Whose board?"), options).open()
