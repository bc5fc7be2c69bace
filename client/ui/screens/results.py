"""The standings of a race: live for someone who is not racing, and then final."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from eightoff.client.geometry import Box, Cutter
from eightoff.client.language import decimal, ordinal, tr
from eightoff.client.ui.forms import caption, describe_variant
from eightoff.client.ui.screens.room import RoomScreen, connection_notice
from eightoff.client.ui.standings import Entry, entries
from eightoff.client.ui.theme import BODY, GAP, HEADING, PAD, STRONG, TITLE, Tone
from eightoff.client.ui.widgets import Bar, Button, Icon, Label, Panel, Scroll, Scroller, Widget
from eightoff.shared.cards import PACK
from eightoff.shared.protocol import RaceView, Rematch, Start
from eightoff.shared.standings import decimals_to_tell_apart, format_time

if TYPE_CHECKING:
    from eightoff.client.ui.app import App
    from eightoff.client.ui.visit import Visit

_ROW = 38


def _cells(row: Box) -> tuple[Box, ...]:
    """Place, name, bar, cards, moves, time, score and ready mark."""
    parts = Cutter(row.inset(10, 0), 12)
    place = parts.left(44)
    ready, score, time, moves, cards = (parts.right(w) for w in (24, 84, 112, 64, 64))
    bar = parts.right(parts.rest.w * 0.45)
    return place, parts.rest, bar, cards, moves, time, score, ready


class Results(RoomScreen):
    first_focus = "rematch"

    def __init__(self, app: "App", visit: "Visit") -> None:
        super().__init__(app, visit)
        self._scroll = Scroll()

    @property
    def race(self) -> RaceView:
        assert self.room.race is not None
        return self.room.race

    @property
    def final(self) -> bool:
        return self.room.phase not in ("countdown", "racing")

    @property
    def title(self) -> str:
        everyone = entries(self.session)
        mine = next((entry for entry in everyone if entry.is_me), None)
        winners = [entry for entry in everyone if entry.place == 1]
        if not self.final:
            if mine is None:
                return tr("A race is on. You play in the next one.")
            if mine.standing.state == "finished":
                return tr("You finished {place}", place=ordinal(mine.place))
            return tr("The others are still racing")
        if len(winners) != 1:
            return tr("A tie for first place")
        if mine is None:
            return tr("{name} won", name=winners[0].name)
        if len(everyone) == 1 and mine.standing.state != "finished":
            return tr("The race is over")
        if mine.place == 1:
            return tr("You won!")
        return tr("{name} won. You came {place}.", name=winners[0].name, place=ordinal(mine.place))

    def build(self, area: Box) -> Iterator[Widget]:
        page = self.page(area)
        yield from self._header(page.top(84))
        footer, chat = page.bottom(48), page.bottom(150)
        yield from self._table(page.rest)
        yield from self.chat(chat)
        yield from self._footer(footer)

    def _header(self, box: Box) -> Iterator[Widget]:
        parts, race = Cutter(box.inset(6, 2), PAD), self.race
        if not self.final:
            clock, now_ms = Cutter(parts.right(200)), self.session.clock_ms(self.app.now)
            yield Label(clock.top(50), format_time(now_ms), TITLE, align="right")
            if race.ends_at_ms is not None:
                left = tr("{time} left", time=format_time(race.ends_at_ms - now_ms + 999))
                yield Label(clock.rest, left, BODY, "muted", "right")
        yield Label(parts.top(50, 0), self.title, TITLE)
        facts = (
            tr("Race {number}", number=race.number),
            tr("Deal {number}", number=race.deal) if race.deal else "",
            describe_variant(race.settings.rules),
        )
        yield Label(parts.rest, "  ·  ".join(filter(None, facts)), BODY, "muted")

    def _table(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        rows, everyone = Cutter(box.inset(12)), entries(self.session)
        headings = (tr("Cards"), tr("Moves"), tr("Time"), tr("Score"))
        for cell, heading in zip(_cells(rows.top(28))[3:7], headings, strict=True):
            yield caption(cell, heading, "right")
        window = self._scroll.window(len(everyone), int(rows.rest.h / _ROW))
        yield Scroller(rows.rest, "standings", self._scroll, window, len(everyone))
        decimals = decimals_to_tell_apart(entry.standing for entry in everyone)
        for index in window:
            yield from self._row(rows.top(_ROW), everyone[index], decimals)

    def _row(self, box: Box, entry: Entry, decimals: int) -> Iterator[Widget]:
        place, name, bar, cards, moves, time, score, ready = _cells(box)
        standing, seat = entry.standing, entry.seat
        finished = standing.state == "finished"
        tone: Tone = "accent" if entry.is_me else "text"
        if entry.is_me:
            yield Panel(box.inset(0, 1), "control", 8)
        yield Label(place, str(entry.place), HEADING, tone, "centre")
        if entry.bot:
            parts = Cutter(name, GAP)
            yield Icon(parts.left(20), "bot")
            name = parts.rest
        yield Label(name, entry.name, STRONG, tone)
        yield Bar(bar.centred(bar.w, 8), standing.home / len(PACK), entry.tone)
        yield Label(cards, str(standing.home), align="right")
        yield Label(moves, str(standing.moves), align="right")
        if finished:
            yield Label(
                time, decimal(format_time(standing.time_ms, decimals)), STRONG, align="right"
            )
        else:
            yield Label(time, entry.state, BODY, "muted", "right")
        if seat:
            gained = f"(+{entry.points})  " if entry.points else ""
            yield Label(score, f"{gained}{seat.score}", align="right")
            if seat.ready and not seat.bot:
                yield Icon(ready, "check", "good")

    def _footer(self, box: Box) -> Iterator[Widget]:
        parts, seat, ask = Cutter(box, 12), self.session.seat, self.visit.ask
        yield self.leave_button(parts.left(130))
        second, main = parts.left(170), parts.right(210)
        if self.final:
            yield Button(second, "lobby", tr("Lobby"), self._to_lobby, "settings")
        elif self.session.is_host:
            yield Button(second, "end", tr("End the race"), self.end_race, "flag")
        asking = [s.name for s in self.room.seats if s.ready and not s.bot]
        waiting = [s.name for s in self.room.seats if not s.ready and not s.away]
        status = ""
        if not (seat and seat.ready):
            raced = self.session.player in self.session.standings
            text = tr("Rematch") if raced else tr("I am ready")
            rematch = partial(ask, Rematch(self.race.number))
            yield Button(main, "rematch", text, rematch, "restart", "primary")
            status = tr("Ready for more: {names}", names=", ".join(asking)) if asking else ""
        else:
            status = tr("Waiting for {names}", names=", ".join(waiting)) if waiting else ""
            if self.session.is_host and self.room.phase == "results":
                yield Button(main, "start", tr("Start now"), partial(ask, Start()), "play")
            else:
                yield Button(main, "asked", tr("Ready"), self.back, "check", enabled=False)
        yield Label(parts.rest, status, BODY, "muted", "right")
        yield from connection_notice(self.visit, parts.left(190).inset(0, 7))

    def _to_lobby(self) -> None:
        self.visit.lobby_after = self.race.number
