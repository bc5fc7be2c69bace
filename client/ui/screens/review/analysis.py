"""A recording's review, as it arrives piece by piece from the solver's process."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache, partial
from typing import TypeVar

from eightoff.client.play.results import Par
from eightoff.client.ui.screens.progress.pars import Pars
from eightoff.client.ui.system.background import Background
from eightoff.shared.coaching.reasons import Reason
from eightoff.shared.engine.rules import Position
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.review import Course, Findings, course_of, findings_of, reason_instead

T = TypeVar("T")


class Analysis:
    """Holds what has been found so far, and asks for the rest."""

    def __init__(self, solver: Background, pars: Pars, recording: Recording) -> None:
        self.recording = recording
        self.opening = recording.opening
        self.course: Course | None = None
        self.findings: dict[int, Findings] = {}
        self.reasons: dict[int, Reason] = {}  # for the move that would have saved a game
        self._solver, self._pars = solver, pars
        self.moments = cache(lambda player: recording.players[player].moments(recording.opening))
        self._asking = False

    def lost_spans(self, player: int) -> tuple[tuple[int, int], ...]:
        """From when to when the player's game could not be won."""
        found, moments = self.findings.get(player), self.moments(player)
        spans = [(end.entered_ms, end.left_ms) for end in found.dead_ends] if found else []
        if found and found.fatal and self.course:
            end_ms = self.course.progress[player][-1][0]
            spans.append((moments[found.fatal.step + 1].time_ms, end_ms))
        return tuple(spans)

    def par(self, player: int) -> Par | None:
        return self._pars.of(self._start_of(player), self.recording.deal)

    def _start_of(self, player: int) -> Position:
        return self.recording.players[player].handicap.opening(self.opening)

    def work_on(self, players: Sequence[int]) -> None:
        """One piece at a time, so that the next is always for what is on the screen then."""
        self._pars.want(self._start_of(players[0]), self.recording.deal)
        player = next((player for player in players if player not in self.findings), None)
        if self._asking:
            return
        if self.course is None:
            self._ask(
                partial(course_of, self.recording, "headway"), partial(setattr, self, "course")
            )
        elif player is not None:
            work = partial(findings_of, self.recording.players[player], self.opening)
            self._ask(work, partial(self.findings.__setitem__, player))
        elif (first := players[0]) not in self.reasons and (fatal := self.findings[first].fatal):
            reason = partial(reason_instead, self.recording.players[first], self.opening, fatal)
            self._ask(reason, partial(self.reasons.__setitem__, first))

    def _ask(self, work: Callable[[], T], take: Callable[[T], object]) -> None:
        def answered(answer: Future[T]) -> None:
            self._asking = False
            take(work() if answer.exception() else answer.result())  # the worker may have died

        self._asking = True
        self._solver.submit(work, then=answered)
