"""A race's standings, as the screens show them."""

from collections.abc import Iterator
from typing import NamedTuple

from eightoff.client.play.session import Session
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import SMALL, STRONG, Style, Tone
from eightoff.client.ui.toolkit.widgets import Bar, Icon, Label, Panel, Widget
from eightoff.client.ui.words.language import exact_time, tr
from eightoff.client.ui.words.race_text import describe_handicap
from eightoff.shared.engine.cards import PACK
from eightoff.shared.protocol.parts import SeatView
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import Standing, places_in_heats

_ROW = 42
_NAME, _NOTE = Style(16.5, "Semibold"), Style(13.5)


class Entry(NamedTuple):
    """One racer's line in a list."""

    place: int
    name: str
    standing: Standing
    icon: str = ""
    is_me: bool = False
    note: str = ""  # such as a handicap
    points: int = 0
    seat: SeatView | None = None  # none once the player has left

    @property
    def state(self) -> str:
        """In a word, unless the player is simply racing or has finished."""
        if self.standing.state == "racing" and self.seat and self.seat.away:
            return tr("Away")
        return {"gave_up": tr("Gave up"), "out_of_time": tr("Unfinished")}.get(
            self.standing.state, ""
        )

    @property
    def tone(self) -> Tone:
        if self.standing.state == "finished":
            return "good"
        if self.state:
            return "muted"
        return "accent" if self.is_me else "text"


def entries(session: Session, *, every_heat: bool = False) -> list[Entry]:
    """Best first. The server's places once it has given them, and until then the same rule."""
    if session.room is None or session.race is None:
        return []
    racers = {racer.standing.player: racer for racer in session.race.racers}
    seats = {seat.player: seat for seat in session.room.seats}
    mine = racers.get(session.player or 0)
    shown = (
        (racer.heat, session.standings[player])
        for player, racer in racers.items()
        if every_heat or mine is None or racer.heat == mine.heat
    )
    found = []
    for player, place in places_in_heats(shown).items():
        racer, is_me = racers[player], player == session.player
        note = describe_handicap(racer.handicap, session.race.settings.rules)
        who = racer.place or place, racer.name, session.standings[player], icon_of(racer.bot)
        found.append(Entry(*who, is_me, note, racer.points, seats.get(player)))
    return found


def recorded_entries(recording: Recording) -> Iterator[Entry]:
    in_heats = any(attempt.heat for attempt in recording.players)
    for player in recording.ranking:
        one, is_me = recording.players[player], player == recording.owner
        note = describe_handicap(one.handicap, recording.rules) or tr("with help") * one.helped
        note = note or tr("heat {number}", number=one.heat + 1) * in_heats
        icon = icon_of(one.bot, one.ghost)
        yield Entry(one.place, one.name, one.standing(player), icon, is_me, note)


def icon_of(bot: bool, ghost: bool = False) -> str:
    return "bot" if bot else "ghost" * ghost


def named(box: Box, name: str, icon: str, note: str = "", tone: Tone = "text") -> Iterator[Widget]:
    """A name wherever players are listed: a bot's or a ghost's is marked, and a note goes below."""
    parts = Cutter(box, 6)
    if icon:
        yield Icon(parts.left(20), icon)
    lines = Cutter(parts.rest.centred(parts.rest.w, 37 if note else 24))
    yield Label(lines.top(24 - 3 * bool(note)), name, STRONG, tone)
    if note:
        yield Label(lines.rest, note, _NOTE, "muted")


def beside_the_board(box: Box, everyone: list[Entry]) -> Iterator[Widget]:
    """As many as fit: the leaders, and then the player with those nearest."""
    height = _ROW + 17 * any(entry.note for entry in everyone)
    room = int(box.h / height)
    mine = next((index for index, entry in enumerate(everyone) if entry.is_me), 0)
    shown = everyone[:room]
    if mine >= room:
        near = everyone[mine - 1 : mine + 2]
        shown = shown[: room - len(near)] + near
    rows = Cutter(box)
    for entry in shown:
        row, standing = Cutter(rows.top(height)), entry.standing
        parts = Cutter(row.top(23), 6)
        tone: Tone = "accent" if entry.is_me else "text"
        yield Label(parts.left(12 + 6 * len(str(len(everyone)))), str(entry.place), SMALL, "muted")
        if standing.state == "finished":
            time = exact_time(standing.time_ms)
            yield Label(parts.right(62), time, _NAME, "good", "right")
        elif entry.state:
            yield Label(parts.right(72), entry.state, SMALL, "bad", "right")
        else:
            yield Label(parts.right(22), str(standing.home), _NAME, tone, "right")
        if entry.icon:
            yield Icon(parts.left(16, 4), entry.icon, size=16)
        yield Label(parts.rest, entry.name, _NAME, tone)
        below = Cutter(row.top(16), 6)
        yield Label(
            below.right(56), tr("move {count}", count=standing.moves), _NOTE, "muted", "right"
        )
        yield Bar(below.rest.centred(below.rest.w, 6), standing.home / len(PACK), entry.tone)
        if entry.note:
            yield Label(row.top(14), entry.note, _NOTE, "muted")


def connection_notice(session: Session, box: Box) -> Iterator[Widget]:
    if session.status == "reconnecting":
        yield Panel(box, "dialog", box.h / 2)
        parts = Cutter(box.inset(12, 0), 6)
        yield Icon(parts.left(18), "warning", "bad", 17)
        yield Label(parts.rest, tr("Reconnecting…"), _NAME, "bad")
