"""Positions and data that many tests use."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import strategies as st

from eightoff.shared.engine.cards import PACK, Card, Suit
from eightoff.shared.engine.deals import MAX_DEAL, deal
from eightoff.shared.engine.notation import parse_card, parse_move
from eightoff.shared.engine.rules import STANDARD, Position, Rules

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
# Seconds. It only ends a test that hangs, so it is far more than a busy machine needs.
PATIENCE = int(os.environ.get("PATIENCE", 120))


def sample(usual, thorough):
    """How many cases a test tries. THOROUGH=1 is for a release, or a change to what it checks."""
    return thorough if os.environ.get("THOROUGH") else usual


rule_sets = st.builds(
    Rules,
    st.integers(4, 8),
    st.sampled_from(["kings", "any"]),
    st.sampled_from(["suit", "alternating"]),
)


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def cards(text):
    return tuple(map(parse_card, text.split()))


def moves(text):
    return tuple(map(parse_move, text.split()))


def sketch(*columns, cells="", up="", rules=STANDARD):
    """A position with only the cards that matter; `up` names the tops of the foundations."""
    held = cards(cells)
    tops = {card.suit: card.rank for card in cards(up)}
    return Position(
        tuple(map(cards, columns)) + ((),) * (8 - len(columns)),
        held + (None,) * (rules.cells - len(held)),
        tuple(tops.get(suit, 0) for suit in Suit),
        rules,
    )


def all_cards(position):
    home = [Card.of(r + 1, s) for s, top in enumerate(position.foundations) for r in range(top)]
    in_columns = [card for column in position.columns for card in column]
    return sorted([*home, *in_columns, *filter(None, position.cells)])


def wander(position, count, rng):
    """The position after some random legal moves, mostly ones that do not just fill cells."""
    for _ in range(count):
        legal = list(position.legal_moves())
        if not legal:
            break
        building = [move for move in legal if not move.to.is_cell]
        position = position.play(rng.choice(building if building and rng.random() < 0.7 else legal))
    assert all_cards(position) == list(PACK)
    return position


@st.composite
def positions(draw):
    start = deal(draw(st.integers(1, MAX_DEAL)), draw(rule_sets))
    return wander(start, draw(st.integers(0, 60)), random.Random(draw(st.integers(0, 2**32))))


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def copy_folder(source, target):
    """Just the contents, since Wine lacks the call that would copy more."""
    return shutil.copytree(source, target, copy_function=shutil.copyfile)


any_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats()
    | st.text()
    | st.binary(),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=6), inner, max_size=4)
    ),
    max_leaves=8,
)
