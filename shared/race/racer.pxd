cimport cython

cdef class Racer:
    cdef readonly object game, times_ms, gave_up_ms
    cdef public object standing
    cdef readonly list actions
    cdef readonly long long last_ms
    cdef list _reached_ms

    @cython.locals(home=int, reached_ms=list)
    cpdef act(self, action, time_ms)
