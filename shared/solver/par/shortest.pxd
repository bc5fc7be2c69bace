cimport cython

from eightoff.shared.solver.c_bits cimport Mask
from eightoff.shared.solver.masks cimport Masks
from eightoff.shared.solver.par.bound cimport Bound
from eightoff.shared.solver.par.trails cimport Trails

cdef class _CheapestFirst(Trails):
    @cython.locals(least=int)
    cdef int priority(self, int cost, Mask loose, Mask held, Mask wanted) except -2

@cython.locals(search=_CheapestFirst, entry=Py_ssize_t)
cpdef find_shortest(position, fewer_than, budget)
