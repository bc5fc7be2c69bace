"""The rounds as a bracket: turns and race-offs folded into their heats, and the heats joined up."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from math import inf
from typing import Literal

from msgspec import Struct

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.standings import places
from eightoff.shared.tournament.naming import round_name
from eightoff.shared.tournament.values import Result, Round, RoundKind, Tournament


class Slot(Struct, frozen=True, omit_defaults=True):
    """A line in a heat: an entrant, or room for whoever comes from an earlier heat."""

    player: int = 0  # 0 until it is known
    source: int | None = None  # the heat that it comes from, by its index in the stage before
    source_place: int = 0  # the place there that will fill it
    place: int | None = None
    goes_on: bool = False
    remark: Phrase | None = None  # why the entrant has no place in a heat that is played
    sits_out: bool = False  # comes here by a bye in the round that is on or next
    corrected: bool = False
    promoted: bool = False  # by a correction to someone else
    race_off: bool = False
    handicap: Handicap = NO_HANDICAP


class Heat(Struct, frozen=True):
    """A bye is one too, with a single slot, so that everyone comes from somewhere."""

    number: int  # from 1; 0 for a bye, and if the round has only the one
    state: Literal["played", "next", "later", "bye"]
    slots: tuple[Slot, ...]


class Stage(Struct, frozen=True):
    """A whole round, with its byes first."""

    number: int
    kind: RoundKind
    heats: tuple[Heat, ...]
    name: Phrase

    @staticmethod
    def of(number: int, kind: RoundKind, heats: Iterable[Heat]) -> "Stage":
        return Stage(number, kind, tuple(heats), round_name(kind, number))


def promoted(heat: Sequence[Result]) -> set[int]:
    """Who won or went on with a better place than they raced to, since another's was corrected."""
    raced = places(result.standing for result in heat if result.standing)
    return {
        r.player
        for r in heat
        if r.standing and r.place and r.place < raced[r.standing.player]
        if (r.advanced or r.place == 1) and not r.corrected
    }


def stages_drawn(tournament: Tournament) -> list[Stage]:
    """Those that have been played, and the one that is on or next."""
    numbered = groupby(tournament.rounds, lambda one: one.number)
    by_number = {number: list(parts) for number, parts in numbered}
    stages: list[Stage] = []
    for number, parts in by_number.items():
        drawn_next = {p for one in by_number.get(number + 1, ()) for p in (*one.players, *one.byes)}
        before = stages[-1].heats if stages else ()
        sources = {
            slot.player: index
            for index, heat in enumerate(before)
            for slot in heat.slots
            if slot.goes_on
        }
        heats = _heats(parts, tournament.next, sources, drawn_next)
        stages.append(Stage.of(number, parts[0].kind, heats))
    return stages


def _heats(
    parts: Sequence[Round], coming: Round | None, sources: dict[int, int], drawn_next: set[int]
) -> Iterator[Heat]:
    turns = sorted((one for one in parts if one.kind != "race_off"), key=lambda one: one.turn)
    race_offs = [r for one in parts if one.kind == "race_off" for heat in one.heats for r in heat]
    # A tie is also settled by the others in it leaving, and then only the next draw shows it.
    won_tie = drawn_next.union(result.player for result in race_offs if result.advanced)
    won_tie -= {r.player for one in turns for heat in one.heats for r in heat if r.advanced}
    tied = {result.player for result in race_offs}
    corrected = {result.player for result in race_offs if result.corrected}
    for player in (player for one in turns for player in one.byes):
        yield Heat(0, "bye", (Slot(player, sources.get(player), goes_on=True),))
    for one in turns:
        for index, heat in enumerate(one.heats):
            if one.race is None:
                slots = tuple(Slot(result.player, sources.get(result.player)) for result in heat)
                yield Heat(one.heat_number(index), "next" if one is coming else "later", slots)
            else:
                played = _slots_played(heat, sources, tied, won_tie, corrected)
                in_order = sorted(played, key=lambda slot: (slot.place or inf, not slot.goes_on))
                yield Heat(one.heat_number(index), "played", tuple(in_order))


def _slots_played(
    heat: Sequence[Result],
    sources: dict[int, int],
    tied: Collection[int],
    won_tie: Collection[int],
    corrected: Collection[int],
) -> Iterator[Slot]:
    moved_up = promoted(heat)
    for result in heat:
        player = result.player
        yield Slot(
            player,
            sources.get(player),
            place=result.place,
            goes_on=result.advanced or player in won_tie,
            remark=None if result.place else result.remark,
            corrected=result.corrected or player in corrected,
            promoted=player in moved_up,
            race_off=player in tied,
            handicap=result.handicap,
        )
