cimport cython

from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask
from eightoff.shared.solver.masks cimport Masks
from eightoff.shared.solver.tables cimport Table

cdef Mask CARDS, _CLUBS, ONE
cdef int SUIT_WIDTH, FIRST_NOTE

@cython.final
cdef class Bound:
    cdef Mask fixed, blockers, _last_asked
    cdef int _last_answer
    cdef Mask[64] over
    cdef Table _known

    cdef int of(self, Mask fixed) except -1
    cpdef int at_the_start(self) except -1
    @cython.locals(note=Py_ssize_t, fewest=int, suit=int, lowest=int, lifted=Mask, count=int)
    cdef int _cycles(self, Mask fixed) except -1
    @cython.locals(over=Mask, bit=Mask, index=int, lower=Mask)
    cdef void _read(self, position, Masks masks)
