"""A tournament as everyone is shown it. The window, the big screen and the exports all use this."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.ranking import BARRED
from eightoff.shared.race.standings import Barred, Count, Standing

RoundKind = Literal["round", "qualifying", "final", "race_off"]
EntrantState = Literal["in", "out", "withdrawn", "disqualified"]  # "out" is knocked out
Status = Literal["check_in", "running", "break", "paused", "too_few", "finished"]
CorrectionKind = Literal["add", "withdraw", "disqualify", "rename", "void", "place", "finish"]
Points = Annotated[float, Meta(ge=0, le=1e9)]
# The server checks these of what it is given. They are no part of the types, so that whatever it
# has stored or sent can be read.
LONGEST_TITLE, LONGEST_CLASS = 60, 20


class Plan(Struct, frozen=True):
    """How the organiser has set the tournament up."""

    title: str = ""
    format: str = "series"  # a key of `FORMATS`
    rounds: Annotated[int, Meta(ge=1, le=30)] = 5  # of a series, as are the discards
    discards: Annotated[int, Meta(ge=0, le=29)] = 0
    heat_size: Annotated[int, Meta(ge=2, le=64)] = 4  # of a knockout, or of heats in turns
    advancing: Annotated[int, Meta(ge=1, le=63)] = 2  # from each heat; one always goes out
    qualifying: bool = False  # seeds by a race, and not by the order of the list
    walk_ins: bool = True
    break_seconds: Annotated[int, Meta(ge=0, le=3600)] = 0  # 0 starts each round by hand
    finalists: Annotated[int, Meta(ge=2, le=64)] = 4  # of a series that ends in a final
    in_turns: bool = False  # one heat at a time, each on its own deal
    by_rating: bool = False  # seeds by the club's ratings, and not by the order of the list
    approval: bool = False  # the organiser says yes to each device that is not known
    guests: bool = False  # those who walk in do not become members
    shared_devices: bool = False  # in turns, a device that the club knows may check in as anyone


class StandingsRow(Struct, frozen=True):
    """An entrant's line in the standings."""

    player: Count
    name: str
    place: Count | None  # none before the first result, or if disqualified
    state: EntrantState = "in"
    points: tuple[Points, ...] = ()  # in a series: for each round that counts
    discarded: tuple[Count, ...] = ()  # which of those, from 0
    total: Points | None = None
    reached: Count = 0  # in a knockout: the last round that the entrant was in
    class_name: str = ""
    class_place: Count | None = None
    guest: bool = False  # is no member of the club, and does not become one

    @property
    def remark(self) -> Phrase | None:
        if self.state == "in":
            return None
        return Phrase("Knocked out") if self.state == "out" else BARRED[self.state]


class Result(Struct, frozen=True, omit_defaults=True, gc=False):
    """An entrant's line in a heat. There are thousands, so the garbage collector skips them."""

    player: Count
    place: Count | None = None  # in the heat; none until it is played, or for a no-show
    standing: Standing | None = None  # cards up, moves and time, if the entrant raced
    advanced: bool = False
    corrected: bool = False
    handicap: Handicap = NO_HANDICAP
    barred: Barred | None = None  # why the entrant has no place, if that is why
    remark: Phrase | None = None  # once played, of any but a finish that counts


class Round(Struct, frozen=True):
    """One race of a tournament, played or to come."""

    number: Count  # from 1; a race-off has its round's, and the qualifying race 0
    kind: RoundKind
    heats: tuple[tuple[Result, ...], ...]  # best first once played; a series has one heat
    byes: tuple[Count, ...] = ()
    race: Count | None = None  # the room's number for it, once played
    deal: Count | None = None  # once played
    turn: Count = 0  # from 1, if this is one heat of a round that is played in turns
    turns: Count = 0

    @property
    def players(self) -> list[int]:
        return [result.player for heat in self.heats for result in heat]

    def heat_number(self, index: int) -> int:
        """From 1; or 0 if the round has only the one."""
        return self.turn or (index + 1 if len(self.heats) > 1 else 0)


class Correction(Struct, frozen=True, omit_defaults=True):
    """A change that the organiser made to the entrants or the results."""

    kind: CorrectionKind
    player: Count = 0
    race: Count = 0  # for "void" and "place"
    place: Count = 0  # for "place"; 0 makes it a no-show
    name: str = ""  # for "add" and "rename", and the one that a merge keeps
    after: Count = 0  # how many races had been played when it was made
    undone: bool = False
    round: Count = 0  # what that race was called at the time
    into: Count = 0  # makes a "withdraw" a merge of two entries, and a "rename" a swap of names
    was: str = ""  # the name that a "rename" took from a member; it is never sent
    during: Count = 0  # the race that a "withdraw" or a "disqualify" took the player out of

    @property
    def is_merge(self) -> bool:
        return self.kind == "withdraw" and bool(self.into)

    @property
    def is_swap(self) -> bool:
        return self.kind == "rename" and bool(self.into)


def raced_in(rounds: Iterable[Round]) -> set[int]:
    """Those who have had a place in a heat."""
    return {r.player for one in rounds for heat in one.heats for r in heat if r.place}


class Tournament(Struct, frozen=True):
    """All that a player or a page is told of one."""

    plan: Plan
    status: Status
    standings: tuple[StandingsRow, ...]  # best first, and final only when the status is "finished"
    played: tuple[Round, ...]  # those that count, in order
    next: Round | None  # the one that is running, or else the one to come
    corrections: tuple[Correction, ...] = ()
    announcement: str = ""
    starts_in_ms: Count | None = None  # if a timer will start the next round
    later: tuple[Round, ...] = ()  # the turns that follow `next` in its round
    date: str = ""  # ISO 8601
    season: str = ""  # that it counts towards
    nth: Count = 1  # of its club's evenings on that date

    @property
    def names(self) -> dict[int, str]:
        return {row.player: row.name for row in self.standings}

    @property
    def rounds(self) -> list[Round]:
        """Those that have been played, and then those to come."""
        return [*self.played, *self.coming]

    @property
    def coming(self) -> list[Round]:
        return [self.next, *self.later] if self.next else []
