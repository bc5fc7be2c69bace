"""A knockout: heats, byes and race-offs."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import (
    Book,
    Outcome,
    Played,
    even_heats,
    results_of,
    to_be_played,
)
from eightoff.shared.tournament.bracket import Heat, Slot, Stage
from eightoff.shared.tournament.formats.format import (
    MOST_RACE_OFFS,
    Cell,
    Column,
    Format,
    Setting,
    heat_size,
    numbers,
)
from eightoff.shared.tournament.naming import round_name
from eightoff.shared.tournament.values import Plan, Round, StandingsRow, Tournament

_MOST_FORESEEN = 16  # rounds; huge heats that lose one each would take hundreds


class _Contest(NamedTuple):
    """A heat, or those of it who tied for its last advancing places."""

    players: list[int]
    places_open: int
    first_place: int  # the best place in the heat that it can give
    slot: int  # where in the bracket its winners go on
    race_offs: int = 0  # counting this one


class Knockout(Format):
    """The best of each heat go on, until a final."""

    name = Phrase("Knockout")
    eliminates = True

    def outcome(self, book: Book) -> Outcome:
        """A race that no longer fits, since a correction changed who reached it, does not count."""
        bracket = _Bracket(book)
        rounds = [bracket.apply(one, at) for at, one in book.not_void() if bracket.fits(one, at)]
        coming = bracket.coming(len(book.played) + 1)
        return Outcome(bracket.standings(started=bool(rounds)), tuple(rounds), coming)

    def settings(self, plan: Plan) -> list[Setting]:
        advancing = numbers(
            *range(1, min(plan.heat_size, 6)), min(plan.advancing, plan.heat_size - 1)
        )
        sources: dict[int, Phrase] = {False: Phrase("The list's order"), True: Phrase("Ratings")}
        answers: dict[int, Phrase] = {False: Phrase("Off"), True: Phrase("On")}
        settings = [
            heat_size(plan),
            Setting("advancing", Phrase("Go on from each heat"), advancing, fixed=True),
            Setting("by_rating", Phrase("Spread the best by"), sources, fixed=True),
        ]
        if not plan.in_turns:
            settings.append(Setting("qualifying", Phrase("Qualifying race"), answers, fixed=True))
        return settings

    def columns(self, tournament: Tournament) -> list[Column]:
        rounds = (one for one in tournament.rounds if one.kind != "race_off")
        names = {one.number: round_name(one.kind, one.number) for one in rounds}
        reached = (row.reached for row in tournament.standings)
        cells = [Cell(number, label=names.get(number, Phrase())) for number in reached]
        return [Column("stage", Phrase("Round reached"), Phrase("Reached"), cells)]

    def figures(self, row: StandingsRow) -> dict[str, object]:
        return {"round_reached": row.reached}

    def stages(self, tournament: Tournament) -> list[Stage]:
        """The rounds to come are as they will be drawn if nobody else drops out."""
        stages, plan = super().stages(tournament), tournament.plan
        gone = {r.player for r in tournament.standings if r.state in ("withdrawn", "disqualified")}
        for _ in range(_MOST_FORESEEN if tournament.next else 0):
            if stages[-1].kind == "final":
                break
            field = [slot for slot in _going_on(stages[-1], plan) if slot.player not in gone]
            stages.append(_foreseen(stages[-1].number + 1, field, plan.heat_size))
        return stages


def _bye_count(field: int, heat_size: int) -> int:
    """In heats of two, as many as leave a power of two for the next round."""
    return (1 << (field - 1).bit_length()) - field if heat_size == 2 else 0


def _places_open(heat: int, advancing: int) -> int:
    return max(min(advancing, heat - 1), 1)


def _going_on(stage: Stage, plan: Plan) -> list[Slot]:
    """In the order that they are dealt into the next round: the winners, the seconds, and so on."""
    if stage.kind == "qualifying":
        return [Slot(0, 0, place) for place, _ in enumerate(stage.heats[0].slots, start=1)]
    field = (s for n, heat in enumerate(stage.heats) for s in _out_of(heat, n, plan.advancing))
    return sorted(field, key=lambda slot: slot.source_place)


def _out_of(heat: Heat, index: int, advancing: int) -> Iterator[Slot]:
    through = [slot for slot in heat.slots if slot.goes_on]
    for place, slot in enumerate(through, start=1):
        source_place = place if slot.race_off else slot.place or place
        yield Slot(slot.player, index, source_place, sits_out=heat.state == "bye")
    contenders = sum(heat.state != "played" or bool(slot.place) for slot in heat.slots)
    for place in range(len(through), min(_places_open(len(heat.slots), advancing), contenders)):
        yield Slot(0, index, place + 1)


def _foreseen(number: int, field: list[Slot], size: int) -> Stage:
    if len(field) <= size:
        return Stage.of(number, "final", (Heat(0, "later", tuple(field)),))
    count = _bye_count(len(field), size)
    byes = (Heat(0, "bye", (replace(slot, goes_on=True),)) for slot in field[:count])
    drawn = even_heats(range(count, len(field)), size)
    heats = (
        Heat(n if len(drawn) > 1 else 0, "later", tuple(field[index] for index in heat))
        for n, heat in enumerate(drawn, start=1)
    )
    return Stage.of(number, "round", (*byes, *heats))


class _Bracket:
    def __init__(self, book: Book) -> None:
        self._book, self._plan = book, book.plan
        self._names = book.names()
        self._seeds = book.seeds()
        # Heats in turns have different deals, so their times could seed nobody.
        self._number = 0 if book.plan.qualifying and not book.plan.in_turns else 1
        self._alive: list[int] = []  # in the bracket's order
        self._seen: set[int] = set()
        self._byes: Counter[int] = Counter()
        self._ties: list[_Contest] = []
        self._through: dict[int, tuple[int, int]] = {}
        self._reached: dict[int, tuple[int, float]] = {}  # the round, and the place in it
        self._in_final = self._over = False

    def fits(self, played: Played, index: int) -> bool:
        coming = self.coming(index)
        if coming is None or coming.number != played.number:
            return False
        if self._ties or played.kind == "race_off":
            expected = [{result.player for result in heat} for heat in coming.heats]
            return played.kind == coming.kind and list(map(set, played.heats)) == expected
        return {*chain(*played.heats), *played.byes} == set(self._field(index))

    def coming(self, index: int) -> Round | None:
        """The race with this index in the book."""
        self._drop_needless_race_offs(index)
        if self._over:
            return None
        if self._ties:
            return to_be_played(self._number, "race_off", [tie.players for tie in self._ties])
        field, size = self._field(index), self._plan.heat_size
        if self._number == 0 or len(field) <= size:
            return to_be_played(self._number, "final" if self._number else "qualifying", [field])
        byes: list[int] = []
        if count := _bye_count(len(field), size):
            seed = {player: number for number, player in enumerate(self._seeds)}
            # A latecomer has to win a heat like anyone else.
            deserving = sorted(field, key=lambda p: (p not in self._seen, self._byes[p], seed[p]))
            chosen = deserving[:count]
            byes, field = [p for p in field if p in chosen], [p for p in field if p not in chosen]
        return to_be_played(self._number, "round", even_heats(field, size), byes)

    def apply(self, played: Played, index: int) -> Round:
        book = self._book
        self._seen.update(*played.heats, played.byes)
        # Disqualified before the next race, a player makes way for the next best; later, not.
        barred = book.gone("disqualify", before=index + 1)
        ranked = [book.rank(played, heat, barred) for heat in played.heats]
        if played.kind == "qualifying":
            self._seeds.sort(key=lambda player: ranked[0].get(player, inf))
            self._through = {p: (0, n) for n, p in enumerate(self._seeds) if p in self._seen}
        else:
            for contest, ranks in zip(self._contests(played), ranked, strict=True):
                self._decide(contest, ranks)
        heats = tuple(
            results_of(book, played, heat, ranks, self._through)
            for heat, ranks in zip(played.heats, ranked, strict=True)
        )
        if not self._ties:
            self._end_round()
        return Round(played.number, played.kind, heats, played.byes, played.race, played.deal)

    def standings(self, started: bool) -> tuple[StandingsRow, ...]:
        """By the round reached, and then by the place in that round's heat."""
        entered = self._book.states()
        states = {player: entered[player] for player in self._seeds}
        contenders = {*self._alive, *self._through, *(p for tie in self._ties for p in tie.players)}
        contenders |= self._names.keys() - self._seen
        keys, reached = {}, {}
        for player, state in states.items():
            reached[player], place = self._reached.get(player, (1, inf))
            if player in contenders and not self._over:
                reached[player], place = max(self._number, 1), 0 if state == "in" else inf
            elif state == "in" and not (self._over and place == 1 and player in contenders):
                states[player] = "out"
            if state != "disqualified":
                keys[player] = (-reached[player], place)
        places = shared_places(keys) if started else {}
        return tuple(
            StandingsRow(p, self._names[p], places.get(p), states[p], reached=reached[p])
            for p in (*places, *(p for p in self._seeds if p not in places))
        )

    def _field(self, index: int) -> list[int]:
        gone = self._book.gone(before=index)
        gone |= {added.player for added in self._book.in_force("add") if added.after > index}
        latecomers = (player for player in self._seeds if player not in self._seen)
        return [player for player in (*self._alive, *latecomers) if player not in gone]

    def _contests(self, played: Played) -> list[_Contest]:
        if played.kind == "race_off":
            contests, self._ties = self._ties, []
            return contests
        self._in_final, self._alive = played.kind == "final", []
        self._byes.update(played.byes)
        self._through = {player: (1, slot) for slot, player in enumerate(played.byes)}
        most = 1 if self._in_final else self._plan.advancing
        return [
            _Contest(list(heat), _places_open(len(heat), most), 1, slot)
            for slot, heat in enumerate(played.heats, start=len(played.byes))
        ]

    def _decide(self, contest: _Contest, ranks: dict[int, int]) -> None:
        for player in contest.players:
            self._reached[player] = (self._number, contest.first_place - 1 + ranks.get(player, inf))
        for place, group in groupby(ranks, ranks.__getitem__):
            players, still_open = list(group), contest.places_open - place + 1
            first_place = contest.first_place - 1 + place
            tie = _Contest(players, still_open, first_place, contest.slot, contest.race_offs + 1)
            if len(players) <= still_open:
                self._advance(tie)
            elif still_open > 0 and tie.race_offs <= MOST_RACE_OFFS:
                self._ties.append(tie)
            elif still_open > 0:
                players.sort(key=self._seeds.index)
                self._advance(tie._replace(players=players[:still_open]))
                for player in players[still_open:]:
                    self._reached[player] = (self._number, first_place + still_open)

    def _advance(self, contest: _Contest) -> None:
        self._through.update(dict.fromkeys(contest.players, (contest.first_place, contest.slot)))

    def _drop_needless_race_offs(self, index: int) -> None:
        if not self._ties:
            return
        gone, ties, self._ties = self._book.gone(before=index), self._ties, []
        for tie in ties:
            left = tie._replace(players=[player for player in tie.players if player not in gone])
            for player in set(tie.players) & gone:
                self._reached[player] = (self._number, tie.first_place + len(left.players))
            if len(left.players) <= tie.places_open:
                self._advance(left)
            else:
                self._ties.append(left)
        if not self._ties:
            self._end_round()

    def _end_round(self) -> None:
        self._alive = sorted(self._through, key=self._through.__getitem__)
        self._through, self._over = {}, self._in_final
        self._number += 1
        if not self._over:  # whoever drops out now has still come this far
            self._reached.update(dict.fromkeys(self._alive, (self._number, inf)))
