import itertools
import random

import pytest

from eightoff.shared.tournament.formats.table import format_of
from tests.tournament_samples import begin, correct, play, shown


def stages(book):
    return format_of(book.plan).stages(shown(book))


def cup(count, **plan):
    return begin(count, format="knockout", **plan)


def filled(stage, before):
    """A forecast's heats, with whoever then took each place in the stage before."""

    def who(slot):
        return slot.player or before.heats[slot.source].slots[slot.source_place - 1].player

    return [(heat.number, {who(slot) for slot in heat.slots}) for heat in stage.heats]


@pytest.mark.parametrize("count", [3, 6, 10, 17, 33, 255])
@pytest.mark.parametrize(
    "plan",
    [
        {"heat_size": 2},
        {"heat_size": 2, "qualifying": True},
        {"heat_size": 4, "advancing": 2},
        {"heat_size": 3, "advancing": 2},
        {"heat_size": 8, "advancing": 3, "in_turns": True},
    ],
    ids=str,
)
def test_what_is_foreseen_is_what_is_then_drawn(count, plan):
    rng, book = random.Random(count), cup(count, **plan)
    at_first, forecasts = stages(book), []
    while coming := shown(book).next:
        forecasts += [stage for stage in stages(book) if stage.number == coming.number + 1]
        book = play(book, lambda _: rng.randrange(1, 10**12))
    played = {stage.number: stage for stage in stages(book)}
    for forecast in forecasts:
        before = played[forecast.number - 1]
        assert filled(forecast, before) == filled(played[forecast.number], before)

    def shape(stage):
        return stage.kind, [sorted(s.source or 0 for s in heat.slots) for heat in stage.heats]

    assert list(map(shape, at_first)) == list(map(shape, played.values()))


def test_a_race_off_holds_a_place_open_and_then_fills_it():
    tied = play(cup(8), lambda player: {5: 4}.get(player, player))
    first, final = stages(tied)
    assert [(s.player, s.goes_on, s.race_off) for s in first.heats[0].slots] == [
        (1, True, False),
        (4, False, True),
        (5, False, True),
        (8, False, False),
    ]
    assert [slot.player for slot in final.heats[0].slots] == [1, 2, 0, 3]
    for settled in (play(tied, {5: 1, 4: 2}.get), correct(tied, "withdraw", 4)):
        first, final = stages(settled)
        assert [slot.player for slot in first.heats[0].slots if slot.goes_on] == [1, 5]
        assert [(s.player, s.source) for s in final.heats[0].slots][2] == (5, 0)


def test_an_endless_knockout_is_foreseen_only_so_far():
    assert len(stages(cup(255, heat_size=64, advancing=63))) < 20


@pytest.mark.parametrize("seed", range(40))
def test_every_slot_leads_back_to_its_heat_whatever_happens(seed):
    rng = random.Random(seed)
    count, size = rng.randrange(14), rng.choice([2, 2, 3, 4])
    book = cup(count, heat_size=size, qualifying=seed % 3 == 0, in_turns=seed % 2 == 0)
    for _ in range(20):
        bracket = stages(book)
        for before, stage in itertools.pairwise(bracket):
            for slot in (slot for heat in stage.heats for slot in heat.slots):
                if slot.source is not None:
                    assert slot.player in (0, *(s.player for s in before.heats[slot.source].slots))
        if not (coming := shown(book).next) or not coming.players:
            break
        player, race = rng.choice(coming.players), rng.randint(0, len(book.played))
        if rng.random() < 0.7:
            book = play(book, lambda _: rng.choice([None, 1, 2, 3, 4]))
        else:
            kind = rng.choice(["withdraw", "disqualify", "void", "place"])
            book = correct(book, kind, player, race=race, place=1)
