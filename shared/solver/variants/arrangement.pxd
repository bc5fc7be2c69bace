cimport cython

from eightoff.shared.engine cimport autoplay
from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask

cdef int NO_CARD, TO_CELL, TO_EMPTY_COLUMN, TO_FOUNDATION
cdef int _AS_IT_BEGAN, _AT_THE_FOOT, _IN_A_CELL, _UP, _ON_A_PARENT, _ON_THE_OTHER_PARENT, _WAYS
cdef Mask ONE, _ACES, _ALL_CARDS

@cython.final
cdef class Arrangement:
    cdef bint by_suit
    cdef list steps
    cdef Mask covered
    cdef Mask[52] parents
    cdef Mask[6] _lying
    cdef int[52] below, above, _way_of
    cdef int[312] _rests_on

    cdef Mask feet(self) noexcept
    cdef Mask held(self) noexcept
    cdef Mask up(self) noexcept
    cdef Mask out_of_order(self) noexcept
    cdef Mask wanted(self) noexcept
    cdef bint is_won(self) noexcept
    cdef bint is_spared(self, int card) noexcept
    cdef (Mask, Mask, Mask) key(self) noexcept
    @cython.locals(
        now_low=Mask, now_middle=Mask, now_high=Mask, changed=Mask, to_lift=Mask, card=int, way=int
    )
    cdef void restore(self, Mask low, Mask middle, Mask high) noexcept
    cdef int move(self, int card, int onto) except -1
    @cython.locals(needed=Mask, ready=Mask, card=int)
    cdef int settle(self) except -1
    @cython.locals(card=int, onto=int)
    cdef void _read(self, position)
    cdef inline int _way(self, int card, int onto) noexcept
    @cython.locals(below=int)
    cdef inline void _lift(self, int card) noexcept
    cdef inline void _lay(self, int card, int onto, int way) noexcept
