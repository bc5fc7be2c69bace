cimport cython

cdef int COLUMN_COUNT, UP, _TO_EMPTY_COLUMN, _TO_CELL, _TO_FOUNDATION, _NO_CARD
cdef tuple MOVES

cdef class Piles:
    cdef list moves
    cdef int places
    cdef int[17] last
    cdef int[57] below, place_of

    @cython.locals(place=int, first=int)
    cdef int place_for(self, int onto) noexcept
    @cython.locals(source=int, end=int)
    cdef void shift(self, int card, int target)
    @cython.locals(target=int)
    cdef void take(self, int card, int onto)
    cdef void _put(self, int card, int place) noexcept

@cython.locals(piles=Piles)
cpdef list moves_for(position, steps)
