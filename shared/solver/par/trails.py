"""The moves that a short win can need, on bit masks, and the way back from them to real moves."""

from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.moves import COLUMN_COUNT, Move
from eightoff.shared.engine.rules import Position
from eightoff.shared.solver import bits
from eightoff.shared.solver.masks import CARD, KINGS, THRONES, Masks
from eightoff.shared.solver.par.bound import Bound
from eightoff.shared.solver.steps import TO_CELL, TO_EMPTY_COLUMN, move_for
from eightoff.shared.solver.tables import BEFORE, FIRST_NOTE, Queue, Table

# A position's key is its tops, its cards in cells and its loose ones. Its notes have the wanted
# cards, and the cheapest way there so far: its cost, and the last move's cards and where they went.
_WANTED, _COST, _CARDS, _TO_CELLS = range(FIRST_NOTE, FIRST_NOTE + 4)
_FROM_THE_ACES = sorted(CARD, reverse=True)


class Trails:
    """A search for a win that costs less than `limit`. A subclass says what to try first."""

    def __init__(self, position: Position, limit: int, priorities: int) -> None:
        self.limit = limit
        self.masks = Masks(position)
        self.bound = Bound(position, self.masks)
        self.seen, self.queue = Table(), Queue(max(priorities, 1))
        self._position = position
        self._reach(0, 0, False, self.masks.tops, self.masks.loose, self.masks.held)

    def priority(self, cost: int, loose: int, held: int, wanted: int) -> int:
        """Low for a position to try early, and -1 for one to leave out."""
        raise NotImplementedError

    def next_position(self) -> int:
        """The entry of the queue's first, or 0 if there is none."""
        while self.queue.size:
            queued = self.queue.pop()
            entry = queued >> 16
            if self.seen.words[entry + _COST] == queued & 0xFFFF:  # or it has been reached for less
                return entry
        return 0

    def is_won(self, entry: int) -> bool:
        return not self.seen.words[entry]

    def try_moves(self, entry: int, every: bool) -> None:
        """Unless it is to be `every` move, a run with a column to go to does not go to cells."""
        masks, seen = self.masks, self.seen
        tops, held, loose = seen.words[entry], seen.words[entry + 1], seen.words[entry + 2]
        free, lying = masks.cells - bits.count(held), loose ^ held
        seats = KINGS if bits.count(tops) < COLUMN_COUNT else 0
        lands = (tops | lying) << 1 | seats
        untried = held & lands
        while untried:
            bit = untried & -untried
            untried ^= bit
            self._reach(entry, bit, False, tops | (bit & seats) >> 1, loose, held ^ bit)
        untried = tops
        while untried:
            bit = untried & -untried
            untried ^= bit
            run = (lying + (bit << 1)) & lying ^ lying
            load = bits.count(run)
            if load > free:
                continue
            if bit & THRONES:
                if not seats:
                    self._reach(entry, run, True, tops ^ bit, loose, held | run)
                continue
            index = bits.length(bit)
            after, freed = tops ^ bit ^ masks.next_top[index], loose | bit | masks.next_run[index]
            if load < free and (every or not bit & lands):
                self._reach(entry, run | bit, True, after, freed, held | run | bit)
            if bit & lands:
                self._reach(entry, bit, False, after ^ (bit & seats) >> 1, freed, held)

    def moves_to(self, entry: int) -> list[Move]:
        position, moves = self._position, []
        for passed in self.seen.way_to(entry):
            cards, to_cells = self.seen.words[passed + _CARDS], self.seen.words[passed + _TO_CELLS]
            for bit in [bit for bit in _FROM_THE_ACES if bit & cards]:
                onto = TO_CELL if to_cells else CARD.get(bit >> 1, TO_EMPTY_COLUMN)
                moves.append(move_for(position, (CARD[bit], onto)))
                position = position.play(moves[-1])
            going_up = sweep(position)
            moves += going_up
            position = position.play(*going_up)
        return moves

    def _reach(
        self, before: int, cards: int, to_cells: bool, tops: int, loose: int, held: int
    ) -> None:
        seen = self.seen
        if before:
            wanted = seen.words[before + _WANTED]
            cost = seen.words[before + _COST] + (bits.count(cards) if to_cells else 1)
        else:
            wanted, cost = self.masks.wanted, 0
        if wanted & (tops | loose):
            tops, loose, wanted = self.masks.sent_up(tops, loose, wanted)
            held &= loose
        priority = self.priority(cost, loose, held, wanted)
        if priority < 0:
            return
        entry = seen.enter(tops, held, loose)
        known = seen.words[entry + _COST]
        if seen.is_new or cost < known:
            seen.words[entry + _WANTED], seen.words[entry + _COST] = wanted, cost
            seen.words[entry + _CARDS], seen.words[entry + _TO_CELLS] = cards, to_cells
            seen.words[entry + BEFORE] = before
            self.queue.push(priority, entry << 16 | cost)
