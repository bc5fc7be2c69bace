"""What a search remembers, in flat arrays of numbers: compiled, they need no Python objects."""

from array import array

# An entry is eight 64-bit words, which is one line of a processor's cache. The first three are
# its key, and the next is the entry that it was reached from. A search names the rest as it likes.
BEFORE, FIRST_NOTE = 3, 4
_BEFORE = BEFORE  # as a C number, when compiled
_ENTRY_WORDS = 8
_FIRST_SIZE_BITS = 7
_64_BITS, _UPPER_HALF = (1 << 64) - 1, (1 << 64) - (1 << 32)
_SCATTER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio
_WORD, _NUMBER = array("Q", [0]), array("I", [0])


class Table:
    """A set of keys, each with some notes. An entry is known by its index in `words`, never 0."""

    def __init__(self) -> None:
        self.size = 0
        self.is_new = False  # whether the last `enter` made its entry
        self._size_bits = _FIRST_SIZE_BITS
        self.words = _WORD * (_ENTRY_WORDS << _FIRST_SIZE_BITS)
        # At most half are in use. Each has the upper half of a key's hash, over its entry's number,
        # so that another key is passed without a look at its entry.
        self._slots = _WORD * (2 << _FIRST_SIZE_BITS)

    def enter(self, first: int, second: int, third: int) -> int:
        """The entry with this key. If it is new, its other words are 0."""
        mixed = (first * _SCATTER + second) & _64_BITS
        mixed = ((mixed ^ mixed >> 32) * _SCATTER + third) & _64_BITS
        tag = (mixed ^ mixed >> 32) * _SCATTER & _UPPER_HALF
        slot = tag >> (63 - self._size_bits)
        while taken := self._slots[slot]:
            if taken & _UPPER_HALF == tag:
                entry = _ENTRY_WORDS * (taken ^ tag)
                if (
                    self.words[entry] == first
                    and self.words[entry + 1] == second
                    and self.words[entry + 2] == third
                ):
                    self.is_new = False
                    return entry
            slot = (slot or len(self._slots)) - 1
        self.is_new = True
        self.size += 1
        self._slots[slot] = tag | self.size
        entry = _ENTRY_WORDS * self.size
        self.words[entry], self.words[entry + 1], self.words[entry + 2] = first, second, third
        if (self.size + 1) >> self._size_bits:
            self._grow()
        return entry

    def way_to(self, entry: int) -> list[int]:
        """The entries that lead to this one, from the first, and then itself."""
        way = []
        while entry:
            way.append(entry)
            entry = self.words[entry + _BEFORE]
        way.reverse()
        return way

    def _grow(self) -> None:
        self._size_bits += 1
        self.words = _doubled(self.words)
        slots = self._slots
        self._slots = _WORD * (2 * len(slots))
        for old_slot in range(len(slots)):
            if taken := slots[old_slot]:
                slot = taken >> (63 - self._size_bits)
                while self._slots[slot]:
                    slot = (slot or len(self._slots)) - 1
                self._slots[slot] = taken


class Queue:
    """Numbers, by a small whole priority: the lowest first, and of those the latest."""

    def __init__(self, priorities: int) -> None:
        self.size = 0
        self.lowest = 0  # after `pop`, the priority of what it gave
        # Each priority is a chain of links, and so are the links that are free. A link is two
        # words: a number, and the index of the next link.
        self._chains = _NUMBER * priorities
        self._links = _WORD * (4 << _FIRST_SIZE_BITS)
        self._free = self._last_used = 0

    def push(self, priority: int, number: int) -> None:
        """A priority outside the range counts as the nearest within it."""
        priority = max(0, min(priority, len(self._chains) - 1))
        link = self._free
        if link:
            self._free = self._links[link + 1]
        else:
            link = self._last_used = self._last_used + 2
            if link == len(self._links):
                self._links = _doubled(self._links)
        self._links[link], self._links[link + 1] = number, self._chains[priority]
        self._chains[priority] = link
        if priority < self.lowest or not self.size:
            self.lowest = priority
        self.size += 1

    def pop(self) -> int:
        """The queue must not be empty."""
        while not self._chains[self.lowest]:
            self.lowest += 1
        link = self._chains[self.lowest]
        self._chains[self.lowest] = self._links[link + 1]
        self._links[link + 1], self._free = self._free, link
        self.size -= 1
        return self._links[link]


def _doubled(words: "array[int]") -> "array[int]":
    longer = _WORD * (2 * len(words))
    memoryview(longer)[: len(words)] = words
    return longer
