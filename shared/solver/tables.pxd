cimport cython

from eightoff.shared.solver.c_bits cimport Mask

cdef Py_ssize_t _ENTRY_WORDS, _BEFORE
cdef int _FIRST_SIZE_BITS
cdef Mask _64_BITS, _SCATTER

@cython.final
cdef class Table:
    cdef Py_ssize_t size
    cdef bint is_new
    cdef int _size_bits
    cdef Mask[::1] words
    cdef unsigned int[::1] _slots

    @cython.locals(slot=Py_ssize_t, entry=Py_ssize_t)
    cdef Py_ssize_t enter(self, Mask first, Mask second, Mask third) except -1
    cdef list way_to(self, Py_ssize_t entry)
    @cython.locals(mixed=Mask, slot=Py_ssize_t, entry=Py_ssize_t)
    cdef Py_ssize_t _slot_for(self, Mask first, Mask second, Mask third) noexcept
    @cython.locals(number=Py_ssize_t, entry=Py_ssize_t)
    cdef void _grow(self)

@cython.final
cdef class Queue:
    cdef Py_ssize_t size, _free, _last_used
    cdef int lowest
    cdef unsigned int[::1] _chains
    cdef Mask[::1] _links

    @cython.locals(link=Py_ssize_t)
    cdef void push(self, int priority, Mask number)
    @cython.locals(link=Py_ssize_t)
    cdef Mask pop(self) noexcept
    cdef void _grow(self)
