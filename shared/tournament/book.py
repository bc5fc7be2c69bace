"""All that is known of a tournament. Standings and heats are worked out from this, never stored.

So a correction is one more line in the book, and undoing it is striking that line out. The book is
on disk: add fields with defaults, and change none.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.ranking import BARRED, NO_SHOW, STOPPED
from eightoff.shared.race.standings import Barred, Standing, places
from eightoff.shared.tournament import values


class Turn(Struct, frozen=True):
    """Where a race belongs, in a round that is played in turns."""

    first_race: int  # which names the draw
    heats: tuple[tuple[int, ...], ...]  # all of the round's
    heat: int  # which of them this is, from 0


class Played(Struct, frozen=True, dict=True):
    """A race as it was drawn, and how it ended."""

    race: int
    deal: int
    number: int
    kind: values.RoundKind
    heats: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...]
    standings: tuple[Standing, ...] = ()  # of those who turned up
    handicaps: dict[int, Handicap] = {}  # of those who had one
    turn: Turn | None = None
    idle: frozenset[int] = frozenset()  # those of the `standings` who made no move

    @cached_property
    def places(self) -> dict[int, int]:
        """Across the heats, and before any correction."""
        return places(self.standings)

    @cached_property
    def scored(self) -> dict[tuple[int, ...], "_Scored"]:
        """By heat, as `series_results` last found them."""
        return {}


class _Scored(NamedTuple):
    corrections: tuple[values.Correction, ...]
    results: tuple[values.Result, ...]


class Book(Struct, frozen=True, dict=True):
    """The plan, the entrants, the races and the corrections."""

    plan: values.Plan
    entered: tuple[tuple[int, str], ...] = ()  # before the first round, in the order of seeding
    played: tuple[Played, ...] = ()
    corrections: tuple[values.Correction, ...] = ()
    walked_in: tuple[int, ...] = ()  # the latecomers whom the organiser did not add
    seeding: tuple[int, ...] = ()  # if it is not the order of entry
    classes: dict[int, str] = {}  # by player
    guests: frozenset[int] = frozenset()
    date: str = ""  # of the first round

    def in_force(self, *kinds: values.CorrectionKind) -> Iterator[values.Correction]:
        return (c for c in self.corrections if c.kind in kinds and not c.undone)

    def names(self) -> dict[int, str]:
        """Of every entrant, latecomers last."""
        names = self._every_name
        return {player: names[player] for player in self._entrants}

    def every_name(self) -> dict[int, str]:
        """Also of those whose late entry was undone, since they may have raced."""
        return self._every_name.copy()

    @cached_property
    def _every_name(self) -> dict[int, str]:
        names, entrants = dict(self.entered), self._entrants
        for c in self.corrections:
            if c.kind == "add":
                names[c.player] = c.name
            elif c.undone or c.player not in names:
                continue
            elif c.kind == "rename" and not c.is_swap:
                names[c.player] = c.name
            elif c.into in names:
                # A merge that keeps the double's name swaps too, since no two may have one name.
                keeps_it = names[c.player] == c.name and c.player in entrants and c.into in entrants
                if c.is_swap or keeps_it:
                    names[c.player], names[c.into] = names[c.into], names[c.player]
        return names

    @cached_property
    def _entrants(self) -> dict[int, str]:
        return dict(self.entered) | {c.player: c.name for c in self.in_force("add")}

    def names_given(self) -> list[tuple[int, str]]:
        """Each name that stands anywhere in the book, after the entry that it was given to."""
        return [*self.entered, *((c.player, c.name) for c in self.corrections if c.name)]

    def renamed(self, rename: Callable[[int, str], str]) -> "Book":
        """With each of `names_given` put through `rename`."""
        return replace(
            self,
            entered=tuple((player, rename(player, name)) for player, name in self.entered),
            corrections=tuple(
                replace(c, name=rename(c.player, c.name)) if c.name else c for c in self.corrections
            ),
        )

    def seeds(self) -> list[int]:
        names = self.names()
        return [*dict.fromkeys([*(player for player in self.seeding if player in names), *names])]

    def doubles(self) -> dict[int, int]:
        """Each entry that was merged into another, with the one that stands for both."""
        names, doubles = self.names(), dict[int, int]()
        for c in self.in_force("withdraw"):
            if c.into in names and (into := doubles.get(c.into, c.into)) != c.player:
                doubles = {p: into if kept == c.player else kept for p, kept in doubles.items()}
                doubles[c.player] = into
        return doubles

    def gone(self, *kinds: values.CorrectionKind, before: int | None = None) -> set[int]:
        """Who withdrew or was disqualified: ever, or before the race with this index was played."""
        found = self.in_force(*kinds or ("withdraw", "disqualify"))
        return {c.player for c in found if before is None or c.after <= before}

    def taken_out_of(self, race: int) -> dict[int, Barred]:
        """Who withdrew or was disqualified while racing in it."""
        return self._taken_out.get(race, {})

    def barred_from(self, race: int, player: int) -> Barred | None:
        """Of one who has no place in it."""
        return (
            "disqualified" if player in self.disqualified else self.taken_out_of(race).get(player)
        )

    @cached_property
    def _taken_out(self) -> dict[int, dict[int, Barred]]:
        by_race: dict[int, dict[int, Barred]] = {}
        for c in self.in_force("withdraw"):
            if c.during:
                by_race.setdefault(c.during, {})[c.player] = "withdrawn"
        for c in self.in_force("disqualify"):
            if c.during:
                by_race.setdefault(c.during, {})[c.player] = "disqualified"
        return by_race

    @cached_property
    def disqualified(self) -> set[int]:
        return self.gone("disqualify")

    def not_void(self) -> list[tuple[int, Played]]:
        void = {c.race for c in self.in_force("void")}
        return [(index, p) for index, p in enumerate(self.played) if p.race not in void]

    @cached_property
    def _placings(self) -> dict[int, list[values.Correction]]:
        by_race: dict[int, list[values.Correction]] = {}
        for correction in self.in_force("place"):
            by_race.setdefault(correction.race, []).append(correction)
        return by_race

    @cached_property
    def _departures(self) -> tuple[values.Correction, ...]:
        return tuple(self.in_force("withdraw", "disqualify"))

    def bearing_on(self, race: int) -> tuple[values.Correction, ...]:
        """All the corrections that can change a place in that race."""
        departures = (c for c in self._departures if c.kind == "disqualify" or c.during == race)
        return *departures, *self._placings.get(race, ())

    def corrected(self, played: Played) -> set[int]:
        return {correction.player for correction in self._placings.get(played.race, ())}

    def rank(self, played: Played, heat: Sequence[int], barred: Collection[int]) -> dict[int, int]:
        """Places in a heat, after its corrections. No-shows and the barred have none."""
        racing = set(heat).difference(barred, self.taken_out_of(played.race))
        # Those with the same value share a place.
        tie = {player: place for player, place in played.places.items() if player in racing}
        order = list(tie)
        for number, correction in enumerate(self._placings.get(played.race, ()), start=1):
            if tie.pop(correction.player, None):
                order.remove(correction.player)
            if correction.place and correction.player in racing:
                # Ahead of whoever has that place or a later one; they move down by one.
                at = correction.place - 1
                while 0 < at < len(order) and tie[order[at]] == tie[order[at - 1]]:
                    at += 1
                order.insert(at, correction.player)
                tie[correction.player] = -number
        first: dict[int, int] = {}
        return {p: first.setdefault(tie[p], place) for place, p in enumerate(order, start=1)}

    def states(self) -> dict[int, values.EntrantState]:
        """Of every entrant."""
        withdrawn, disqualified = self.gone("withdraw"), self.disqualified
        return {
            p: "disqualified" if p in disqualified else "withdrawn" if p in withdrawn else "in"
            for p in self.names()
        }


class Outcome(NamedTuple):
    """What a format makes of a book."""

    standings: tuple[values.StandingsRow, ...]
    played: tuple[values.Round, ...]
    next: values.Round | None  # none when it is over
    later: tuple[values.Round, ...] = ()  # this and the next are for a round in turns
    turn: Turn | None = None  # of `next`, unless that begins its round


def results_of(
    book: Book, played: Played, heat: Sequence[int], ranks: dict[int, int], through: Collection[int]
) -> tuple[values.Result, ...]:
    standings, corrected = {s.player: s for s in played.standings}, book.corrected(played)
    results = []
    for player in (*ranks, *(player for player in heat if player not in ranks)):
        place, standing = ranks.get(player), standings.get(player)
        barred = remark = None
        if place is None:
            barred = book.barred_from(played.race, player)
            remark = BARRED[barred] if barred else NO_SHOW
        elif standing:
            remark = STOPPED.get(standing.state)
        advanced, changed = player in through, player in corrected
        handicap = played.handicaps.get(player, NO_HANDICAP)
        results.append(
            values.Result(player, place, standing, advanced, changed, handicap, barred, remark)
        )
    return tuple(results)


def series_results(book: Book, played: Played, heat: tuple[int, ...]) -> tuple[values.Result, ...]:
    """Of a heat from which nobody goes through.

    They are kept with the race, since most changes to a book leave most of its races as they were.
    """
    corrections, scored = book.bearing_on(played.race), played.scored.get(heat)
    if scored is None or scored.corrections != corrections:
        bare = Book(values.Plan(), corrections=corrections)  # so that nothing else can matter
        results = results_of(bare, played, heat, bare.rank(played, heat, bare.disqualified), ())
        scored = played.scored[heat] = _Scored(corrections, results)
    return scored.results


def even_heats(field: Sequence[int], size: int) -> list[list[int]]:
    """As few as hold the field, dealt to and fro so that they are equally strong."""
    heats: list[list[int]] = [[] for _ in range(-(-len(field) // size))]
    for position, player in enumerate(field):
        sweep, heat = divmod(position, len(heats))
        heats[-1 - heat if sweep % 2 else heat].append(player)
    return heats


def to_be_played(
    number: int, kind: values.RoundKind, heats: Sequence[Sequence[int]], byes: Sequence[int] = ()
) -> values.Round:
    return values.Round(
        number, kind, tuple(tuple(map(values.Result, heat)) for heat in heats), tuple(byes)
    )
