cimport cython

from eightoff.shared.solver.c_bits cimport Mask

cdef Py_ssize_t _ENTRY_WORDS, _BEFORE
cdef int _FIRST_SIZE_BITS
cdef Mask _64_BITS, _UPPER_HALF, _SCATTER

@cython.final
cdef class Table:
    cdef Py_ssize_t size
    cdef bint is_new
    cdef int _size_bits
    cdef Mask[::1] words, _slots

    @cython.locals(mixed=Mask, tag=Mask, taken=Mask, slot=Py_ssize_t, entry=Py_ssize_t)
    cdef Py_ssize_t enter(self, Mask first, Mask second, Mask third) except -1
    cdef list way_to(self, Py_ssize_t entry)
    @cython.locals(old_slot=Py_ssize_t, slot=Py_ssize_t, taken=Mask)
    cdef void _grow(self)

@cython.final
cdef class Queue:
    cdef Py_ssize_t size, _free, _last_used
    cdef int lowest
    cdef unsigned int[::1] _chains
    cdef Mask[::1] _links

    @cython.locals(link=Py_ssize_t)
    cdef int push(self, int priority, Mask number) except -1
    @cython.locals(link=Py_ssize_t)
    cdef Mask pop(self) noexcept
