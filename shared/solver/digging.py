"""The complete search for building by suit with kings-only columns.

A step digs one fixed card out of a column. From each new position the search first *dashes*: it
follows, depth first, only those series of digs in one column that end in a gain. That wins most
deals. Every position that it passes is also queued to have all of its single steps tried, best
first, which makes the search complete. `docs/technical/solver.md` says why these steps miss no win.

The loops are written out flat, because most of the solver's time is spent in them.
"""

from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from itertools import count

from eightoff.shared.engine.moves import COLUMN_COUNT
from eightoff.shared.solver.masks import (
    CARDS,
    KINGS,
    THRONES,
    Fixed,
    Masks,
    Under,
    bits,
    cards_left,
)

# The fixed card to dig out, the throne to clear first (either may be 0), and the thrones that
# are held while the card moves.
Dig = tuple[int, int, int]
# The way to a position: the way to the one before, the first card of a series, its last dig.
_Trail = tuple["_Trail | None", int, int, int, int]
# Tops, loose, wanted, cells in use, steps since the last gain, and the way there.
_State = tuple[int, int, int, int, int, _Trail]

# What puts a position back in the queue. Fitted on deals 100,001 to 124,000.
_PER_CELL, _PER_CARD_LEFT, _PER_LOOSE_CARD, _PER_IDLE_STEP = 6, 3, -1, 10
# A set files a number by its lowest bits, which alone would tell only of the clubs.
_SCATTER = 0x2545F491
_POSITIONS_A_PAUSE = 64


def find_plan(masks: Masks, cells: int) -> list[Dig] | None:
    """The digs that win, or `None` once every reachable position has been tried."""
    steps = search(masks, cells)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        plan: list[Dig] | None = end.value
        return plan


