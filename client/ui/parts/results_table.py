"""The table of a race's results, and the sentence that sums them up."""

from collections.abc import Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, HEADING, SMALL, STRONG, Tone
from eightoff.client.ui.parts.standings import Entry, named
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Bar, Icon, Label, Panel, Widget
from eightoff.client.ui.words.language import exact_time, ordinal, tr
from eightoff.shared.engine.cards import PACK
from eightoff.shared.protocol.parts import MatchScore
from eightoff.shared.race.standings import decimals_to_tell_apart

_ROW = 40


def outcome(everyone: list[Entry]) -> str:
    mine = next((entry for entry in everyone if entry.is_me), None)
    winners = [entry for entry in everyone if entry.place == 1]
    best = max((entry.standing.home for entry in winners), default=0)
    if not best or (len(everyone) == 1 and best < len(PACK)):
        return tr("The race is over")
    if len(winners) > 1:
        return tr("A tie for first place")
    if mine and mine.place == 1:
        return tr("You won!")
    name = winners[0].name
    name = tr("{name} (ghost)", name=name) if winners[0].icon == "ghost" else name
    if mine is None:
        return tr("{name} won", name=name)
    return tr("{name} won. You came {place}.", name=name, place=ordinal(mine.place))


def results_table(
    box: Box, everyone: list[Entry], scroll: Scroll, match: MatchScore | None = None
) -> Iterator[Widget]:
    yield Panel(box)
    rows, scored = Cutter(box.inset(12)), any(entry.seat for entry in everyone)
    headings = (
        tr("Cards"),
        tr("Moves"),
        tr("Time"),
        (tr("Wins") if match else tr("Score")) * scored,
    )
    cells = _cells(header := rows.top(28), scored)
    if any(entry.standing.state == "out_of_time" for entry in everyone):
        note = tr("Cards that could go straight up are counted.")
        yield Label(
            Cutter(header.inset(10, 0)).left(cells[2].right - header.x), note, SMALL, "muted"
        )
    for cell, heading in zip(cells[3:7], headings, strict=True):
        yield caption(cell, heading, "right")
    window = yield from scroll.over(rows.rest, "standings", len(everyone), _ROW)
    decimals = decimals_to_tell_apart(entry.standing for entry in everyone)
    for index in window:
        yield from _row(rows.top(_ROW), everyone[index], decimals, scored, match)


def _cells(row: Box, scored: bool) -> tuple[Box, ...]:
    """Place, name, bar, cards, moves, time, score and ready mark."""
    parts = Cutter(row.inset(10, 0), 12)
    place = parts.left(44)
    widths = (24 * scored, 84 * scored, 112, 64, 64)
    ready, score, time, moves, cards = (parts.right(width) for width in widths)
    bar = parts.right(parts.rest.w * 0.4)
    return place, parts.rest, bar, cards, moves, time, score, ready


def _row(
    box: Box, entry: Entry, decimals: int, scored: bool, match: MatchScore | None
) -> Iterator[Widget]:
    place, name, bar, cards, moves, time, score, ready = _cells(box, scored)
    standing, seat = entry.standing, entry.seat
    tone: Tone = "accent" if entry.is_me else "text"
    if entry.is_me:
        yield Panel(box.inset(0, 1), "control", 8)
    yield Label(place, str(entry.place), HEADING, tone, "centre")
    yield from named(name, entry.name, entry.icon, entry.note, tone, entry.colour)
    yield Bar(bar.centred(bar.w, 10), entry.share, entry.ink)
    yield Label(cards, str(entry.counted or standing.home), align="right")
    yield Label(moves, str(standing.moves), align="right")
    if standing.state == "finished":
        yield Label(time, exact_time(standing.time_ms, decimals), STRONG, align="right")
    else:
        yield Label(time, entry.state, BODY, "muted", "right")
    if seat:
        gained = f"  (+{entry.points})" if entry.points else ""
        figure = str(match.wins_of(seat.player)) if match else f"{seat.score}{gained}"
        yield Label(score, figure, align="right")
        if seat.ready and not seat.bot:
            yield Icon(ready, "check", "good")
    elif scored:
        yield Label(score, tr("Has left"), BODY, "muted", "right")
