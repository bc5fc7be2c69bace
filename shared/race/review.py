"""Where a race was won and lost: its course, and the solver's word on each player's game."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import accumulate, groupby, pairwise
from typing import Literal, NamedTuple

from eightoff.shared.coaching.alternatives import living_line
from eightoff.shared.coaching.costly_moves import Debrief, debrief_of, fatal_index
from eightoff.shared.engine.moves import Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.race.headway import HeadwayMeter
from eightoff.shared.race.recording import Attempt, Moment, Recording, racer_after
from eightoff.shared.race.story import MOST_LINES, Lead, Story, Track, leads_of, story_of
from eightoff.shared.solver.hindsight import Hindsight
from eightoff.shared.solver.solving import (
    WAITING_BUDGET,
    Shortest,
    Verdict,
    search_for_par,
)

_THINKS = 3


class Course(NamedTuple):
    """How a race went, over time."""

    # For each player, times and how far the game had come by then, until that player's race ended.
    progress: tuple[tuple[tuple[int, int], ...], ...]
    leads: tuple[Lead, ...]  # the first is who took the lead; the rest are its changes


class Mistake(NamedTuple):
    """A move from a position that could be won to one that could not."""

    number: int  # from 1, among the moves that stood at the time
    move: Move
    instead: Move  # one that keeps the game alive
    step: int  # how many of the player's actions came before it


class DeadEnd(NamedTuple):
    """One that the player undid out of."""

    step: int  # how many actions came before the one that led in
    entered_ms: int
    left_ms: int


class Think(NamedTuple):
    """A pause before a move."""

    step: int  # how many actions came before it
    length_ms: int
    move: int  # the number that the next move would get


class Findings(NamedTuple):
    """The solver's word on one player's game."""

    verdicts: tuple[Verdict, ...]  # at the start, and after each action
    fatal: Mistake | None  # none if the game ended alive, never was, or cannot be decided
    dead_ends: tuple[DeadEnd, ...]
    thinks: tuple[Think, ...]  # the longest first

    @property
    def dead_end_ms(self) -> int:
        return sum(dead_end.left_ms - dead_end.entered_ms for dead_end in self.dead_ends)


def course_of(recording: Recording, by: Literal["cards", "headway"] = "cards") -> Course:
    """By cards up, as the results go; or by headway, which tells better who was ahead."""
    opening, length_ms = recording.opening, recording.length_ms
    games = [attempt.moments(opening) for attempt in recording.players]
    if by == "headway":
        tracks, start = [_track(moments) for moments in games], 0
        leads = leads_of(tracks)
    else:
        tracks, start = [_cards_up(moments) for moments in games], opening.home
        leads = _leads_by_cards(games)
    progress = []
    for attempt, track in zip(recording.players, tracks, strict=True):
        points = [(0, start)]
        for point in zip(*track, strict=True):
            if point[1] != points[-1][1]:
                points.append(point)
        end_ms = attempt.last_ms if attempt.state in ("finished", "gave_up") else length_ms
        last_ms, reached = points[-1]
        if end_ms > last_ms:
            points.append((end_ms, reached))
        progress.append(tuple(points))
    return Course(tuple(progress), leads)


def story_in(recording: Recording) -> Story | None:
    opening, players = recording.opening, recording.players
    best = recording.ranking[:MOST_LINES]
    return story_of({player: _track(players[player].moments(opening)) for player in best})


def _track(moments: Sequence[Moment]) -> Track:
    start, *later = moments
    meter = HeadwayMeter(start.position)
    return Track([m.time_ms for m in later], [meter.read(m.position) for m in later])


def _cards_up(moments: Sequence[Moment]) -> Track:
    return Track([m.time_ms for m in moments[1:]], [m.standing.home for m in moments[1:]])


def _leads_by_cards(games: Sequence[Sequence[Moment]]) -> tuple[Lead, ...]:
    changes = [
        (moment.time_ms, player, (moment.standing.home, -moment.standing.time_ms))
        for player, moments in enumerate(games)
        for before, moment in pairwise(moments)
        if moment.standing.home != before.standing.home
    ]
    changes.sort(key=lambda change: change[0])
    scores = [(moments[0].standing.home, 0) for moments in games]
    leads: list[Lead] = []
    for time_ms, together in groupby(changes, key=lambda change: change[0]):
        for _, player, score in together:
            scores[player] = score
        # By the rule of the standings, and a tie leaves the lead where it was.
        best = max(scores)
        if len(scores) > 1 and (not leads or scores[leads[-1].player] < best):
            leads.append(Lead(time_ms, scores.index(best)))
    return tuple(leads)


def findings_of(attempt: Attempt, opening: Position) -> Findings:
    """`opening` is the recording's; the attempt's handicap is applied here."""
    moments = attempt.moments(opening)
    times = [moment.time_ms for moment in moments]
    hindsight = Hindsight(WAITING_BUDGET)
    verdicts: list[Verdict] = []
    for stretch in _stretches(moments):
        verdicts += hindsight.verdicts(stretch)
    thinks = (
        Think(step, after - before, moments[step].standing.moves + 1)
        for step, (before, after) in enumerate(pairwise(times))
        if after > before
    )
    return Findings(
        tuple(verdicts),
        _fatal(attempt, opening, moments, hindsight) if verdicts[-1] == "lost" else None,
        tuple(_dead_ends(verdicts, times)),
        tuple(nlargest(_THINKS, thinks, key=lambda think: think.length_ms)),
    )


def line_of(attempt: Attempt, opening: Position) -> tuple[Position, list[Move]]:
    """The player's start, with any handicap, and the moves that stand at the end."""
    game = racer_after(attempt.handicap.opening(opening), attempt.actions).game
    return game.start, game.line


