"""The live boards of a race, for someone who is not racing in it."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from eightoff.client.play.session import Session
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL, STRONG, TITLE, Tone
from eightoff.client.ui.parts.scoreboard import scoreboard
from eightoff.client.ui.parts.shown_board import ShownBoard
from eightoff.client.ui.parts.standings import RacerLine, connection_notice, live_lines, named
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.toolkit.forms import page_of
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Bar, Button, Hotspot, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_verdict, dotted, time_left
from eightoff.shared.text import format_time

_GRID = 6


class Watching(Screen):
    """A grid of boards, or one of them large."""

    first_focus = "back"

    def __init__(
        self, shell: Shell, go: Navigation, session: Session, players: Sequence[int] = ()
    ) -> None:
        """It begins with just `players`, if any of them are in the race."""
        super().__init__(shell)
        self._go, self._session = go, session
        self._boards: dict[int, ShownBoard] = {}
        # In an order that stays, so that no board jumps away from under the eye.
        everyone = live_lines(session, every_heat=True)
        others = [line for line in everyone if not line.is_me] or everyone
        others.sort(key=lambda e: (e.player not in players, e.standing.state != "racing"))
        self._players = [line.standing.player for line in others]
        self._first, self._at_once = 0, sum(e.player in players for e in others) or _GRID
        self._race = self._session.race_number

    @property
    def title(self) -> str:
        return tr("Watching")

    @property
    def animating(self) -> bool:
        return any(board.animating for board in self._boards.values())

    @property
    def shown(self) -> list[int]:
        return self._players[self._first : self._first + self._at_once]

    @property
    def followed(self) -> list[int]:
        """Those who have been picked out, if any."""
        return self.shown if self._zoomed else []

    def update(self) -> None:
        same_race = self._go.in_room and self._session.race_number == self._race
        if same_race and self._session.can_watch:
            self._session.watch(self.shown)
            known = {p: board for p, (board, _) in self._session.boards.items() if board}
            self._boards = {p: self._boards.get(p) or ShownBoard(self.shell) for p in known}
            for player, position in known.items():
                self._boards[player].follow(position)
        else:
            self._go.home()

    def leave(self) -> None:
        self._session.watch(())

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area.inset(-6), most=(area.w, area.h))
        yield from self._header(Cutter(page.top(CONTROL, 12), 12))
        shown = self.shown
        tiles = min(len(self._players), self._at_once)
        across = min(tiles, 2) if tiles <= 4 else 3
        down = ceil(tiles / across)
        height = (page.rest.h + GAP) / down - GAP
        boxes = [box for _ in range(down) for box in page.top(height, GAP).columns(across, GAP)]
        everyone = live_lines(self._session, every_heat=True)
        by_player = {line.player: line for line in everyone}
        for box, player in zip(boxes, shown, strict=False):
            yield from self._tile(box, by_player[player], clickable=tiles > 1)

    def _header(self, parts: Cutter) -> Iterator[Widget]:
        text = tr("All the boards") if self._zoomed else tr("Back")
        yield Button(parts.left(170), "back", text, self.back, "back")
        if len(self._players) > self._at_once:
            later, pages = parts.right(CONTROL, 0), parts.right(80, 0)
            earlier = parts.right(CONTROL)
            page, count = self._first // self._at_once + 1, ceil(len(self._players) / self._at_once)
            yield Button(earlier, "earlier", "", partial(self._turn, -1), "back")
            yield Label(pages, f"{page} / {count}", BODY, align="centre")
            yield Button(later, "later", "", partial(self._turn, 1), "next")
        yield Label(parts.left(110), format_time(self._session.clock_ms(self.shell.now)), TITLE)
        left, tone = time_left(self._session, self.shell.now)
        yield Label(parts.left(110), left, BODY, tone)
        if self._session.room and self._session.room.match:
            yield from scoreboard(parts.right(300).inset(0, -6), self._session)
        if self._session.status == "reconnecting":
            yield from connection_notice(self._session, parts.left(190).inset(0, 4))
        elif len(self.shown) > 1 and parts.rest.w > 300:
            yield Label(parts.rest, tr("Click a board to follow that player."), BODY, "muted")

    def _tile(self, box: Box, line: RacerLine, *, clickable: bool) -> Iterator[Widget]:
        standing = line.standing
        position, verdict = self._session.boards.get(standing.player, (None, "unknown"))
        yield Panel(box)
        if clickable:
            yield Hotspot(box, f"board {standing.player}", partial(self._zoom, standing.player))
        rows = Cutter(box.inset(8, 4), 4)
        header = Cutter(rows.top(38).inset(4, 0), 6)
        yield Bar(rows.top(8).inset(4, 0), line.share, line.ink)
        yield Label(header.left(24), str(line.place or ""), STRONG, "muted")
        state: tuple[str, Tone] = (
            (line.remark, "muted") if line.remark else describe_verdict(verdict)
        )
        if finish := line.finish():
            state = finish, "good"
        figures = Cutter(header.right(150))
        yield Label(figures.top(21), state[0], STRONG, state[1], "right")
        progress = dotted(line.cards_up, tr("move {count}", count=standing.moves))
        yield Label(figures.rest, progress, SMALL._replace(size=13.5), "muted", "right")
        yield from named(header.rest, line.name, line.icon, line.note, colour=line.colour)
        if position:
            yield from self._boards[standing.player].widgets(rows.rest)
        elif standing.player in self._session.boards:
            yield Label(rows.rest, tr("Has not started yet"), BODY, "muted", "centre")

    def key(self, key: Key) -> bool:
        if used := key.name in ("pageup", "pagedown") or (
            self._zoomed and key.name in ("left", "right")
        ):
            self._turn(-1 if key.name in ("pageup", "left") else 1)
        return used

    def back(self) -> None:
        if self._zoomed:
            self._first, self._at_once = self._first - self._first % _GRID, _GRID
        else:
            self._go.home()

    @property
    def _zoomed(self) -> bool:
        return self._at_once < min(_GRID, len(self._players))

    def _zoom(self, player: int) -> None:
        self._first, self._at_once = self._players.index(player), 1

    def _turn(self, pages: int) -> None:
        starts = range(0, len(self._players), self._at_once)
        self._first = starts[(starts.index(self._first) + pages) % len(starts)]
