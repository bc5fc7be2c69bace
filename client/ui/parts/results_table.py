"""The table of a race's results, and the sentence that sums them up."""

from collections.abc import Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, HEADING, SMALL, STRONG, Tone
from eightoff.client.ui.parts.standings import RacerLine, named
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Bar, Icon, Label, Panel, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.protocol.parts import MatchScore
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import decimals_to_tell_apart
from eightoff.shared.race.summing_up import outcome_for, placings_in

_ROW = 40


def outcome_in(recording: Recording) -> str:
    return say(outcome_for(recording.owner, placings_in(recording)))


def results_table(
    box: Box, everyone: list[RacerLine], scroll: Scroll, match: MatchScore | None = None
) -> Iterator[Widget]:
    yield Panel(box)
    rows, scored = Cutter(box.inset(12)), any(line.seat for line in everyone)
    score_heading = tr("Wins") if match else tr("Score")
    headings = (
        tr("Cards"),
        tr("Moves"),
        tr("Time"),
        score_heading if scored else "",
    )
    cells = _cells(header := rows.top(28), scored)
    if any(line.standing.state == "out_of_time" for line in everyone):
        note = tr("Cards that could go straight up are counted.")
        yield Label(
            Cutter(header.inset(10, 0)).left(cells[2].right - header.x), note, SMALL, "muted"
        )
    for cell, heading in zip(cells[3:7], headings, strict=True):
        yield caption(cell, heading, "right")
    window = yield from scroll.over(rows.rest, "standings", len(everyone), _ROW)
    decimals = decimals_to_tell_apart(line.standing for line in everyone)
    for index in window:
        yield from _row(rows.top(_ROW), everyone[index], decimals, scored, match)


def _cells(row: Box, scored: bool) -> tuple[Box, ...]:
    """Place, name, bar, cards, moves, time, score and ready mark."""
    parts = Cutter(row.inset(10, 0), 12)
    place = parts.left(44)
    widths = (24, 84, 112, 64, 64) if scored else (0, 0, 112, 64, 64)
    ready, score, time, moves, cards = (parts.right(width) for width in widths)
    bar = parts.right(parts.rest.w * 0.4)
    return place, parts.rest, bar, cards, moves, time, score, ready


def _row(
    box: Box, line: RacerLine, decimals: int, scored: bool, match: MatchScore | None
) -> Iterator[Widget]:
    place, name, bar, cards, moves, time, score, ready = _cells(box, scored)
    standing, seat = line.standing, line.seat
    tone: Tone = "accent" if line.is_me else "text"
    if line.is_me:
        yield Panel(box.inset(0, 1), "control", 8)
    yield Label(place, str(line.place or ""), HEADING, tone, "centre")
    yield from named(name, line.name, line.icon, line.note, tone, line.colour)
    yield Bar(bar.centred(bar.w, 10), line.share, line.ink)
    yield Label(cards, str(standing.home), align="right")
    yield Label(moves, str(standing.moves), align="right")
    if finish := line.finish(decimals):
        yield Label(time, finish, STRONG, align="right")
    else:
        yield Label(time, line.remark, BODY, "muted", "right")
    if seat:
        gained = f"  (+{line.points})" if line.points else ""
        figure = str(match.wins_of(seat.player)) if match else f"{seat.score}{gained}"
        yield Label(score, figure, align="right")
        if seat.ready and not seat.bot:
            yield Icon(ready, "check", "good")
    elif scored:
        yield Label(score, tr("Has left"), BODY, "muted", "right")
