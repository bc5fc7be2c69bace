"""Heats in turns. A format sees a round's races as one, and need not know of turns."""

from collections.abc import Callable, Iterator
from itertools import accumulate, chain

from msgspec.structs import replace

from eightoff.shared.tournament.book import Book, Outcome, Played, Turn, to_be_played
from eightoff.shared.tournament.values import Correction, Round


class _Draw:
    """A round's heats, and the race that counts for each."""

    def __init__(self, first: Played) -> None:
        self.first, self.heats = first, first.turn.heats if first.turn else first.heats
        self.races: dict[int, Played] = {}

    def as_one_race(self) -> Played:
        races = self.races.values()
        return replace(
            self.first,
            heats=self.heats,
            standings=tuple(chain.from_iterable(race.standings for race in races)),
            handicaps={p: given for race in races for p, given in race.handicaps.items()},
        )

    def turns_left(self, gone: set[int]) -> list[int]:
        return [n for n, heat in enumerate(self.heats) if n not in self.races and set(heat) - gone]


def in_turns(book: Book, outcome_of: Callable[[Book], Outcome]) -> Outcome:
    """A round counts once all of its heats have raced. Until then, the next of them is to come."""
    draws, folded = _fold(book)
    gone = book.gone()
    waiting = [n for n, draw in draws.items() if not draw.races or draw.turns_left(gone)]

    def with_only(unfinished: int | None) -> Outcome:
        void = (Correction("void", race=race) for race in waiting if race != unfinished)
        return outcome_of(replace(folded, corrections=(*folded.corrections, *void)))

    outcome = with_only(None)
    played = [turn for one in outcome.played for turn in _turns_played(one, draws)]
    for race in (race for race in waiting if draws[race].races):
        # A correction may have changed who should be in it, and then it is drawn anew.
        if begun := next((one for one in with_only(race).played if one.race == race), None):
            draw = draws[race]
            heats = [[p for p in heat if p not in gone] for heat in draw.heats]
            turns = _split(to_be_played(begun.number, begun.kind, heats))
            left = draw.turns_left(gone)
            coming, *later = (turns[index] for index in left)
            so_far = (*played, *_turns_played(begun, draws))
            turn = Turn(race, draw.heats, left[0])
            return Outcome(outcome.standings, so_far, coming, tuple(later), turn)
    if outcome.next is None:
        return Outcome(outcome.standings, tuple(played), None)
    coming, *later = _split(outcome.next)
    return Outcome(outcome.standings, tuple(played), coming, tuple(later))


def turn_of(outcome: Outcome, race: int) -> Turn | None:
    """Of the next race, which is to have this number."""
    if outcome.turn or not (outcome.next and outcome.later):
        return outcome.turn
    return Turn(race, tuple(tuple(turn.players) for turn in (outcome.next, *outcome.later)), 0)


def being_played(race: Played, outcome: Outcome, gone: set[int]) -> list[Round]:
    """The race that is on, and then the turns that follow it."""
    if race.turn is None:
        return [to_be_played(race.number, race.kind, race.heats, race.byes)]
    heats = [[player for player in heat if player not in gone] for heat in race.turn.heats]
    turns = _split(to_be_played(race.number, race.kind, heats, race.byes))
    on = replace(turns[race.turn.heat], heats=to_be_played(0, race.kind, race.heats).heats)
    # The outcome knows which heats have raced, but leaves this one out if all of it has gone.
    waiting = [outcome.next, *outcome.later] if outcome.turn and outcome.next else turns
    return [on, *(turn for turn in waiting if turn.turn != on.turn and turn.players)]


def _fold(book: Book) -> tuple[dict[int, _Draw], Book]:
    """The draws by their first race, and the book as if each had been that one race."""
    draws: dict[int, _Draw] = {}
    draw_of = {p.race: p.turn.first_race if p.turn else p.race for p in book.played}
    for played in book.played:
        draws.setdefault(draw_of[played.race], _Draw(played))
    for _, played in book.not_void():
        draws[draw_of[played.race]].races[played.turn.heat if played.turn else 0] = played
    counted = {played.race for draw in draws.values() for played in draw.races.values()}
    begun = [0, *accumulate(played.race in draws for played in book.played)]

    def folded(c: Correction) -> Correction:
        if c.after > len(book.played):  # made in the race that is on, so after that race's round
            return replace(c, after=len(draws) + 1)
        race, during = draw_of.get(c.race, 0), draw_of.get(c.during, 0)
        return replace(c, race=race, during=during, after=begun[c.after])

    corrections = tuple(
        folded(c)
        for c in book.corrections
        if c.kind != "void" and (c.kind != "place" or c.race in counted)
    )
    races = tuple(draw.as_one_race() for draw in draws.values())
    return draws, replace(book, played=races, corrections=corrections)


def _split(whole: Round) -> list[Round]:
    if (count := len(whole.heats)) == 1:
        return [whole]
    return [
        replace(whole, heats=(heat,), byes=whole.byes if turn == 1 else (), turn=turn, turns=count)
        for turn, heat in enumerate(whole.heats, start=1)
    ]


def _turns_played(whole: Round, draws: dict[int, _Draw]) -> Iterator[Round]:
    races = draws[whole.race or 0].races
    for index, turn in enumerate(_split(whole)):
        if race := races.get(index):
            yield replace(turn, race=race.race, deal=race.deal)