def debrief_for(attempt: Attempt, opening: Position) -> Debrief:
    """`opening` is the recording's; the attempt's handicap is applied here."""
    return debrief_of(*line_of(attempt, opening))


def steps_of_moves(moments: Sequence[Moment]) -> list[int]:
    """For each move that stands at the end, how many actions came before it was last made."""
    steps: list[int] = []
    for step, moment in enumerate(moments[1:]):
        del steps[moment.standing.moves :]
        steps += [step] * (moment.standing.moves - len(steps))
    return steps


def best_wins_of(recording: Recording) -> list[Shortest]:
    """For each player, the shortest win that the solver finds with that player's cells."""
    opening = recording.opening
    starts = [attempt.handicap.opening(opening) for attempt in recording.players]
    best = {start: search_for_par(start) for start in set(starts)}
    return [best[start] for start in starts]


def pars_of(recording: Recording) -> list[int | None]:
    """For each player, the par with that player's cells, or `None` where none is proved."""
    return [best.par for best in best_wins_of(recording)]


def _stretches(moments: Sequence[Moment]) -> Iterator[list[Position]]:
    """The positions, cut at each step back, so that each stretch is a line of play."""
    stretch = [moments[0].position]
    for before, moment in pairwise(moments):
        if moment.depth < before.depth:
            yield stretch
            stretch = []
        stretch.append(moment.position)
    yield stretch


def _fatal(
    attempt: Attempt, opening: Position, moments: Sequence[Moment], hindsight: Hindsight
) -> Mistake | None:
    start, moves = line_of(attempt, opening)
    positions = list(accumulate(moves, Position.play, initial=start))
    if (index := fatal_index(positions, hindsight)) is None:
        return None
    instead = living_line(positions[index], moves[index])[0]
    return Mistake(index + 1, moves[index], instead, steps_of_moves(moments)[index])


def _dead_ends(verdicts: Sequence[Verdict], times: Sequence[int]) -> Iterator[DeadEnd]:
    entered = None
    for index, (before, verdict) in enumerate(pairwise(verdicts), start=1):
        if verdict == "lost" != before:
            entered = index
        elif verdict != "lost" and entered is not None:
            yield DeadEnd(entered - 1, times[entered], times[index])
            entered = None
