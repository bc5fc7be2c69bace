cimport cython

from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask
from eightoff.shared.solver.steps cimport Piles

cdef int COLUMN_COUNT, UP, NO_CARD, TO_CELL, TO_EMPTY_COLUMN, _FIRST_KING
cdef Mask[52] _BIT
cdef int[64] _CARD_AT

@cython.final
cdef class _Speller(Piles):
    cdef int[4] _wanted

    @cython.locals(king=int, card=int, bared=int)
    cdef void follow(self, Mask dug, Mask evicted, Mask thrones)
    @cython.locals(bared=int)
    cdef void _send_up(self, int card)
    @cython.locals(source=int, load=int, free=int, cell=int, column=int)
    cdef void _lift(self, int card, Mask thrones)
    @cython.locals(cell=int, column=int)
    cdef void _free_a_cell(self, Mask thrones, int barred)
    cdef int _column_for(self, int card, Mask thrones) noexcept

@cython.locals(speller=_Speller)
cpdef list spell_out(position, list plan)