def search(masks: Masks, cells: int) -> Generator[None, None, list[Dig] | None]:
    """As `find_plan`, but it pauses about once a millisecond, for a caller with more to do."""
    under = masks.under
    seen: set[int] = set()  # the tops say all there is to say about a position
    passed: list[_State] = []
    tops_tried: dict[int, int] = {}

    def dash(tops: int, loose: int, wanted: int, trail: _Trail, idle: int) -> _Trail | None:
        while going := wanted & (tops | loose):
            idle = 0
            wanted ^= going | going >> 1
            fixed = going & tops
            loose ^= going ^ fixed if fixed else going
            while fixed:
                bit, top, run, _ = under[fixed.bit_length()]
                fixed ^= bit
                tops ^= bit | top
                if run:
                    loose |= run
        if not tops:
            return trail
        held = (loose + (tops << 1)) & loose
        seats = KINGS if tops.bit_count() < COLUMN_COUNT else 0
        while kings := held & seats:
            tops |= (kings & -kings) >> 1
            held = (loose + (tops << 1)) & loose
            seats = KINGS if tops.bit_count() < COLUMN_COUNT else 0
        if (key := tops * _SCATTER) in seen:
            return None
        seen.add(key)
        used = held.bit_count()
        lands = (tops | loose ^ held) << 1 | seats
        columns = tops & CARDS if used < cells else tops & CARDS & lands
        if not columns:
            return None
        passed.append((tops, loose, wanted, used, idle, trail))
        if idle:
            # Without a top that is new at this stage, a dash would most likely repeat another.
            tried = tops_tried.get(wanted, 0)
            if (with_these := tried | tops) == tried:
                return None
            tops_tried[wanted] = with_these

        thrones = tops & THRONES
        royal = (loose + (thrones << 1) ^ loose) | seats if thrones else seats
        useful = held >> 1 | royal
        postponed: list[Fixed] = []
        while columns or postponed:
            if columns:
                first, top, run, buried = entry = under[columns.bit_length()]
                columns ^= first
                if not buried & wanted:
                    if (buried | first) & useful or not buried:
                        postponed.append(entry)
                    continue
            else:
                first, top, run, _ = postponed.pop()
            bit, now_tops, now_loose, now_lands, need = first, tops, loose, lands, used
            while True:
                if not bit & now_lands:
                    need += 1
                if need > cells:
                    break
                if (child := bit << 1) & now_loose:
                    need += ((now_loose + child) & now_loose ^ now_loose).bit_count()
                    if need > cells:
                        break
                now_tops ^= bit | top
                now_loose |= bit | run if run else bit
                if royal and bit & royal:  # it joins a king's run, or is a king and starts one
                    seat = (bit & seats) >> 1
                    step = (trail, first, bit, 0, thrones | seat)
                    won = dash(now_tops | seat, now_loose, wanted, step, 0)
                elif (
                    wanted & (top | run if run else top)
                    or (need := (held := (now_loose + (now_tops << 1)) & now_loose).bit_count())
                    < used
                    or (not top and held & KINGS)
                ):
                    won = dash(now_tops, now_loose, wanted, (trail, first, bit, 0, thrones), 0)
                elif top & CARDS:
                    bit, top, run, _ = under[top.bit_length()]
                    now_lands = (now_tops | now_loose ^ held) << 1 | seats
                    continue
                else:
                    break
                if won:
                    return won
                break
        return None

    won = dash(masks.tops, masks.loose, masks.wanted, (None, 0, 0, 0, 0), 0)
    queue: list[tuple[int, int, _State]] = []
    order, turns = count(0, -1), count(1)
    while not won:
        if not next(turns) % _POSITIONS_A_PAUSE:
            yield
        for state in passed:
            _, loose, wanted, used, idle, _ = state
            cost = (
                _PER_CELL * used
                + _PER_CARD_LEFT * cards_left(wanted).bit_count()
                + _PER_LOOSE_CARD * loose.bit_count()
                + _PER_IDLE_STEP * idle
            )
            heappush(queue, (cost, next(order), state))
        passed.clear()
        if not queue:
            break
        tops, loose, wanted, used, idle, trail = heappop(queue)[2]
        held = (loose + (tops << 1)) & loose
        free, thrones = cells - used, tops & THRONES
        seats = KINGS if tops.bit_count() < COLUMN_COUNT else 0
        lands = (tops | loose ^ held) << 1 | seats
        columns = tops ^ thrones if free else (tops ^ thrones) & lands
        while columns and not won:
            bit, top, run, _ = under[columns.bit_length()]
            columns ^= bit
            need = _load(bit, loose) if bit << 1 & loose else 0
            if not bit & lands:
                need += 1
            if need > free:
                continue
            # Filling the last cell is of use only if what it bares can be used at once.
            if need == free and not bit & lands and top & CARDS:
                bared = top | run
                if not (bared & wanted or bared << 1 & (tops | held) or top & lands):
                    continue
            seat = (bit & seats) >> 1
            if (after := tops ^ bit ^ top | seat) * _SCATTER not in seen:
                step = (trail, bit, bit, 0, thrones | seat)
                won = dash(after, loose | bit | run, wanted, step, idle + 1)
        if thrones and free and not seats and not won:
            for card, evicted, kept, after, freed in _changes_of_king(tops, loose, under, free):
                if won := dash(after, freed, wanted, (trail, card, card, evicted, kept), idle + 1):
                    break
    # `dash` refers to itself, and would keep all of this until the garbage collector came.
    dash = None  # type: ignore[assignment]
    return _digs_of(won, under) if won else None


def _load(bit: int, loose: int) -> int:
    """How many cards lie on a fixed card or a throne."""
    return ((loose + (bit << 1)) & loose ^ loose).bit_count()


def _changes_of_king(
    tops: int, loose: int, under: Under, free: int
) -> Iterator[tuple[int, int, int, int, int]]:
    """Each way to give a king's column to another king: a `Dig`, then the tops and loose cards."""
    thrones = tops & THRONES
    for old in bits(thrones):
        spare = free - _load(old, loose)
        for king in bits(KINGS & (tops | loose & ~(thrones << 1)) if spare >= 0 else 0):
            if king & loose:
                yield 0, old, thrones ^ old, tops ^ old | king >> 1, loose
            # Going straight there takes one cell fewer than going by way of a cell.
            elif _load(king, loose) <= spare:
                _, top, run, _ = under[king.bit_length()]
                after = tops ^ king ^ top ^ old | king >> 1
                yield king, old, thrones ^ old | king >> 1, after, loose | king | run


def _digs_of(trail: _Trail, under: Under) -> list[Dig]:
    before, card, last, evicted, thrones = trail
    if before is None:
        return []
    plan = _digs_of(before, under)
    while card != last:
        plan.append((card, 0, thrones & ~(last >> 1)))
        card = under[card.bit_length()][1]
    plan.append((last, evicted, thrones))
    return plan
