cimport cython

from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask
from eightoff.shared.solver.par.trails cimport Trails

cdef Mask CARDS
cdef int _PER_BLOCKER, _PER_CARD_LEFT, _PER_CELL, _PER_COVERING_CARD, _PER_FIXED_CARD, _PER_LAYER

cdef class _LayerByLayer(Trails):
    @cython.locals(left=Mask, fixed=Mask, covering=Mask)
    cdef int priority(self, int cost, Mask loose, Mask held, Mask wanted) except -2

@cython.locals(search=_LayerByLayer, entry=Py_ssize_t, layer=int, followed=int)
cpdef find_short_win(position, int width, int fewer_than)
