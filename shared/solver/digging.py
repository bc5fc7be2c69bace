"""The complete search for building by suit with kings-only columns.

A step digs one fixed card out of a column. From each new position the search first *dashes*: it
follows, depth first, only those series of digs in one column that end in a gain. That wins most
deals. Every position that it passes is also queued to have all of its single steps tried, best
first, which makes the search complete. `docs/technical/solver.md` says why these steps miss no win.
"""

from eightoff.shared.engine.moves import COLUMN_COUNT
from eightoff.shared.solver import bits
from eightoff.shared.solver.bits import ONE
from eightoff.shared.solver.masks import CARDS, KINGS, THRONES, Masks
from eightoff.shared.solver.tables import BEFORE, FIRST_NOTE, Queue, Table

# The fixed card to dig out, the throne to clear first (either may be 0), and the thrones that
# are held while the card moves.
Dig = tuple[int, int, int]

# A position's key is its tops, its loose cards and its wanted ones. Its notes say how it was
# reached: by digging from a first card down to a last, and how many steps ago there was a gain.
# The last note has the thrones of that `Dig`, and one bit lower the throne that it cleared.
_FIRST, _LAST, _IDLE, _THRONES = range(FIRST_NOTE, FIRST_NOTE + 4)
# What puts a position back in the queue. Fitted on deals 100,001 to 124,000.
_PER_CELL, _PER_CARD_LEFT, _PER_LOOSE_CARD, _PER_IDLE_STEP = 6, 3, -1, 10
_PRIORITIES = 512


def find_plan(masks: Masks, cells: int) -> list[Dig] | None:
    """The digs that win, or `None` once every reachable position has been tried."""
    search = Digging(masks, cells)
    while search.advance(10_000):
        pass
    return search.plan()


