cimport cython

@cython.final
cdef class Dispatcher:
    cdef readonly dict counts
    cdef object _store, _send, _solve
    cdef list _held

    cpdef take(self, list effects)
