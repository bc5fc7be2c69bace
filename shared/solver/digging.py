"""The complete search for building by suit with kings-only columns."""

from collections.abc import Iterator

from eightoff.shared.moves import COLUMN_COUNT, Move
from eightoff.shared.rules import Position
from eightoff.shared.solver.masks import KINGS, THRONES, bits, masks_of
from eightoff.shared.solver.spelling import Dig, spell_out


def find_win(position: Position) -> list[Move] | None:
    """Winning moves, or `None` once every reachable position has been tried."""
    masks = masks_of(position)
    under, cells = masks.under, position.rules.cells
    seen = set()

    def digs(tops: int, loose: int) -> Iterator[tuple[Dig, int, int]]:
        held = (loose + (tops << 1)) & loose
        free = cells - held.bit_count()
        thrones = tops & THRONES

        def load(bit: int) -> int:
            return ((loose + (bit << 1)) & loose ^ loose).bit_count()

        for bit in bits(tops ^ thrones):
            top, chain = under[bit]
            after, freed = tops ^ bit ^ top, loose | bit | chain
            if bit & KINGS and tops.bit_count() < COLUMN_COUNT:
                if load(bit) <= free:
                    yield (bit, 0, thrones | bit >> 1), after | bit >> 1, freed
                continue
            if load(bit) + (not bit >> 1 & (tops | loose ^ held)) <= free:
                yield (bit, 0, thrones), after, freed
            for old in bits(thrones if bit & KINGS else 0):
                if load(bit) + load(old) <= free:
                    yield (bit, old, thrones ^ old | bit >> 1), after ^ old | bit >> 1, freed
        for king in bits(held & KINGS):
            for old in bits(thrones):
                if load(old) <= free:
                    yield (0, old, thrones ^ old), tops ^ old | king >> 1, loose

    def search(tops: int, loose: int, wanted: int) -> list[Dig] | None:
        while going := wanted & (tops | loose):
            wanted ^= going | going >> 1
            loose &= ~going
            for bit in bits(going & tops):
                top, chain = under[bit]
                tops ^= bit | top
                loose |= chain
        if not tops:
            return []
        for king in bits(loose & KINGS & ~(tops << 1)):
            if tops.bit_count() < COLUMN_COUNT:
                tops |= king >> 1
        if tops not in seen:
            seen.add(tops)
            for dig, next_tops, next_loose in digs(tops, loose):
                if (rest := search(next_tops, next_loose, wanted)) is not None:
                    return [dig, *rest]
        return None

    plan = search(masks.tops, masks.loose, masks.wanted)
    return None if plan is None else spell_out(position, masks, plan)
