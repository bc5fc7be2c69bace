"""A race's standings, as the screens show them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.client.play.conversation import Conversation
from eightoff.client.play.session import Session
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import Style, Tone
from eightoff.client.ui.toolkit.widgets import Block, Icon, Label, Name, Panel, Widget
from eightoff.client.ui.words.language import exact_time, say, tr, trn
from eightoff.client.ui.words.race_text import describe_handicap
from eightoff.shared.engine.cards import PACK
from eightoff.shared.protocol.messages import EndPreview
from eightoff.shared.protocol.parts import SeatView
from eightoff.shared.race.headway import DONE
from eightoff.shared.race.ranking import BARRED, STOPPED, Ranking
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import Standing

_NAME, _NOTE = Style(16.5, "Semibold"), Style(13.5)


class RacerLine(NamedTuple):
    """One racer's line in a list."""

    name: str
    standing: Standing
    place: int | None = None  # only one that would count
    remark: str = ""  # such as that the player has given up
    barred: bool = False  # so whatever they have done does not count
    icon: str = ""
    is_me: bool = False
    note: str = ""  # such as a handicap
    points: int = 0
    seat: SeatView | None = None  # none once the player has left
    colour: int = 0
    heat: int = 0
    headway: int | None = None  # while the race is on, and its end is not near

    @property
    def player(self) -> int:
        return self.standing.player

    @property
    def share(self) -> float:
        """How full its bar is."""
        return self.standing.home / len(PACK) if self.headway is None else self.headway / DONE

    @property
    def cards_up(self) -> str:
        return trn("{count} card up", "{count} cards up", self.standing.home)

    @property
    def figure(self) -> str:
        """What its bar shows."""
        return self.cards_up if self.headway is None else tr("{share}% done", share=self.headway)

    def finish(self, decimals: int = 1) -> str:
        """The time of one that counts."""
        counts = self.standing.state == "finished" and not self.barred
        return exact_time(self.standing.time_ms, decimals) if counts else ""

    @property
    def ink(self) -> Tone | int:
        return "muted" if self.barred or self.standing.state == "gave_up" else self.colour


def as_ranked(lines: Iterable[RacerLine], ranking: Ranking) -> list[RacerLine]:
    by_player = {line.player: line for line in lines}
    places, remarks = dict(ranking.places), dict(ranking.remarks)
    return [
        line._replace(
            place=places.get(player),
            remark=say(remarks.get(player)),
            barred=player in ranking.barred,
            headway=None if ranking.by_cards else line.headway,
        )
        for player in ranking.order
        if (line := by_player.get(player))
    ]


def live_lines(session: Session, *, every_heat: bool = False) -> list[RacerLine]:
    """As the server has ranked them; by default only those in the player's own heat."""
    own_heat = None if every_heat or session.racer is None else session.racer.heat
    lines = _lines_of(session, session.if_stopped)
    return as_ranked((one for one in lines if own_heat in (None, one.heat)), session.ranking)


def previewed_lines(session: Session, preview: EndPreview) -> list[RacerLine]:
    counted = {standing.player: standing for standing in preview.standings}
    return as_ranked(_lines_of(session, counted), preview.ranking)


def _lines_of(session: Session, counted: Mapping[int, Standing]) -> Iterator[RacerLine]:
    if session.race is None:
        return
    seats = {seat.player: seat for seat in session.seats}
    for racer in session.race.racers:
        player = racer.standing.player
        standing = session.standings[player]
        if player in counted:  # the cards that would go up, and no finish that has yet to happen
            standing = replace(standing, home=counted[player].home)
        yield RacerLine(
            racer.name,
            standing,
            icon=icon_of(racer.bot, racer.ghost),
            is_me=player == session.player,
            note=describe_handicap(racer.handicap, session.race.settings.rules),
            points=racer.points,
            seat=None if session.daily else seats.get(player),  # which has no score to show
            colour=racer.colour,
            heat=racer.heat,
            headway=session.headway[player],
        )


def recorded_lines(recording: Recording) -> Iterator[RacerLine]:
    in_heats = any(attempt.heat for attempt in recording.players)
    places = recording.places
    for player in recording.ranking:
        one = recording.players[player]
        note = describe_handicap(one.handicap, recording.rules)
        if one.helped and not note:
            note = tr("with help")
        if in_heats and not note:
            note = tr("heat {number}", number=one.heat + 1)
        yield RacerLine(
            one.name,
            one.standing(player),
            places.get(player),
            remark=say(BARRED[one.barred] if one.barred else STOPPED.get(one.state)),
            barred=one.barred is not None,
            icon=icon_of(one.bot, one.ghost),
            is_me=player == recording.owner,
            note=note,
            colour=recording.colour_of(player),
        )


def icon_of(bot: bool, ghost: bool = False) -> str:
    if bot:
        return "bot"
    return "ghost" if ghost else ""


def named(
    box: Box,
    name: str,
    icon: str,
    note: str = "",
    tone: Tone = "text",
    colour: Tone | int | None = None,
) -> Iterator[Widget]:
    """A name wherever players are listed: a bot's or a ghost's is marked, and a note goes below."""
    parts = Cutter(box, 6)
    if colour is not None:
        yield dot(parts.left(14, 8), colour)
    if icon:
        yield Icon(parts.left(20), icon)
    lines = Cutter(parts.rest.centred(parts.rest.w, 37 if note else 24))
    yield Name(lines.top(21 if note else 24), name, tone=tone)
    if note:
        yield Label(lines.rest, note, _NOTE, "muted")


def dot(box: Box, colour: Tone | int) -> Block:
    return Block(box.centred(14, 14), colour, 7)


def connection_notice(session: Conversation, box: Box) -> Iterator[Widget]:
    if session.status == "reconnecting":
        yield Panel(box, "dialog", box.h / 2)
        parts = Cutter(box.inset(12, 0), 6)
        yield Icon(parts.left(18), "warning", "bad", 17)
        yield Label(parts.rest, tr("Reconnecting…"), _NAME, "bad")