class Digging:
    """A search for a win with so many cells. Call `advance` until it has ended."""

    def __init__(self, masks: Masks, cells: int) -> None:
        self._masks, self._cells = masks, cells
        self._seen, self._queue = Table(), Queue(_PRIORITIES)
        self._stages = Table()  # by wanted cards, the tops that have been dashed from
        self._won = 0  # the entry of the won position
        self._dash(self._masks.tops, self._masks.loose, self._masks.wanted, 0, 0, 0, 0, 0)

    def advance(self, positions: int) -> bool:
        """Try all the steps from at most so many positions. Returns whether there is more to do."""
        while positions and self._queue.size and not self._won:
            self._try_every_step(self._queue.pop())
            positions -= 1
        return self._queue.size > 0 and not self._won

    def plan(self) -> list[Dig] | None:
        """The digs that win, or `None` if no win has been found."""
        if not self._won:
            return None
        plan = []
        for entry in self._seen.way_to(self._won)[1:]:
            card, last = self._seen.words[entry + _FIRST], self._seen.words[entry + _LAST]
            thrones = self._seen.words[entry + _THRONES]
            while card != last:
                plan.append((card, 0, thrones & ~(last >> 1)))
                card = self._masks.next_top[bits.length(card)]
            plan.append((last, thrones << 1 & THRONES, thrones & THRONES))
        return plan

    def _dash(
        self,
        tops: int,
        loose: int,
        wanted: int,
        before: int,
        first: int,
        last: int,
        thrones: int,
        idle: int,
    ) -> None:
        """Settle a position that digging from `first` to `last` has led to, and go on from it."""
        if wanted & (tops | loose):
            tops, loose, wanted = self._masks.sent_up(tops, loose, wanted)
            idle = 0
        while True:
            held = (loose + (tops << 1)) & loose
            seats = KINGS if bits.count(tops) < COLUMN_COUNT else 0
            if not (kings := held & seats):
                break
            tops |= (kings & -kings) >> 1
        seen = self._seen
        entry = seen.enter(tops, loose, wanted)
        if not seen.is_new:
            return
        seen.words[entry + BEFORE], seen.words[entry + _IDLE] = before, idle
        seen.words[entry + _FIRST], seen.words[entry + _LAST] = first, last
        seen.words[entry + _THRONES] = thrones
        if not tops:
            self._won = entry
            return
        used = bits.count(held)
        columns = tops & CARDS
        if used >= self._cells:
            columns &= (tops | loose ^ held) << 1 | seats
        if not columns:
            return
        priority = (
            _PER_CELL * used
            + _PER_CARD_LEFT * bits.count(self._masks.cards_left(wanted))
            + _PER_LOOSE_CARD * bits.count(loose)
            + _PER_IDLE_STEP * idle
        )
        self._queue.push(priority, entry)
        if not idle or self._has_a_new_top(tops, wanted):
            self._dig_for_gains(entry, columns, held, seats)

    def _has_a_new_top(self, tops: int, wanted: int) -> bool:
        """Without a top that is new at this stage, a dash would most likely repeat another."""
        note = self._stages.enter(wanted, 0, 0) + FIRST_NOTE
        tried = self._stages.words[note]
        self._stages.words[note] = tried | tops
        return tops & ~tried != 0

    def _dig_for_gains(self, entry: int, columns: int, held: int, seats: int) -> None:
        """First in the columns that have a wanted card, then in those that have one of use."""
        masks, seen = self._masks, self._seen
        tops, loose, wanted = seen.words[entry], seen.words[entry + 1], seen.words[entry + 2]
        thrones = tops & THRONES
        royal = (loose + (thrones << 1) ^ loose) | seats  # what would join or start a king's run
        useful = held >> 1 | royal
        used, postponed = bits.count(held), 0
        while (columns or postponed) and not self._won:
            if columns:
                index = bits.length(columns)
                first = ONE << index - 1
                columns ^= first
                buried = masks.buried[index]
                if not buried & wanted:
                    if (buried | first) & useful or not buried:
                        postponed |= first
                    continue
            else:
                first = postponed & -postponed
                postponed ^= first
            bit, now_tops, now_loose, now_held, need = first, tops, loose, held, used
            while True:
                if not bit & ((now_tops | now_loose ^ now_held) << 1 | seats):
                    need += 1
                if bit << 1 & now_loose:
                    need += _load(bit, now_loose)
                if need > self._cells:
                    break
                index = bits.length(bit)
                top, run = masks.next_top[index], masks.next_run[index]
                now_tops ^= bit | top
                now_loose |= bit | run
                now_held = (now_loose + (now_tops << 1)) & now_loose
                need = bits.count(now_held)
                if (
                    bit & royal
                    or wanted & (top | run)
                    or need < used
                    or (not top and now_held & KINGS)
                ):
                    seat = (bit & seats) >> 1
                    now_tops |= seat
                    self._dash(now_tops, now_loose, wanted, entry, first, bit, thrones | seat, 0)
                    break
                if not top & CARDS:
                    break
                bit = top

    def _try_every_step(self, entry: int) -> None:
        masks, seen = self._masks, self._seen
        tops, loose, wanted = seen.words[entry], seen.words[entry + 1], seen.words[entry + 2]
        idle = seen.words[entry + _IDLE] + 1
        held = (loose + (tops << 1)) & loose
        free, thrones = self._cells - bits.count(held), tops & THRONES
        seats = KINGS if bits.count(tops) < COLUMN_COUNT else 0
        lands = (tops | loose ^ held) << 1 | seats
        columns = tops ^ thrones if free else (tops ^ thrones) & lands
        while columns and not self._won:
            index = bits.length(columns)
            bit, top, run = ONE << index - 1, masks.next_top[index], masks.next_run[index]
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
            after = tops ^ bit ^ top | seat
            self._dash(after, loose | bit | run, wanted, entry, bit, bit, thrones | seat, idle)
        if thrones and free and not seats:
            self._try_changes_of_king(entry, free, idle)

    def _try_changes_of_king(self, entry: int, free: int, idle: int) -> None:
        """Each way to give a king's column to another king."""
        masks, seen = self._masks, self._seen
        tops, loose, wanted = seen.words[entry], seen.words[entry + 1], seen.words[entry + 2]
        thrones = untried = tops & THRONES
        while untried:
            old = untried & -untried
            untried ^= old
            spare = free - _load(old, loose)
            kings = KINGS & (tops | loose & ~(thrones << 1)) if spare >= 0 else 0
            while kings and not self._won:
                king = kings & -kings
                kings ^= king
                after, kept = tops ^ old | king >> 1, thrones ^ old | old >> 1
                if king & loose:
                    self._dash(after, loose, wanted, entry, 0, 0, kept, idle)
                # Going straight there takes one cell fewer than going by way of a cell.
                elif _load(king, loose) <= spare:
                    index = bits.length(king)
                    after ^= king | masks.next_top[index]
                    freed = loose | king | masks.next_run[index]
                    self._dash(after, freed, wanted, entry, king, king, kept | king >> 1, idle)


def _load(bit: int, loose: int) -> int:
    """How many cards lie on a fixed card or a throne."""
    return bits.count((loose + (bit << 1)) & loose ^ loose)
