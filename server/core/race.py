"""One race: an authoritative game for each player, and the clock that ends it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from math import inf

from msgspec.structs import replace

from eightoff.server.core.action_log import ActionLog
from eightoff.server.core.outages import Outages
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command, Game, format_action, parse_action
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats.racefiles import ACTION_OVERHEAD, room_for_actions
from eightoff.shared.protocol.messages import GIVE_UP
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.racer import Racer
from eightoff.shared.race.recording import Recording, attempt_of, recording_of
from eightoff.shared.race.standings import RacerState, Standing, places_in_heats

MOST_ROUND_TRIP_MS = 250


@dataclass(slots=True, kw_only=True)
class SeatedRacer(Racer):
    """A racer, with what the room knows of the player."""

    name: str
    bot: bool
    heat: int
    handicap: Handicap
    seq: int = 0  # of the last action that was dealt with, accepted or not
    lines: bytearray = field(default_factory=bytearray)  # its actions, as text


class Race:
    """Knows players, not connections. Times are in ms from the start signal."""

    def __init__(self, number: int, deal_number: int, settings: Settings, starts_at: float) -> None:
        self.number = number
        self.deal_number = deal_number
        self.settings = settings
        self.starts_at = starts_at
        self.ends_at_ms = settings.time_limit * 1000 or None
        self.outages = Outages()
        self.racers: dict[int, SeatedRacer] = {}
        self.waiting: set[int] = set()  # who has yet to be dealt the cards
        self.changed: set[int] = set()  # whose standing the room has yet to be told
        self._in_grace = False
        self._opening = Game.begin(deal(deal_number, settings.rules))

    def enter(
        self, player: int, name: str, bot: bool, heat: int = 0, handicap: Handicap = NO_HANDICAP
    ) -> None:
        start = handicap.opening(self._opening.start)
        game = self._opening if start is self._opening.start else Game.begin(start)
        self.racers[player] = SeatedRacer(
            game, Standing(player), name=name, bot=bot, heat=heat, handicap=handicap
        )
        self.waiting.add(player)

    def scratch(self, player: int) -> None:
        """A player who has made no move leaves without a trace."""
        self.racers.pop(player, None)
        self.waiting.discard(player)
        self.changed.discard(player)

    def start_of(self, player: int) -> float:
        return self.starts_at + self.racers[player].handicap.delay

    def start_those_due(self, now: float) -> list[int]:
        """And those who have stopped, from whom there is nothing left to keep."""
        due = [p for p in self.waiting if now >= self.start_of(p) or not self.racers[p].racing]
        self.waiting.difference_update(due)
        return due

    def clock_ms(self, now: float) -> int:
        return round((now - self.starts_at) * 1000)

    @property
    def deadline(self) -> float:
        return inf if self.ends_at_ms is None else self.starts_at + self.ends_at_ms / 1000

    @property
    def over(self) -> bool:
        return not any(racer.racing for racer in self.racers.values())

    def time_of(self, player: int, now: float, round_trip: float, claimed_ms: int | None) -> int:
        """When an action that arrives now is taken to have been made."""
        arrival = self.clock_ms(now)
        time_ms = arrival - min(round(round_trip * 1000), MOST_ROUND_TRIP_MS)
        if claimed_ms is not None and self.outages.spans:
            believed = self.outages.believed(player, claimed_ms, arrival)
            time_ms = time_ms if believed is None else believed
        racer = self.racers[player]
        return max(time_ms, racer.last_ms, 1000 * racer.handicap.delay)

    def note_outage(self, down_ms: int, up_ms: int) -> None:
        down_ms = max([down_ms, *(racer.last_ms for racer in self.racers.values())])
        up_ms = max(up_ms, down_ms)
        self.outages.add(down_ms, up_ms)
        if self.ends_at_ms is not None:
            self.ends_at_ms += up_ms - down_ms

    def act(self, player: int, text: str, time_ms: int, most_actions: float = inf) -> None:
        """Check an action and apply it, or raise `RefusedError`."""
        racer = self.racers[player]
        if not racer.racing:
            raise RefusedError("race_over")
        if text == GIVE_UP:
            self.stop(player, "gave_up", time_ms)
            return
        if len(racer.actions) >= most_actions:
            raise RefusedError("too_many_moves", limit=most_actions)
        in_file = len(racer.lines) + len(text) + ACTION_OVERHEAD * (len(racer.actions) + 1)
        if most_actions < inf and in_file > room_for_actions(len(self.racers)):
            raise RefusedError("too_many_moves", limit=len(racer.actions))
        try:
            action = parse_action(text)
            if not self.settings.undo and isinstance(action, Command):
                raise RefusedError("undo_not_allowed")
            racer.act(action, time_ms)
        except RefusedError:
            raise
        except EightOffError as error:
            raise RefusedError("illegal_move", problem=error) from None
        racer.lines += format_action(action).encode() + b"\n"
        self.changed.add(player)
        if not (racer.racing or self._in_grace) and self._every_heat_has_a_finish():
            self._in_grace = True
            # The grace begins once all could hear of the finish, and all have their cards.
            starts = (1000 * other.handicap.delay for other in self.racers.values() if other.racing)
            heard_ms = max([time_ms, *starts, *(up for _, up in self.outages.spans)])
            grace_ends = heard_ms + self.settings.grace * 1000
            if self.ends_at_ms is None or grace_ends < self.ends_at_ms:
                self.ends_at_ms = grace_ends

    def _every_heat_has_a_finish(self) -> bool:
        """Or is over. A quick heat must not cut a slow one short."""
        racers = self.racers.values()
        finished = {racer.heat for racer in racers if racer.standing.state == "finished"}
        return all(racer.heat in finished for racer in racers if racer.racing)

    def stop(self, player: int, state: RacerState, gave_up_ms: int | None = None) -> None:
        racer = self.racers.get(player)
        if racer and racer.racing:
            racer.stop(state, gave_up_ms)
            self.changed.add(player)

    def places(self) -> dict[int, int]:
        """Each in the racer's own heat."""
        return places_in_heats((racer.heat, racer.standing) for racer in self.racers.values())

    @property
    def action_count(self) -> int:
        return sum(len(racer.actions) for racer in self.racers.values())

    def outline(self, title: str) -> Recording:
        """The race as its file has it, but for the actions, which are in `logs`."""
        attempts = [
            attempt_of(
                Racer(r.game, r.standing, gave_up_ms=r.gave_up_ms),
                r.name, bot=r.bot, handicap=r.handicap, heat=r.heat,
            )
            for r in self.racers.values()
        ]  # fmt: skip
        recording = recording_of(self._opening.start, self.deal_number, attempts)
        return replace(recording, title=title, race=self.number, undo=self.settings.undo)

    def logs(self) -> list[ActionLog]:
        return [ActionLog(r.times_ms.tobytes(), bytes(r.lines)) for r in self.racers.values()]

    def points(self) -> dict[int, int]:
        """One for each rival beaten: with two players, the score is the races won."""
        by_player = self.places()
        ordered = sorted(by_player.values())
        return {p: len(ordered) - bisect_right(ordered, place) for p, place in by_player.items()}
