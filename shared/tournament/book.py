"""All that is known of a tournament. Standings and heats are worked out from this, never stored.

So a correction is one more line in the book, and undoing it is striking that line out. The book is
on disk: add fields with defaults, and change none.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from eightoff.shared.race.standings import Standing, places, shared_places
from eightoff.shared.tournament import values


class Played(Struct, frozen=True):
    """A race as it was drawn, and how it ended."""

    race: int
    deal: int
    number: int
    kind: values.RoundKind
    heats: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...]
    standings: tuple[Standing, ...] = ()  # of those who turned up


class Book(Struct, frozen=True):
    """The plan, the entrants, the races and the corrections."""

    plan: values.Plan
    entered: tuple[tuple[int, str], ...] = ()  # before the first round, in the order of seeding
    played: tuple[Played, ...] = ()
    corrections: tuple[values.Correction, ...] = ()

    def in_force(self, *kinds: values.CorrectionKind) -> Iterator[values.Correction]:
        return (c for c in self.corrections if c.kind in kinds and not c.undone)

    def names(self) -> dict[int, str]:
        """Of every entrant, latecomers last."""
        names = dict(self.entered) | {c.player: c.name for c in self.in_force("add")}
        return names | {c.player: c.name for c in self.in_force("rename") if c.player in names}

    def gone(self, *kinds: values.CorrectionKind, before: int | None = None) -> set[int]:
        """Who withdrew or was disqualified: ever, or before the race with this index was played."""
        found = self.in_force(*kinds or ("withdraw", "disqualify"))
        return {c.player for c in found if before is None or c.after <= before}

    def not_void(self) -> list[tuple[int, Played]]:
        void = {c.race for c in self.in_force("void")}
        return [(index, p) for index, p in enumerate(self.played) if p.race not in void]

    def corrected(self, played: Played) -> set[int]:
        return {c.player for c in self.in_force("place") if c.race == played.race}

    def rank(self, played: Played, heat: Sequence[int], barred: Collection[int]) -> dict[int, int]:
        """Places in a heat, after its corrections. No-shows and the barred have none."""
        racing = set(heat).difference(barred)
        order: dict[int, float] = dict(places(s for s in played.standings if s.player in racing))
        for correction in self.in_force("place"):
            if correction.race == played.race and correction.player in racing:
                order.pop(correction.player, None)
                if correction.place:
                    # Ahead of whoever has that place or a later one; they move down by one.
                    order = dict(shared_places(order))
                    order[correction.player] = correction.place - 0.5
                order = dict(shared_places(order))
        return shared_places(order)


class Outcome(NamedTuple):
    """What a format makes of a book."""

    standings: tuple[values.Row, ...]
    played: tuple[values.Round, ...]
    next: values.Round | None  # none when it is over


def results_of(
    book: Book, played: Played, heat: Sequence[int], ranks: dict[int, int], through: Collection[int]
) -> tuple[values.Result, ...]:
    standings, corrected = {s.player: s for s in played.standings}, book.corrected(played)
    return tuple(
        values.Result(p, ranks.get(p), standings.get(p), p in through, p in corrected)
        for p in (*ranks, *(p for p in heat if p not in ranks))
    )


def to_be_played(
    number: int, kind: values.RoundKind, heats: Sequence[Sequence[int]], byes: Sequence[int] = ()
) -> values.Round:
    return values.Round(
        number, kind, tuple(tuple(map(values.Result, heat)) for heat in heats), tuple(byes)
    )


def state_of(book: Book, player: int) -> values.EntrantState:
    if player in book.gone("disqualify"):
        return "disqualified"
    return "withdrawn" if player in book.gone("withdraw") else "in"
