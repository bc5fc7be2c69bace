"""The values inside the messages: settings, and what is shown of seats, races and games."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from eightoff.shared.engine.boards import format_board, parse_board
from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.engine.game import Game, format_action, parse_play
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.errors import InputError
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.headway import Headway
from eightoff.shared.race.ranking import Ranking
from eightoff.shared.race.standings import Count, Standing
from eightoff.shared.race.story import Story
from eightoff.shared.race.summing_up import Recap
from eightoff.shared.solver.grades import Grade

Seconds = Annotated[int, Meta(ge=0, le=24 * 3600)]
RaceTime = Annotated[int, Meta(ge=-(2**53), le=2**53)]  # in ms, negative before the start
Phase = Literal["lobby", "dealing", "countdown", "racing", "results"]
DealCheck = Literal["random", "checking", "winnable", "lost", "unknown"]
Presence = Literal["here", "away", "not_here", "at_the_door"]
ABSENCES: dict[Presence, Phrase] = {
    "away": Phrase("Not connected"),
    "not_here": Phrase("Not checked in"),
    "at_the_door": Phrase("Waiting for the organiser"),
}


class Settings(Struct, frozen=True):
    """How a room's races are set."""

    rules: Rules = STANDARD
    undo: bool = True
    time_limit: Seconds = 0  # 0 is no limit
    grace: Seconds = 600  # how long the rest may play on after the first finish
    grade: Grade | None = None  # of a random deal
    private: bool = False  # not announced on the local network
    open_boards: bool = True  # whether those who are not in a race may watch its boards


TOURNAMENT_SETTINGS = Settings(
    time_limit=1200, grace=300, open_boards=False
)  # until others are set


class SeatView(Struct, frozen=True, omit_defaults=True):
    """A seat, as everyone is shown it."""

    player: Count
    name: str
    colour: Count
    bot: bool = False
    ready: bool = False
    away: bool = False
    score: Count = 0
    expected: bool = False  # an entrant who has not checked in
    watcher: bool = False
    handicap: Handicap = NO_HANDICAP
    asks_to_enter: bool = False  # a latecomer, who watches until the organiser says yes
    new_device: bool = False  # the club knows this member by another
    presence: Presence = "here"


class RacerView(Struct, frozen=True, omit_defaults=True):
    """A racer, as everyone is shown them."""

    name: str
    standing: Standing
    colour: Count
    headway: Headway
    bot: bool = False
    place: Count | None = None  # once the race is over
    points: Count = 0
    heat: Count = 0
    handicap: Handicap = NO_HANDICAP
    if_stopped: Standing | None = None  # in the last minute, if that would count otherwise
    out_for_good: bool = False  # has stopped, and may not play on
    ghost: bool = False  # played earlier, and has no seat


class RaceView(Struct, frozen=True, omit_defaults=True):
    """A race, as everyone is shown it: without its cards."""

    number: Count
    settings: Settings
    clock_ms: RaceTime
    ends_at_ms: RaceTime | None
    deal: DealNumber | None  # secret until the last has started
    racers: tuple[RacerView, ...]
    ranking: Ranking
    story: Story | None = None  # once it is over, as is the next
    recap: Recap | None = None


class MatchScore(Struct, frozen=True):
    """Where a match stands."""

    first_to: Count
    wins: tuple[tuple[Count, Count], ...] = ()  # each player who has any, with how many

    def wins_of(self, player: int) -> int:
        return dict(self.wins).get(player, 0)

    @property
    def winner(self) -> int | None:
        return next((player for player, wins in self.wins if wins >= self.first_to), None)

    def is_lost_by(self, *, first_to: int) -> bool:
        """Whether it is on, and has wins that a match of that length could not begin with."""
        return self.winner is None and any(wins >= first_to for _, wins in self.wins)

    def is_match_point_for(self, player: int) -> bool:
        return self.winner is None and 0 < self.wins_of(player) == self.first_to - 1


class SetupView(Struct, frozen=True, omit_defaults=True):
    """How the next race is set, in words."""

    summary: tuple[Phrase, ...] = ()  # what is played, and whatever is not as usual
    deal_note: Phrase | None = None
    deal_in_doubt: bool = False  # it is not known to be winnable for everyone
    standard: bool = True  # but for being a match


class Suggestion(Struct, frozen=True):
    """A handicap that would have made the last races close."""

    player: Count
    handicap: Handicap


class CostlyMoveView(Struct, frozen=True):
    """A move to learn from, with all that it takes to show it."""

    number: Count  # from 1
    cost: Count | None  # none for the move that lost
    board: str  # before it
    played: str
    line: tuple[str, ...]  # a win from that board
    better: Count  # so many of the line's first moves are what to play instead
    heading: Phrase
    about_played: Phrase
    about_better: Phrase


class GameView(Struct, frozen=True):
    """The opening cards and every play, so that it needs no shuffle and keeps undo and redo."""

    rules: Rules
    board: str
    plays: tuple[str, ...] = ()
    undone: Annotated[int, Meta(ge=0)] = 0  # how many of the last plays are taken back

    @staticmethod
    def of(game: Game) -> "GameView":
        plays = tuple(map(format_action, game.plays))
        return GameView(game.start.rules, format_board(game.start), plays, len(plays) - game.depth)

    def replay(self) -> Game:
        """The game again, every move checked. Raises `EightOffError` if it does not add up."""
        if self.undone > len(self.plays):
            raise InputError("The game has more moves undone than played.")
        game = Game.begin(parse_board(self.board, self.rules))
        for play in self.plays:
            game = game.act(parse_play(play))
        return game.at(game.depth - self.undone)
