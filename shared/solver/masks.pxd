cimport cython

from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask

cdef Mask[52] _BIT
cdef Mask _THRONES, _KINGS, _CARDS

@cython.final
cdef class Masks:
    cdef int cells
    cdef Mask tops, loose, held, wanted
    cdef Mask[64] next_top, next_run, buried

    @cython.locals(going=Mask, fixed=Mask, bit=Mask, index=int)
    cdef (Mask, Mask, Mask) sent_up(self, Mask tops, Mask loose, Mask wanted) noexcept
    cdef Mask cards_left(self, Mask wanted) noexcept
    @cython.locals(
        found=Mask, count=int, top=Mask, run=Mask, buried=Mask, child=Mask, bit=Mask, index=int,
        suit=int, rank=int, left=Mask,
    )
    cdef void _read(self, position)

cdef Mask _bit_of(int card) except 0
