"""A race, or a game played alone, with every action and its time."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from eightoff.shared.engine.boards import format_board, parse_board
from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.engine.game import format_action, parse_action
from eightoff.shared.engine.rules import Position, Rules
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.racer import Racer
from eightoff.shared.race.standings import Barred, Count, RacerState, Standing, places_in_heats

MAX_PLAYERS, MAX_LINE = 1024, 200
TimedAction = tuple[Count, str]  # in ms from the start signal, and in the wire's notation
_Line = Annotated[str, Meta(max_length=MAX_LINE)]


class Moment(NamedTuple):
    """One player's game at a point in time."""

    time_ms: int
    position: Position
    depth: int  # the plays that stand
    standing: Standing


class Attempt(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What one player did, and what came of it."""

    name: _Line
    bot: bool = False
    ghost: bool = False  # taken from an earlier recording
    helped: bool = False  # by the solver
    handicap: Handicap = NO_HANDICAP
    heat: Count = 0
    colour: Count | None = None  # as in its room
    place: Count  # as it was raced; `Recording.places` has those that count
    barred: Barred | None = None
    state: RacerState
    home: Count
    moves: Count
    time_ms: Count  # when that many cards were first up; so for a finisher, the finish
    gave_up_ms: Count | None = None  # where that is known
    actions: tuple[TimedAction, ...]

    @property
    def last_ms(self) -> int:
        """When the player last did anything."""
        return self.gave_up_ms or (self.actions[-1][0] if self.actions else 0)

    def standing(self, player: int) -> Standing:
        return Standing(player, self.home, self.moves, self.time_ms, self.state)

    def moments(self, opening: Position, player: int = 0) -> list[Moment]:
        """The player's start, and then one after each action."""
        racer = Racer.begin(self.handicap.opening(opening), player)
        moments = [Moment(1000 * self.handicap.delay, racer.game.position, 0, racer.standing)]
        for time_ms, action in self.actions:
            racer.act(parse_action(action), time_ms)
            moments.append(Moment(time_ms, racer.game.position, racer.game.depth, racer.standing))
        return moments


class Recording(Struct, frozen=True, omit_defaults=True, kw_only=True, dict=True):
    """A race as it was played: its cards, and each player's attempt."""

    title: _Line = ""
    race: Count = 0  # its number in a room
    date: _Line = ""  # ISO 8601
    deal: DealNumber | None  # none for a board from a file
    rules: Rules
    undo: bool = True
    board: tuple[str, ...]  # the lines of the opening board
    owner: Count | None = None  # which of the players this is the copy of, from 0
    players: Annotated[tuple[Attempt, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]

    @property
    def opening(self) -> Position:
        return parse_board("\n".join(self.board), self.rules)

    @property
    def own(self) -> Attempt | None:
        """The owner's. A file that has only been glanced at may name one who is not in it."""
        owner = self.owner
        return self.players[owner] if owner is not None and owner < len(self.players) else None

    @property
    def ranking(self) -> list[int]:
        """The players' indexes, heat by heat and best first."""

        def order(index: int) -> tuple[int, bool, int]:
            attempt = self.players[index]
            return attempt.heat, attempt.barred is not None, attempt.place

        return sorted(range(len(self.players)), key=order)

    @cached_property
    def places(self) -> dict[int, int]:
        """By the players' indexes. One who is barred has none, and those behind move up."""
        counted = ((index, one) for index, one in enumerate(self.players) if not one.barred)
        return places_in_heats((one.heat, one.standing(index)) for index, one in counted)

    def colour_of(self, player: int) -> int:
        colour = self.players[player].colour
        return player if colour is None else colour

    @property
    def length_ms(self) -> int:
        return max(attempt.last_ms for attempt in self.players)


def moment_at(moments: Sequence[Moment], time_ms: float) -> int:
    """The index of the last that has come by then, or else of the start."""
    return max(bisect_right(moments, time_ms, key=lambda moment: moment.time_ms) - 1, 0)


def attempt_of(racer: Racer, name: str, **who: Any) -> Attempt:
    """`who` has any other fields that say who played, and on what terms."""
    standing = racer.standing
    return Attempt(
        name=name,
        place=1,
        state=standing.state,
        home=standing.home,
        moves=standing.moves,
        time_ms=standing.time_ms,
        gave_up_ms=racer.gave_up_ms,
        actions=tuple(zip(racer.times_ms, map(format_action, racer.actions), strict=True)),
        **who,
    )


def racer_after(opening: Position, actions: Iterable[TimedAction]) -> Racer:
    """Raises `EightOffError` at an action that cannot be read or taken."""
    racer = Racer.begin(opening)
    for time_ms, action in actions:
        racer.act(parse_action(action), time_ms)
    return racer


def placed(attempts: Sequence[Attempt]) -> tuple[Attempt, ...]:
    """Each with the place that its result earns in its heat."""
    places = places_in_heats(
        (attempt.heat, attempt.standing(index)) for index, attempt in enumerate(attempts)
    )
    return tuple(replace(attempt, place=places[index]) for index, attempt in enumerate(attempts))


def recording_of(opening: Position, deal: int | None, attempts: Sequence[Attempt]) -> Recording:
    board = tuple(format_board(opening).splitlines())
    return Recording(deal=deal, rules=opening.rules, board=board, players=placed(attempts))
