cimport cython

@cython.final
cdef class Outflow:
    cdef readonly bint behind, cut_off
    cdef public object on_caught_up
    cdef object _transport, _work_queue, _queue
    cdef long long _most_unread, _queued_bytes
    cdef list _longest
    cdef bint _progressed, _paused, _scheduled, _ending, _other_side_ended

    cpdef write(self, data)
