cimport cython

from eightoff.shared.solver cimport c_bits as bits
from eightoff.shared.solver.c_bits cimport Mask
from eightoff.shared.solver.tables cimport Queue, Table
from eightoff.shared.solver.variants.arrangement cimport Arrangement

cdef int COLUMN_COUNT, NO_CARD, TO_CELL, TO_EMPTY_COLUMN, TO_FOUNDATION, BEFORE, FIRST_NOTE
cdef int _CARD, _ONTO, _DEPTH, _FIRST_KING, _LIMITS_A_ROW
cdef int _PER_CARD_LEFT, _PER_COLUMN, _PER_CARD_OUT_OF_ORDER, _PER_CARD_OVER_A_WANTED
cdef int _PER_CARD_OVER_A_LOWER, _PER_CARD_IN_ORDER_OVER_A_LOWER, _FOR_BARING_A_WANTED
cdef int _PER_CELL, _FOR_THE_LAST_CELL, _FOR_THE_LAST_CELL_BUT_ONE
cdef int _PER_KING_IN_A_CELL, _FOR_TAKING_DOWN
cdef Mask ONE, _MOST_COUNTED

@cython.final
cdef class BestFirst:
    cdef object _position
    cdef Arrangement _cards
    cdef Table _seen, _likenesses
    cdef Queue _queue
    cdef int _move_cost, _cells, _distance, _free, _empty
    cdef bint _any_card
    cdef Py_ssize_t _won, _entry
    cdef Mask _wanted
    cdef Mask[52] _pile
    cdef int[52] _burden
    cdef int[81] _run_limits

    @cython.locals(queued=Mask, before=Py_ssize_t, card=int, onto=int)
    cpdef bint search_up_to(self, Py_ssize_t positions) except -1
    @cython.locals(cards=Arrangement, entry=Py_ssize_t)
    cpdef list win(self)
    @cython.locals(low=Mask, middle=Mask, high=Mask, entry=Py_ssize_t, depth=int)
    cdef void _arrive(self, Py_ssize_t before, int card, int onto)
    @cython.locals(note=Py_ssize_t)
    cdef int _count_another(self, Mask alike, int kind) except -1
    @cython.locals(feet=Mask, out_of_order=Mask, pile=Mask, used=int, free=int, card=int)
    cdef void _weigh(self) noexcept
    @cython.locals(burden=int)
    cdef inline int _burden_of(self, int card, Mask pile, bint out_of_order) noexcept
    @cython.locals(
        held=Mask, up=Mask, ends=Mask, untried=Mask, tops=Mask, card=int, count=int, distance=int,
        below=int, bonus=int, goes_up=bint,
    )
    cdef void _queue_moves(self)
    @cython.locals(below=int, limits=int, fits=bint, may_start_one=bint, burden=int, parents=Mask, onto=int)
    cdef int _queue_moves_of(self, int card, int count, Mask ends, int distance) except -1
    @cython.locals(burden=int)
    cdef inline int _burden_of_run(self, int card, Mask pile) noexcept
    cdef inline int _push(self, int distance, int card, int onto) except -1

cdef int _price_of_a_cell(int left_free) noexcept
