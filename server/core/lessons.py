"""Each player's lesson on their last game. It alone decides when one may be had."""

from eightoff.server.core.effects import PrepareLesson
from eightoff.server.core.outbox import Outbox
from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import LastGame, RoomState
from eightoff.shared.protocol.messages import AskLesson, GameLesson, Refused
from eightoff.shared.protocol.refusals import RefusedError


def lesson_on_offer(state: RoomState, seat: Seat) -> int | None:
    """The race whose lesson this player may have just now."""
    last = state.last_games.get(seat.player)
    return last.race if last and not _barred(state, seat, last.race) else None


def _barred(state: RoomState, seat: Seat, number: int) -> str:
    """The refusal's code. A lesson shows how to win its deal, so nobody may still have use for it.

    A tournament deals no cards twice: each turn, race-off and race that is run again has its own.
    """
    last = state.last_games.get(seat.player)
    on = state.running_race
    if state.keeps_waiting(seat):
        return "not_let_in"
    if on and seat.player in on.racers:
        return "lesson_too_soon"
    if last is None or last.race != number:
        return "no_lesson"
    if last.deal == state.chosen_deal or (on and last.deal == on.deal_number):
        return "lesson_withheld"
    return ""


class GameLessons:
    """Has a room's lessons worked out, and keeps them. The solver is asked only on request."""

    def __init__(self, state: RoomState, outbox: Outbox) -> None:
        self._state, self._outbox = state, outbox
        self._waiting: dict[int, int] = {}  # the race by the player, in the order of asking
        # One at a time, so that a full hall builds no queue in front of another room.
        self._job: PrepareLesson | None = None

    def keep_games(self, race: Race) -> None:
        """As the race ends, and before cards are sent up that the players did not move."""
        games = self._state.last_games
        for player, racer in race.racers.items():
            games[player] = LastGame(race.number, race.deal_number, racer.game)
        for player in [player for player in games if not self._state.seats.get(player)]:
            del games[player]

    def ask(self, seat: Seat, number: int) -> None:
        if reason := _barred(self._state, seat, number):
            raise RefusedError(reason)
        if lesson := self._state.last_games[seat.player].lesson:
            self._outbox.tell(seat, lesson)
        else:
            self._waiting[seat.player] = number
            self._begin_the_next()

    def prepared(self, job: PrepareLesson, lesson: GameLesson | None) -> None:
        if job is not self._job:  # it was asked for before the room was put away
            return
        self._job = None
        if (last := self._state.last_games.get(job.player)) and last.race == job.race:
            last.lesson = lesson
        if self._waiting.get(job.player) == job.race:
            self._answer(job.player, lesson)
        self._begin_the_next()

    def _begin_the_next(self) -> None:
        state = self._state
        while self._waiting and self._job is None:
            player, number = next(iter(self._waiting.items()))
            seat = state.seats.get(player)
            if seat and not _barred(state, seat, number):
                game = state.last_games[player].game
                self._job = PrepareLesson(state.code, number, player, game)
                self._outbox.add(self._job)
            else:
                self._answer(player, None)

    def _answer(self, player: int, lesson: GameLesson | None) -> None:
        """The right to it is checked anew, since the room has gone on while the player waited."""
        number, seat = self._waiting.pop(player), self._state.seats.get(player)
        if seat is None:
            return
        reason = _barred(self._state, seat, number)
        if lesson and not reason:
            self._outbox.tell(seat, lesson)
        else:
            self._outbox.tell(seat, Refused.of(RefusedError(reason or "lesson_failed"), AskLesson))
