"""A review's replay: two boards side by side, on one clock."""

from collections.abc import Callable, Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL, STRONG
from eightoff.client.ui.parts import transport
from eightoff.client.ui.parts.shown_board import ShownBoard
from eightoff.client.ui.parts.timeline import Pin, Scrubber
from eightoff.client.ui.parts.transport import Transport
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.review.analysis import Analysis
from eightoff.client.ui.screens.review.arrows import arrows_of
from eightoff.client.ui.screens.review.choosing import player_button
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Widget
from eightoff.client.ui.words.language import exact_time, say, tr, trn
from eightoff.client.ui.words.race_text import describe_verdict, dotted
from eightoff.shared.coaching.costly_moves import CostlyMove
from eightoff.shared.race.recording import moment_at

_SPEEDS = {speed: f"{speed}×" for speed in (1, 2, 4, 8, 16)}


class Replay:
    """Plays, steps and seeks through two players' games."""

    def __init__(
        self,
        shell: Shell,
        dealer: Dealer,
        analysis: Analysis,
        explain_move: Callable[[int, CostlyMove], object],
    ) -> None:
        """`explain_move` opens a player's costly move on the page for those."""
        self._shell, self._analysis, self._recording = shell, analysis, analysis.recording
        self._dealer, self._explain_move = dealer, explain_move
        self.players = self._recording.ranking[:2]  # on the left, and on the right
        self.time_ms, self.playing, self.speed = 0.0, False, 4
        self._boards = [ShownBoard(shell, numbered=True), ShownBoard(shell, numbered=True)]
        # Several actions can share a time, so stepping counts the left player's actions instead.
        self._step: int | None = 0
        self._glide = False
        self._updated_at = shell.now

    @property
    def animating(self) -> bool:
        return self.playing or any(board.animating for board in self._boards)

    @property
    def _transport(self) -> Transport:
        return Transport(self.playing, self._toggle, self._step_by)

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
        yield from self._transport.buttons(controls.left(transport.WIDTH))
        speeds = controls.right(250)
        time = exact_time(round(self.time_ms))
        yield Label(controls.left(72, 14), time, STRONG, align="right")
        lost = self._analysis.lost_spans(self.players[0])
        length_ms = self._recording.length_ms
        moments = self._analysis.moments(self.players[0])
        pins = tuple(
            Pin(moments[step].time_ms, step, costly.cost)
            for step, costly in self._analysis.costly_steps(self.players[0]).items()
        )
        yield Scrubber(
            controls.rest, "scrubber", length_ms, lost, self.seek, self.time_ms, pins, self._go_to
        )
        yield Choice(speeds, "speed", _SPEEDS, self.speed, partial(setattr, self, "speed"))

    def key(self, key: Key) -> bool:
        match key.name:
            case "left" | "right" if key.shift:
                self._to_costly_move(later=key.name == "right")
            case "home":
                self.seek(0, 0)
            case "end":
                self.seek(self._recording.length_ms)
            case _:
                return self._transport.key(key)
        return True

    def _side(self, box: Box, side: int) -> Iterator[Widget]:
        player, step = self.players[side], self.step_of(side)
        found = self._analysis.findings.get(player)
        _, position, _, standing = self._analysis.moments(player)[step]
        yield Panel(box)
        rows = Cutter(box.inset(10), GAP)
        header, footer = Cutter(rows.top(36), GAP), Cutter(rows.bottom(36), GAP)
        choose = partial(self._choose, side)
        yield player_button(
            header.left(210), f"side {side}", self._shell, self._recording, player, choose
        )
        figures = dotted(
            trn("{count} card up", "{count} cards up", standing.home),
            tr("move {count}", count=standing.moves),
        )
        yield Label(header.rest.inset(6, 0), figures, SMALL, "muted", "right")
        yield from self._boards[side].widgets(rows.rest)
        play, text = partial(self._dealer.position, position), tr("Play from here")
        yield Button(footer.right(144), f"from here {side}", text, play, enabled=not position.won)
        note = footer.rest.inset(6, 0)
        if costly := self._analysis.costly_steps(player).get(step):
            # The move may also come among cards that went up together.
            if position == costly.position and not self._boards[side].animating:
                yield from arrows_of(costly, ShownBoard.layout(position, rows.rest))
            why, text = partial(self._explain_move, player, costly), say(costly.heading)
            yield Button(
                Cutter(footer.rest).left(min(footer.rest.w, 300)), f"why {side}", text, why, "hint"
            )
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
        last = len(self._analysis.moments(self.players[0])) - 1
        self._go_to(min(max(self.step_of(0) + steps, 0), last))
        self._glide = True

    def _go_to(self, step: int) -> None:
        self.seek(self._analysis.moments(self.players[0])[step].time_ms, step)

    def _to_costly_move(self, *, later: bool) -> None:
        now, steps = self.step_of(0), self._analysis.costly_steps(self.players[0])
        if later:
            self._go_to(min((step for step in steps if step > now), default=now))
        else:
            self._go_to(max((step for step in steps if step < now), default=now))

    def _choose(self, side: int, player: int) -> None:
        old = self.players[side]
        self.players = [old if other == player else other for other in self.players]
        self.players[side] = player
        self.seek(self.time_ms)
