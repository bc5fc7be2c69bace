"""A race's standings, as the screens show them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from eightoff.client.play.session import Session
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import Style, Tone
from eightoff.client.ui.toolkit.widgets import Block, Icon, Label, Name, Panel, Widget
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.race_text import describe_handicap
from eightoff.shared.engine.cards import PACK
from eightoff.shared.protocol.parts import RacerView, SeatView
from eightoff.shared.race.headway import DONE
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import LAST_MINUTE_MS, Standing, places_in_heats, shared_places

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
    colour: int = 0
    heat: int = 0
    headway: int | None = None  # while the race is on, and its end is not near
    counted: int | None = None  # in its last minute: the cards that would count

    @property
    def player(self) -> int:
        return self.standing.player

    @property
    def state(self) -> str:
        """In a word, unless the player is simply racing or has finished."""
        if self.standing.state == "racing" and self.seat and self.seat.away:
            return tr("Away")
        return {"gave_up": tr("Gave up"), "out_of_time": tr("Unfinished")}.get(
            self.standing.state, ""
        )

    @property
    def share(self) -> float:
        """How full its bar is."""
        if self.headway is not None:
            return self.headway / DONE
        return (self.counted or self.standing.home) / len(PACK)

    @property
    def figure(self) -> str:
        if self.headway is not None:
            return tr("{share}%", share=self.headway)
        return trn("{count} up", "{count} up", self.counted or self.standing.home)

    @property
    def ink(self) -> Tone | int:
        return "muted" if self.standing.state == "gave_up" else self.colour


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
        found.append(
            Entry(
                racer.place or place, racer.name, session.standings[player], icon_of(racer.bot),
                is_me, note, racer.points, seats.get(player), colour_of(racer), racer.heat,
            )
        )  # fmt: skip
    return found


def live_entries(session: Session, now: float, *, every_heat: bool = False) -> list[Entry]:
    """By headway; but near the deadline, and once it is over, in the order that counts."""
    everyone, left_ms = entries(session, every_heat=every_heat), session.left_ms(now)
    if session.room is None or session.room.phase not in ("countdown", "racing"):
        return everyone
    if left_ms is None or left_ms > LAST_MINUTE_MS:
        return by_headway(e._replace(headway=session.headway_of(e.player)) for e in everyone)
    counted = {e.player: session.if_stopped.get(e.player, e.standing) for e in everyone}
    ranked = places_in_heats((entry.heat, counted[entry.player]) for entry in everyone)
    by_player = {entry.player: entry for entry in everyone}
    return [by_player[p]._replace(place=n, counted=counted[p].home) for p, n in ranked.items()]


def by_headway(everyone: Iterable[Entry]) -> list[Entry]:
    heats: dict[int, dict[int, Entry]] = {}
    for entry in sorted(everyone, key=lambda entry: (entry.heat, entry.player)):
        heats.setdefault(entry.heat, {})[entry.player] = entry

    def lag(entry: Entry) -> tuple[int, int, int]:
        own = entry.standing
        return -(entry.headway or 0), -own.home, own.time_ms * (own.state == "finished")

    return [
        heat[player]._replace(place=place)
        for heat in heats.values()
        for player, place in shared_places({p: lag(entry) for p, entry in heat.items()}).items()
    ]


def closest_fight(everyone: list[Entry]) -> list[Entry]:
    """The two who are nearest each other, of those still racing; people before bots."""
    racing = [entry for entry in everyone if entry.standing.state == "racing"]
    pairs = [[one, other] for one, other in pairwise(racing) if one.heat == other.heat]

    def dullness(pair: list[Entry]) -> tuple[bool, float]:
        return all(entry.icon for entry in pair), pair[0].share - pair[1].share

    return min(pairs, key=dullness, default=racing[:1])


def colour_of(who: SeatView | RacerView) -> int:
    """An older server hands out none."""
    player = who.player if isinstance(who, SeatView) else who.standing.player
    return player - 1 if who.colour is None else who.colour


def recorded_entries(recording: Recording) -> Iterator[Entry]:
    in_heats = any(attempt.heat for attempt in recording.players)
    for player in recording.ranking:
        one, is_me = recording.players[player], player == recording.owner
        note = describe_handicap(one.handicap, recording.rules) or tr("with help") * one.helped
        note = note or tr("heat {number}", number=one.heat + 1) * in_heats
        icon = icon_of(one.bot, one.ghost)
        standing, colour = one.standing(player), recording.colour_of(player)
        yield Entry(one.place, one.name, standing, icon, is_me, note, colour=colour)


def icon_of(bot: bool, ghost: bool = False) -> str:
    return "bot" if bot else "ghost" * ghost


def named(
    box: Box, name: str, icon: str, note: str = "", tone: Tone = "text", colour: int | None = None
) -> Iterator[Widget]:
    """A name wherever players are listed: a bot's or a ghost's is marked, and a note goes below."""
    parts = Cutter(box, 6)
    if colour is not None:
        yield dot(parts.left(14, 8), colour)
    if icon:
        yield Icon(parts.left(20), icon)
    lines = Cutter(parts.rest.centred(parts.rest.w, 37 if note else 24))
    yield Name(lines.top(24 - 3 * bool(note)), name, tone=tone)
    if note:
        yield Label(lines.rest, note, _NOTE, "muted")


def dot(box: Box, colour: int) -> Block:
    return Block(box.centred(14, 14), colour, 7)


def connection_notice(session: Session, box: Box) -> Iterator[Widget]:
    if session.status == "reconnecting":
        yield Panel(box, "dialog", box.h / 2)
        parts = Cutter(box.inset(12, 0), 6)
        yield Icon(parts.left(18), "warning", "bad", 17)
        yield Label(parts.rest, tr("Reconnecting…"), _NAME, "bad")
