import pytest
from hypothesis import given

from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import CELLS, COLUMNS, MOVES, UP, Move
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import IllegalMoveError, InputError
from tests.support import all_cards, cards, moves, positions, sketch

SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS".split()  # noqa: SIM905
CLUBS = "2C 3C 4C 5C 6C 7C 8C 9C".split()  # noqa: SIM905
ANY, ALTERNATING = Rules(empty="any"), Rules(build="alternating")


def allowed(position, move):
    return position.allows(*moves(move))


def longest_run(move, free, empty_columns, rules):
    """How many spades can move from column 1, either onto their king or with it."""

    def position(length):
        onto_king = move.startswith("QS")
        run = " ".join(SPADES[onto_king:][:length])
        filler = [f"{rank}D" for rank in "234567"][: 6 - empty_columns]
        held = " ".join(CLUBS[: 8 - free])
        return sketch(f"9H {run}", "KS" if onto_king else "", *filler, cells=held, rules=rules)

    return max(length for length in range(1, 13) if allowed(position(length), move))


@pytest.mark.parametrize("free", range(9))
@pytest.mark.parametrize("empty_columns", [0, 1, 2])
@pytest.mark.parametrize("move", ["QS-2", "KS-2"])
def test_the_run_limit_is_free_cells_plus_one(move, free, empty_columns):
    assert longest_run(move, free, empty_columns, Rules()) == free + 1
    doubled = (free + 1) * 2**empty_columns  # the target is never among the empty columns here
    assert longest_run(move, free, empty_columns, ANY) == min(doubled, 12)


def test_the_limit_that_is_shown():
    assert sketch("2H", cells="2C 3C 4C").run_limit == 6
    assert sketch(*(f"{r}H" for r in "234567"), cells="2C 3C 4C", rules=ANY).run_limit == 24


@pytest.mark.parametrize(
    ("top", "by_suit", "alternating"),
    [
        ("8S", True, False),
        ("8C", False, False),
        ("8H", False, True),
        ("8D", False, True),
        ("6S", False, False),
        ("9S", False, False),
        ("7H", False, False),
    ],
)
def test_building(top, by_suit, alternating):
    assert allowed(sketch("7S", top), "7S-2") == by_suit
    assert allowed(sketch("7S", top, rules=ALTERNATING), "7S-2") == alternating


def test_ranks_do_not_wrap_around():
    assert not allowed(sketch("KS", "AS"), "KS-2")


def test_an_empty_column_takes_only_a_king():
    assert [allowed(sketch("2H QS", "KC"), m) for m in ("QS-3", "KC-3")] == [False, True]
    assert allowed(sketch("2H QS", rules=ANY), "QS-3")


def test_a_run_keeps_its_order():
    after = sketch("2H 7S 6S 5S", "8S").play(*moves("7S-2"))
    assert after.columns[:2] == (cards("2H"), cards("8S 7S 6S 5S"))


@pytest.mark.parametrize(
    ("card", "lifted"), [("6S", "6S 5S"), ("9H", ""), ("9D", "9D"), ("4H", "4H"), ("3H", "")]
)
def test_only_a_run_or_a_card_on_top_can_be_lifted(card, lifted):
    assert sketch("9H 6S 5S", cells="9D", up="4H").run_from(*cards(card)) == cards(lifted)


def test_a_foundation_card_may_come_down():
    position = sketch("6H", up="5H")
    assert position.play(*moves("5H-1")) == sketch("6H 5H", up="4H")
    assert position.play(*moves("5H-a")) == sketch("6H", cells="5H", up="4H")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7S-2", "7S is covered by 5S"),
        ("6H-up", "6H is covered by 5H"),
        ("6H-c", "6H is covered by 5H"),
        ("5S-up", "5S is not next on its foundation"),
        ("5S-2", "5S does not go on 8S"),
        ("5S-8", "Only a king"),
        ("5S-a", "Cell a is taken"),
        ("5S-g", "no cell g"),
        ("5S-1", "there already"),
        ("9D-a", "there already"),
        ("4H-up", "there already"),
        ("3H-c", "3H is not on top of its foundation"),
    ],
)
def test_an_illegal_move_has_a_reason(move, reason):
    position = sketch("7S 5S", "8S", "6H 5H", cells="9D", up="4H", rules=Rules(cells=6))
    with pytest.raises(IllegalMoveError, match=reason):
        position.play(*moves(move))


def test_all_52_up_wins():
    position = sketch("KS", up="KC KD KH QS")
    assert (position.won, position.play(*moves("KS-up")).won) == (False, True)


@pytest.mark.parametrize("options", [{"cells": 3}, {"cells": 9}, {"empty": "x"}, {"build": "x"}])
def test_no_other_variants(options):
    with pytest.raises(InputError):
        Rules(**options)


@given(positions())
def test_every_legal_move_is_listed_and_keeps_52_cards(position):
    legal = [move for card in PACK for move in MOVES[card] if position.allows(move)]
    assert legal == list(position.legal_moves())
    for move in legal:
        after = position.play(move)
        assert all_cards(after) == list(PACK)
        assert after.place_of(move.card) == move.to != position.place_of(move.card)


def move_singly(position, run, target):
    """Move a run one card at a time, by way of cells and, if allowed, other empty columns."""
    free = [place for place, card in zip(CELLS, position.cells, strict=False) if card is None]

    def transfer(run, target, spare):
        if len(run) <= len(free) + 1:
            parked = [Move(card, cell) for card, cell in zip(run[:0:-1], free, strict=False)]
            return [*parked, *(Move(card, target) for card in run)]
        half = len(run) // 2
        lower, upper, rest = run[:half], run[half:], spare[1:]
        return (
            transfer(upper, spare[0], rest)
            + transfer(lower, target, rest)
            + transfer(upper, target, rest)
        )

    spare = [place for place in COLUMNS if not position.columns[place] and place != target]
    for move in transfer(run, target, spare):
        assert len(position.run_from(move.card)) == 1
        position = position.play(move)
    return position


@given(positions())
def test_a_legal_run_move_can_be_played_as_single_moves(position):
    for move in position.legal_moves():
        if move.to.is_column and position.place_of(move.card) != UP:
            assert move_singly(position, position.run_from(move.card), move.to) == position.play(
                move
            )


def test_a_doubled_run_move_can_be_played_as_single_moves():
    rules = Rules(cells=4, empty="any")
    position = sketch(
        " ".join(SPADES[1:9]), "KS", "2D", "3D", "4D", "5D", cells="2C 3C 4C", rules=rules
    )
    move = moves("QS-2")[0]
    assert move_singly(position, position.run_from(move.card), move.to) == position.play(move)
