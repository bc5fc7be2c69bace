"""One race: an authoritative game for each player, and the clock that ends it."""

from dataclasses import dataclass, field
from math import inf

from msgspec.structs import replace

from eightoff.shared.deals import deal
from eightoff.shared.errors import EightOffError
from eightoff.shared.game import Command, Game, parse_action
from eightoff.shared.protocol import GIVE_UP, Settings
from eightoff.shared.refusals import RefusedError
from eightoff.shared.standings import RacerState, Standing, places

MOST_ROUND_TRIP_MS = 250
# After a restart, clients have this long to bring the moves that were made during the outage.
BACKLOG_MS = 30_000


@dataclass(slots=True)
class Racer:
    name: str
    bot: bool
    game: Game
    standing: Standing
    heat: int
    seq: int = 0  # of the last action that was dealt with, accepted or not
    actions: int = 0
    last_ms: int = 0
    # When each count of cards was first up, so that an undo and a redo cost no place.
    reached_ms: list[int] = field(default_factory=lambda: [0])

    @property
    def racing(self) -> bool:
        return self.standing.state == "racing"


class Race:
    """Knows players, not connections. Times are in ms from the start signal."""

    def __init__(self, number: int, deal_number: int, settings: Settings, starts_at: float) -> None:
        self.number = number
        self.deal_number = deal_number
        self.settings = settings
        self.starts_at = starts_at
        self.ends_at_ms = settings.time_limit * 1000 or None
        self.outages: list[tuple[int, int]] = []  # when the server was down
        self.racers: dict[int, Racer] = {}
        self.changed: set[int] = set()  # whose standing the room has yet to be told
        self._in_grace = False
        self._opening = Game.begin(deal(deal_number, settings.rules))

    def enter(self, player: int, name: str, bot: bool, heat: int = 0) -> None:
        self.racers[player] = Racer(name, bot, self._opening, Standing(player), heat)

    def clock_ms(self, now: float) -> int:
        return round((now - self.starts_at) * 1000)

    @property
    def deadline(self) -> float | None:
        return None if self.ends_at_ms is None else self.starts_at + self.ends_at_ms / 1000

    @property
    def over(self) -> bool:
        return not any(racer.racing for racer in self.racers.values())

    def time_of(self, player: int, now: float, round_trip: float, claimed_ms: int | None) -> int:
        """When an action that arrives now is taken to have been made."""
        arrival = self.clock_ms(now)
        time_ms = arrival - min(round(round_trip * 1000), MOST_ROUND_TRIP_MS)
        if claimed_ms is not None:
            # The server could not see for itself. One outage may follow on another's heels.
            reach = arrival
            for down, up in reversed(self.outages):
                if reach - up > BACKLOG_MS or claimed_ms > up:
                    break
                time_ms, reach = max(claimed_ms, down), down
        return max(time_ms, self.racers[player].last_ms)

    def note_outage(self, down_ms: int, up_ms: int) -> None:
        down_ms = max([down_ms, *(racer.last_ms for racer in self.racers.values())])
        up_ms = max(up_ms, down_ms)
        self.outages.append((down_ms, up_ms))
        if self.ends_at_ms is not None:
            self.ends_at_ms += up_ms - down_ms

    def act(self, player: int, text: str, time_ms: int, most_actions: float = inf) -> None:
        """Check an action and apply it, or raise `RefusedError`."""
        racer = self.racers[player]
        if not racer.racing:
            raise RefusedError("race_over")
        if text == GIVE_UP:
            self.stop(player, "gave_up")
            return
        if racer.actions >= most_actions:
            raise RefusedError("too_many_moves", limit=most_actions)
        try:
            action = parse_action(text)
            game = racer.game.act(action)
        except EightOffError as error:
            raise RefusedError("illegal_move", problem=error) from None
        if isinstance(action, Command) and not self.settings.undo:
            raise RefusedError("undo_not_allowed")

        racer.game = game
        racer.actions += 1
        racer.last_ms = time_ms
        position = game.position
        home = position.home
        racer.reached_ms += [time_ms] * (home + 1 - len(racer.reached_ms))
        state: RacerState = "finished" if position.won else "racing"
        racer.standing = Standing(player, home, game.moves, racer.reached_ms[home], state)
        self.changed.add(player)
        if state == "finished" and not self._in_grace and self._every_heat_has_a_finish():
            self._in_grace = True
            # Nobody could hear of a finish during an outage, so the grace begins after it.
            heard_ms = max([time_ms, *(up for _, up in self.outages)])
            grace_ends = heard_ms + self.settings.grace * 1000
            if self.ends_at_ms is None or grace_ends < self.ends_at_ms:
                self.ends_at_ms = grace_ends

    def _every_heat_has_a_finish(self) -> bool:
        """Or is over. A quick heat must not cut a slow one short."""
        racers = self.racers.values()
        finished = {racer.heat for racer in racers if racer.standing.state == "finished"}
        return all(racer.heat in finished for racer in racers if racer.racing)

    def stop(self, player: int, state: RacerState) -> None:
        racer = self.racers.get(player)
        if racer and racer.racing:
            racer.standing = replace(racer.standing, state=state)
            self.changed.add(player)

    def places(self) -> dict[int, int]:
        """Each in the racer's own heat."""
        heats: dict[int, list[Standing]] = {}
        for racer in self.racers.values():
            heats.setdefault(racer.heat, []).append(racer.standing)
        return {player: place for heat in heats.values() for player, place in places(heat).items()}

    def points(self) -> dict[int, int]:
        """One for each rival beaten: with two players, the score is the races won."""
        by_player = self.places()
        beaten = {
            place: sum(other > place for other in by_player.values())
            for place in set(by_player.values())
        }
        return {player: beaten[place] for player, place in by_player.items()}
