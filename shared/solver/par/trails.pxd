cimport cython

from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask
from eightoff.shared.solver.masks cimport Masks
from eightoff.shared.solver.par.bound cimport Bound
from eightoff.shared.solver.tables cimport Queue, Table

cdef Mask KINGS, THRONES
cdef int COLUMN_COUNT, BEFORE, FIRST_NOTE, _WANTED, _COST, _CARDS, _TO_CELLS

cdef class Trails:
    cdef int limit
    cdef Masks masks
    cdef Bound bound
    cdef Table seen
    cdef Queue queue
    cdef object _position

    cdef int priority(self, int cost, Mask loose, Mask held, Mask wanted) except -2
    @cython.locals(queued=Mask, entry=Py_ssize_t)
    cdef Py_ssize_t next_position(self) noexcept
    cdef bint is_won(self, Py_ssize_t entry) noexcept
    @cython.locals(
        tops=Mask, held=Mask, loose=Mask, lying=Mask, seats=Mask, lands=Mask, untried=Mask,
        bit=Mask, run=Mask, after=Mask, freed=Mask, free=int, load=int, index=int,
    )
    cdef void try_moves(self, Py_ssize_t entry, bint every)
    @cython.locals(passed=Py_ssize_t, cards=Mask)
    cdef list moves_to(self, Py_ssize_t entry)
    @cython.locals(wanted=Mask, cost=int, known=int, priority=int, entry=Py_ssize_t)
    cdef void _reach(
        self, Py_ssize_t before, Mask cards, bint to_cells, Mask tops, Mask loose, Mask held
    )
