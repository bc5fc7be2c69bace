"""A recording's review, as it arrives piece by piece from the solver's process."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeVar

from eightoff.client.play.results import Par
from eightoff.client.ui.screens.progress.pars import Pars
from eightoff.client.ui.system.background import Background, SingleJob
from eightoff.client.ui.words.language import say
from eightoff.client.ui.words.race_text import name_of
from eightoff.shared.coaching.costly_moves import CostlyMove, Debrief
from eightoff.shared.engine.rules import Position
from eightoff.shared.race.deficit import Deficit, deficit_of, deficit_phrase, winner_against
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.review import (
    Course,
    Findings,
    course_of,
    debrief_for,
    findings_of,
    steps_of_moves,
)

T = TypeVar("T")


class Analysis:
    """Holds what has been found so far, and asks for the rest."""

    def __init__(self, solver: Background, pars: Pars, recording: Recording) -> None:
        self.recording = recording
        self.opening = recording.opening
        self.course: Course | None = None
        self.findings: dict[int, Findings] = {}
        self.debriefs: dict[int, Debrief] = {}
        self.deficits: dict[int, Deficit | None] = {}
        self.first_player = recording.ranking[0] if recording.owner is None else recording.owner
        self._costly_steps: dict[int, dict[int, CostlyMove]] = {}
        self._pars = pars
        self.moments = cache(lambda player: recording.players[player].moments(recording.opening))
        self._job = SingleJob(solver)

    def lost_spans(self, player: int) -> tuple[tuple[int, int], ...]:
        """From when to when the player's game could not be won."""
        found, moments = self.findings.get(player), self.moments(player)
        spans = [(end.entered_ms, end.left_ms) for end in found.dead_ends] if found else []
        if found and found.fatal and self.course:
            end_ms = self.course.progress[player][-1][0]
            spans.append((moments[found.fatal.step + 1].time_ms, end_ms))
        return tuple(spans)

    def costly_steps(self, player: int) -> dict[int, CostlyMove]:
        """Each costly move, by how many of the player's actions came before it."""
        return self._costly_steps.get(player, {})

    def why_behind(self, player: int) -> str:
        if (deficit := self.deficits.get(player)) is None:
            return ""
        return say(deficit_phrase(deficit, name_of(self.recording.players[deficit.winner])))

    def par(self, player: int) -> Par | None:
        return self._pars.of(self._start_of(player), self.recording.deal)

    def _start_of(self, player: int) -> Position:
        return self.recording.players[player].handicap.opening(self.opening)

    def work_on(self, players: Sequence[int], *, chart_first: bool) -> None:
        """One piece at a time, so that the next is always for what is on the screen then."""
        first, attempts = players[0], self.recording.players
        self._pars.want(self._start_of(first), self.recording.deal)
        if self._job.busy:
            return
        winner = winner_against(self.recording, first)
        compared = [first] if winner is None else [first, winner]
        unpriced = [player for player in players if player not in self.debriefs]
        unjudged = [player for player in (*players, *compared) if player not in self.findings]
        if chart_first and self.course is None:
            self._ask(
                partial(course_of, self.recording, "headway"), partial(setattr, self, "course")
            )
        elif unjudged:  # which is far quicker than pricing
            work = partial(findings_of, attempts[unjudged[0]], self.opening)
            self._ask(work, partial(self.findings.__setitem__, unjudged[0]))
        elif first not in self.deficits:
            known = {player: self.findings[player] for player in compared}
            comparing = partial(deficit_of, self.recording, first, known)
            self._ask(comparing, partial(self.deficits.__setitem__, first))
        elif unpriced:
            pricing = partial(debrief_for, attempts[unpriced[0]], self.opening)
            self._ask(pricing, partial(self._take_debrief, unpriced[0]))

    def adopt(self, earlier: "Analysis", player: int) -> bool:
        """Its debrief of a player, if that is ready and the player's game is still the same."""
        actions = (one.recording.players[player].actions for one in (self, earlier))
        if is_same := player in earlier.debriefs and len(set(actions)) == 1:
            self._take_debrief(player, earlier.debriefs[player])
        return is_same

    def _take_debrief(self, player: int, debrief: Debrief) -> None:
        self.debriefs[player], steps = debrief, steps_of_moves(self.moments(player))
        self._costly_steps[player] = {steps[move.number - 1]: move for move in debrief.costly}

    def _ask(self, work: Callable[[], T], take: Callable[[T], object]) -> None:
        self._job.submit(work, take, failed=lambda: take(work()))  # a review cannot do without
