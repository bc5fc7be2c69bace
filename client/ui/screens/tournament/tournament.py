"""A tournament, for anyone who is not at the table: what is next, the standings and the heats."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, PAD, SMALL, STRONG, TITLE, Tone
from eightoff.client.ui.parts.standings import (
    Entry,
    colour_of,
    connection_notice,
    icon_of,
    live_entries,
    named,
)
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.room import RoomScreen
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.tournament.entrants import AddEntrants
from eightoff.client.ui.screens.tournament.latecomers import enter
from eightoff.client.ui.screens.tournament.organiser import Organiser
from eightoff.client.ui.toolkit.forms import caption, page_of
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Bar, Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words import tournament_text as words
from eightoff.client.ui.words.language import current_language, exact_time, explain, tr
from eightoff.client.ui.words.race_text import dotted, time_left
from eightoff.shared.engine.cards import PACK
from eightoff.shared.protocol.messages import Direct
from eightoff.shared.race.standings import decimals_to_tell_apart, format_time
from eightoff.shared.tournament.formats.format import Cell, Column
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Result, Row, Tournament

_ROW, _STANDING_ROW = 32, 36


class TournamentScreen(RoomScreen):
    """Takes the place of the lobby and the results in a tournament."""

    def __init__(self, shell: Shell, go: Navigation, visit: Visit) -> None:
        super().__init__(shell, go, visit)
        self._organiser = Organiser(shell, visit)
        players = [row.player for row in self.tournament.standings]
        own = players.index(self.session.player) if self.session.player in players else 0
        self._standings, self._heats = Scroll(own - 5), Scroll()  # so that one's own line shows
        self._columns: list[Column] = []
        self._columns_of: Tournament | None = None

    def update(self) -> None:
        if (tournament := self.tournament) is not self._columns_of:
            self._columns_of = tournament
            self._columns = format_of(tournament.plan).columns(tournament)

    @property
    def tournament(self) -> Tournament:
        return self._organiser.tournament

    @property
    def title(self) -> str:
        return f"{words.headline(self.tournament)} · {self.visit.invites[0]}"

    def build(self, area: Box) -> Iterator[Widget]:
        page = page_of(area)
        yield from self._header(page.top(116))
        if announcement := self.tournament.announcement:
            lines = min(
                len(self.shell.painter.wrap(announcement, STRONG, page.rest.w - 2 * PAD)), 3
            )
            banner = page.top(lines * STRONG.line + 16)
            yield Panel(banner, "control")
            yield Paragraph(banner.inset(PAD, 8), announcement, STRONG, "accent")
        if self.session.is_host and self.tournament.next:
            yield from self._latecomers(page)
        footer = page.bottom(48)
        left, right = page.rest.columns(2, 12)
        yield from self._list_standings(left)
        yield from self._list_heats(right)
        yield from self._footer(footer)

    def _latecomers(self, page: Cutter) -> Iterator[Widget]:
        asking = [seat.name for seat in self.room.seats if seat.asks_to_enter]
        if not asking:
            return
        banner = page.top(52)
        parts, let_in = (
            Cutter(banner.inset(PAD, 7), GAP),
            partial(enter, self.shell, self.visit, asking[:1]),
        )
        yield Panel(banner, "control")
        yield Button(parts.right(230), "latecomer", tr("See the new draw"), let_in, "people")
        text = tr("{name} has come late, and asks to enter.", name=asking[0])
        yield Label(parts.rest, text + f"  +{len(asking) - 1}" * (len(asking) > 1), STRONG)

    def _header(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        tournament, parts = self.tournament, Cutter(box.inset(8), 12)
        yield from self.link_and_qr_code(parts, 300)
        parts.left(0)
        yield Label(parts.top(20, 0), tournament.plan.title or tr("Tournament"), SMALL, "muted")
        yield Label(parts.top(44, 0), words.headline(tournament), TITLE)
        prospects = words.own_prospects(tournament, self.session.player)
        if (seat := self.session.seat) and seat.asks_to_enter and tournament.next:
            prospects = [tr("You watch, unless the organiser lets you in")]
        yield Label(parts.rest, dotted(*prospects, self._when()))

    def _when(self) -> str:
        session, now, status = self.session, self.shell.now, self.tournament.status
        if status == "running":
            return time_left(session, now)[0] if self.room.phase != "dealing" else ""
        if session.next_round_at is not None:
            return tr(
                "Starts in {time}", time=format_time(1000 * ceil(session.next_round_at - now))
            )
        if status == "break" and self.tournament.plan.break_seconds:
            return tr("Waiting a moment for those on their way back")
        return {
            "check_in": tr("The organiser starts it"),
            "break": tr("The organiser starts it"),
            "paused": tr("Paused"),
            "too_few": tr("Paused: fewer than two players"),
        }.get(status, "")

    def _list_standings(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        tournament, rows = self.tournament, Cutter(box.inset(14))
        standings, seats = tournament.standings, {seat.player: seat for seat in self.room.seats}
        here = sum(row.player in seats and not seats[row.player].away for row in standings)
        header = rows.top(28).inset(6, 0)
        heading = tr("Final standings") if tournament.status == "finished" else tr("Standings")
        yield caption(header, heading if tournament.played else tr("Entrants"))
        yield caption(
            header, tr("{here} of {count} here", here=here, count=len(standings)), "right"
        )
        if not standings:
            yield Label(rows.rest, tr("Nobody has entered yet."), tone="muted", align="centre")
        window = yield from self._standings.over(
            rows.rest, "standings", len(standings), _STANDING_ROW
        )
        for index in window:
            row = standings[index]
            seat = seats.get(row.player)
            presence = tr("Not here") if seat is None or seat.expected else tr("Away") * seat.away
            line = rows.top(_STANDING_ROW)
            cells = [(column.role, column.cells[index]) for column in self._columns]
            yield from self._standing(line._replace(w=line.w - 10), row, cells, presence)

    def _standing(
        self, box: Box, row: Row, cells: Sequence[tuple[str, Cell]], presence: str
    ) -> Iterator[Widget]:
        if self.session.is_host:
            options = partial(self._organiser.entrant_menu, row)
            yield Button(
                Cutter(box).right(_ROW), f"entrant {row.player}", "", options, "menu", "quiet"
            )
            box = box._replace(w=box.w - _ROW)
        parts = Cutter(box.inset(6, 0), GAP)
        tone: Tone = "accent" if row.player == self.session.player else "text"
        yield Label(parts.left(34), str(row.place or ""), STRONG, tone, "right")
        scores = []
        for role, cell in cells:
            figure = cell.text(current_language())
            if figure and role == "total":
                yield Label(parts.right(50), figure, STRONG, tone, "right")
            elif figure and role == "points":
                scores.append(f"({figure})" if cell.struck else figure)
        over = self.tournament.status == "finished" and row.state in ("in", "out")
        note = "" if over else explain(row.remark) or presence
        recent = "… " * (len(scores) > 4) + " + ".join(scores[-4:])
        yield Label(parts.right(130), recent or note, SMALL, "muted", "right")
        yield from named(
            parts.rest,
            row.name,
            self._icon(row.player),
            recent and note,
            tone,
            self._colour(row.player),
        )

    def _list_heats(self, box: Box) -> Iterator[Widget]:
        """The race that is on; or else the next one's heats, and the last one's results."""
        yield Panel(box)
        tournament, rows = self.tournament, Cutter(box.inset(14))
        kind = format_of(tournament.plan)
        live = {e.player: e for e in live_entries(self.session, self.shell.now, every_heat=True)}
        running = tournament.status == "running" and self.room.phase != "dealing"
        if running:
            yield self.watch_button(rows.bottom(36, 6))
            if self.session.can_play_on:
                yield self.play_on_button(rows.bottom(36, 6))
        elif tournament.played:
            yield self.review_button(rows.bottom(36, 6), tournament.played[-1].race or 0)
        shown = [tournament.next] if tournament.next else []
        if not running:
            shown = [*(shown if kind.eliminates else []), *tournament.played[-1:]]
        lines: list[str | Result] = []
        raced: list[Result] = []  # or should have
        for one in shown:
            for number, heat in enumerate(one.heats, start=1):
                suffix = ", " + tr("heat {number}", number=number) if len(one.heats) > 1 else ""
                if running:
                    heat = tuple(
                        Result(r.player, e.place, e.standing) if (e := live.get(r.player)) else r
                        for r in heat
                    )
                raced += heat if running or one.race else ()
                lines += [words.round_name(tournament, one) + suffix]
                lines += sorted(heat, key=lambda result: result.place or len(PACK) ** 2)
            lines += [tr("Byes"), *map(Result, one.byes)] if one.byes else []
        if not lines:
            yield Paragraph(rows.rest.inset(20, 60), explain(kind.summary), BODY, "muted", "centre")
        window = yield from self._heats.over(rows.rest, "heats", len(lines), _ROW)
        names = tournament.names
        decimals = decimals_to_tell_apart(
            r.standing for r in lines if isinstance(r, Result) and r.standing
        )
        for line in (lines[index] for index in window):
            row = rows.top(_ROW).inset(14, 0)
            if isinstance(line, str):
                yield caption(row, line)
            else:
                played, entry = (
                    any(line is r for r in raced),
                    live.get(line.player) if running else None,
                )
                yield from self._result(
                    row, line, names.get(line.player, ""), decimals, played, entry
                )

    def _result(
        self, box: Box, result: Result, name: str, decimals: int, played: bool, live: Entry | None
    ) -> Iterator[Widget]:
        parts, standing = Cutter(box, GAP), result.standing
        tone: Tone = "good" if result.advanced else "text"
        tone = "accent" if result.player == self.session.player else tone
        place = str(result.place or "") + "*" * result.corrected
        yield Label(parts.left(34), place, STRONG, tone, "right")
        if standing:
            finished = standing.state == "finished"
            figure = exact_time(standing.time_ms, decimals) if finished else str(standing.home)
            if live and standing.state == "racing":
                figure = live.figure
            elif standing.state == "gave_up":
                figure = tr("Gave up")
            yield Label(parts.right(76), figure, BODY, align="right")
            bar = parts.right(120).centred(120, 7)
            yield Bar(
                bar, live.share if live else standing.home / len(PACK), self._colour(result.player)
            )
        elif played and result.place is None:
            yield Label(parts.right(120), tr("No-show"), BODY, "muted", "right")
        yield from named(parts.rest, name, self._icon(result.player), tone=tone)

    def _colour(self, player: int) -> int:
        return next((colour_of(s) for s in self.room.seats if s.player == player), player - 1)

    def _icon(self, player: int) -> str:
        return icon_of(any(seat.bot for seat in self.room.seats if seat.player == player))

    def _footer(self, box: Box) -> Iterator[Widget]:
        parts, organiser, ask = Cutter(box, 10), self._organiser, self.visit.ask
        tournament = self.tournament
        yield self.leave_button(parts.left(116))
        if not self.session.is_host:
            yield from connection_notice(self.session, parts.left(190).inset(0, 7))
            return
        yield Button(parts.left(150), "organise", tr("Organise"), organiser.menu, "settings")
        add, box, on = AddEntrants(self.shell, self.visit).open, parts.left(190), tournament.next
        yield Button(box, "entrants", tr("Add entrants"), add, "people", enabled=bool(on))
        main, second = parts.right(200), parts.right(150)
        yield from connection_notice(self.session, parts.rest.inset(0, 7))
        if tournament.status == "running":
            if self.session.can_extend:
                extend = partial(ask, Direct("extend"))
                yield Button(second, "extend", tr("2 min more"), extend, "plus")
            racing = self.room.phase == "racing"
            yield Button(main, "end", tr("End the race"), self.end_race, "flag", enabled=racing)
        elif tournament.status == "finished":
            yield Button(main, "export", tr("Export"), organiser.export, "folder", "primary")
        else:
            if tournament.status == "paused":
                yield Button(
                    second, "pause", tr("Carry on"), partial(ask, Direct("resume")), "play"
                )
            elif tournament.played:
                yield Button(second, "pause", tr("Pause"), partial(ask, Direct("pause")), "pause")
            yield Button(
                main, "start", tr("Start the round"), organiser.start_round, "play", "primary"
            )

    def back(self) -> None:
        if self.session.is_host:
            text = tr(
                "The tournament is kept. Rejoin in the menu brings you back, also another day."
            )
        elif self.session.player in self.tournament.names:
            text = tr("Your results are kept. Join again under the same name to play on.")
        else:
            self.go.menu()
            return
        self.ask_to_leave(text)
