cimport cython

from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask
from eightoff.shared.solver.masks cimport Masks
from eightoff.shared.solver.tables cimport Queue, Table

cdef Mask CARDS, KINGS, THRONES, ONE
cdef int COLUMN_COUNT, BEFORE, FIRST_NOTE, _FIRST, _LAST, _IDLE, _THRONES
cdef int _PER_CELL, _PER_CARD_LEFT, _PER_LOOSE_CARD, _PER_IDLE_STEP

@cython.final
cdef class Digging:
    cdef Masks _masks
    cdef Table _seen, _stages
    cdef Queue _queue
    cdef int _cells
    cdef Py_ssize_t _won

    cpdef bint advance(self, int positions) except -1
    @cython.locals(entry=Py_ssize_t, card=Mask, last=Mask, thrones=Mask)
    cpdef list plan(self)
    @cython.locals(
        held=Mask, seats=Mask, kings=Mask, columns=Mask, entry=Py_ssize_t, used=int, priority=int
    )
    cdef void _dash(
        self, Mask tops, Mask loose, Mask wanted, Py_ssize_t before, Mask first, Mask last,
        Mask thrones, int idle,
    )
    @cython.locals(note=Py_ssize_t, tried=Mask)
    cdef bint _has_a_new_top(self, Mask tops, Mask wanted) except -1
    @cython.locals(
        tops=Mask, loose=Mask, wanted=Mask, thrones=Mask, royal=Mask, useful=Mask, postponed=Mask,
        first=Mask, buried=Mask, bit=Mask, now_tops=Mask, now_loose=Mask, now_held=Mask, top=Mask,
        run=Mask, seat=Mask, used=int, need=int, index=int,
    )
    cdef void _dig_for_gains(self, Py_ssize_t entry, Mask columns, Mask held, Mask seats)
    @cython.locals(
        tops=Mask, loose=Mask, wanted=Mask, held=Mask, thrones=Mask, seats=Mask, lands=Mask,
        columns=Mask, bit=Mask, top=Mask, run=Mask, bared=Mask, seat=Mask, after=Mask, idle=int,
        free=int, index=int, need=int,
    )
    cdef void _try_every_step(self, Py_ssize_t entry)
    @cython.locals(
        tops=Mask, loose=Mask, wanted=Mask, thrones=Mask, untried=Mask, old=Mask, kings=Mask,
        king=Mask, after=Mask, kept=Mask, freed=Mask, spare=int, index=int,
    )
    cdef void _try_changes_of_king(self, Py_ssize_t entry, int free, int idle)

cdef int _load(Mask bit, Mask loose) noexcept
