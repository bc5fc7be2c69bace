"""A review's first page: the few moves that cost most, each with a better one."""

from collections.abc import Callable, Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.table.playback import Playback
from eightoff.client.ui.art import theme
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, HEADING, SMALL, STRONG, Tone
from eightoff.client.ui.parts import transport
from eightoff.client.ui.parts.board import Arrow
from eightoff.client.ui.parts.shown_board import ShownBoard
from eightoff.client.ui.parts.transport import Transport
from eightoff.client.ui.screens.review.analysis import Analysis
from eightoff.client.ui.screens.review.arrows import arrows_of, sample_arrow
from eightoff.client.ui.screens.review.choosing import player_button
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr, trn
from eightoff.client.ui.words.move_text import describe_move, describe_reason
from eightoff.shared.coaching.costly_moves import MOST_SHOWN, CostlyMove, Debrief
from eightoff.shared.engine.game import Game

_SIDE_WIDTH, _SAMPLE_WIDTH = 372, 18


class Costliest:
    """Shows one costly move at a time on the board, and plays the better line."""

    def __init__(
        self,
        shell: Shell,
        analysis: Analysis,
        choose: Callable[[int], object],
        try_out: Callable[[CostlyMove], object],
    ) -> None:
        """`choose` is told of another player whose moves are asked for."""
        self._shell, self._analysis, self._choose, self._try_out = shell, analysis, choose, try_out
        self.player = analysis.first_player
        self.shown: CostlyMove | None = None
        self.playback: Playback | None = None  # of the better line
        self._board = ShownBoard(shell, numbered=True)

    @property
    def animating(self) -> bool:
        return self.shown is not None and self._board.animating

    def follow(self, player: int) -> None:
        if player != self.player:
            self.player, self.shown, self.playback = player, None, None

    def show(self, costly: CostlyMove) -> None:
        self.shown, self.playback = costly, Playback(Game.begin(costly.position), costly.line)
        self._board.follow(costly.position, glide=False)

    def update(self) -> None:
        debrief = self._analysis.debriefs.get(self.player)
        if self.shown is None and debrief and debrief.worst:
            self.show(debrief.worst[0])
        if self.playback:
            if not self._shell.dialogs:
                self.playback.advance(self._shell.now)
            self._board.follow(self.playback.game.position)

    def key(self, key: Key) -> bool:
        return self.playback is not None and Transport.of(self.playback, self._shell.now).key(key)

    def build(self, box: Box) -> Iterator[Widget]:
        rows, debrief = Cutter(box, 12), self._analysis.debriefs.get(self.player)
        yield from self._summary(rows, debrief)
        if self.shown and self.playback:
            parts = Cutter(rows.rest, 12)
            yield from self._explanation(parts.right(_SIDE_WIDTH), self.shown)
            yield from self._line(parts.rest, self.shown, self.playback)
            return
        yield Panel(rows.rest)
        if debrief:
            flawless = debrief.accuracy is not None and None not in debrief.costs
            text = tr("No move was wasted.") if flawless else tr("There is no costly move to show.")
            yield Label(rows.rest, text, HEADING, "good" if flawless else "muted", "centre")

    def _summary(self, rows: Cutter, debrief: Debrief | None) -> Iterator[Widget]:
        recording, painter = self._analysis.recording, self._shell.painter
        lines: list[tuple[str, Tone]] = []
        if debrief and debrief.advice:
            lines.append((tr("Next time: {advice}", advice=debrief.advice), "accent"))
        if behind := self._analysis.why_behind(self.player):
            lines.append((behind, "text"))
        heights = [painter.height_of(text, BODY, rows.rest.w - 40) for text, _ in lines]
        box = rows.top(60 + sum(heights))
        yield Panel(box)
        inside = Cutter(box.inset(20, 10))
        header = Cutter(inside.top(36, 2), 16)
        if len(recording.players) > 1:
            yield player_button(
                header.right(200), "whose", self._shell, recording, self.player, self._choose
            )
        if debrief is None:
            yield Label(header.rest, tr("Thinking…"), HEADING, "muted")
        else:
            yield Paragraph(header.rest, say(debrief.summary), STRONG, middle=True)
        for (text, tone), height in zip(lines, heights, strict=True):
            yield Paragraph(inside.top(height), text, BODY, tone)

    def _offered(self) -> list[CostlyMove]:
        """The worst; but one that was picked in the replay takes the last place."""
        worst = list(self._analysis.debriefs[self.player].worst)
        if self.shown is None or self.shown in worst:
            return worst
        return [*worst[: MOST_SHOWN - 1], self.shown]

    def _explanation(self, box: Box, costly: CostlyMove) -> Iterator[Widget]:
        yield Panel(box)
        rows, offered = Cutter(box.inset(16, 14), GAP), {m.number: m for m in self._offered()}
        if len(offered) > 1:
            names = {number: tr("Move {number}", number=number) for number in offered}
            yield Choice(
                rows.top(CONTROL), "move", names, costly.number, lambda n: self.show(offered[n])
            )
        yield Label(rows.top(32), say(costly.heading), HEADING)
        button, text = rows.bottom(CONTROL), tr("Try the better move")
        played, better = say(costly.about_played), say(costly.about_better)
        width = rows.rest.w - _SAMPLE_WIDTH - 6
        heights = [self._shell.painter.height_of(said, BODY, width) for said in (played, better)]
        squeeze = min((rows.rest.h - 14) / sum(heights), 1)  # larger text is set as large as fits
        for said, height in zip((played, better), heights, strict=True):
            parts = Cutter(rows.top(height * squeeze, 14), 6)
            yield sample_arrow(parts.left(_SAMPLE_WIDTH), played=said is played)
            yield Paragraph(parts.rest, said)
        note = tr("A move's cost is how much longer it made your shortest way to win.")
        if (height := self._shell.painter.height_of(note, SMALL, rows.rest.w)) <= rows.rest.h:
            yield Paragraph(rows.bottom(height), note, SMALL, "muted")
        yield Button(button, "try", text, lambda: self._try_out(costly), "hint", "primary")

    def _line(self, box: Box, costly: CostlyMove, playback: Playback) -> Iterator[Widget]:
        yield Panel(box)
        rows = Cutter(box.inset(10), GAP)
        footer = Cutter(rows.bottom(CONTROL), 14)
        yield from self._board.widgets(rows.rest)
        if not self._board.animating:
            layout = ShownBoard.layout(playback.game.position, rows.rest)
            if not playback.done:
                yield from arrows_of(costly, layout)
            elif playback.next_move:
                yield Arrow.of(playback.next_move, layout, theme.TARGET)
        yield from Transport.of(playback, self._shell.now).buttons(footer.left(transport.WIDTH))
        yield Paragraph(footer.rest, _commentary(playback), SMALL, "muted", middle=True)


def _commentary(playback: Playback) -> str:
    count, move, reason = len(playback.line), playback.next_move, playback.reason
    if not playback.done:
        return trn(
            "Watch what follows: a win in {count} more move.",
            "Watch what follows: a win in {count} more moves.",
            count,
        )
    if move is None or reason is None:
        return trn("Won in {count} move.", "Won in {count} moves.", count)
    return tr("Then: {move}.", move=describe_move(move)) + f" {describe_reason(reason)}"
