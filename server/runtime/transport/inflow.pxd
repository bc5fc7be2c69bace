cimport cython

cdef Py_ssize_t _SHARE_BYTES

@cython.final
cdef class Inflow:
    cdef object _transport, _protocol, _work_queue, _handle, _all_handled
    cdef bytearray _unparsed
    cdef list _events
    cdef bint _paused, _stopped

    @cython.locals(left_over=bint)
    cdef _work_for_a_share(self, share)
    cdef _parse(self, share)
    @cython.locals(until=double)
    cdef _handle_some_events(self)
