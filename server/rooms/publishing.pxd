cimport cython

from eightoff.server.core.race cimport Race

@cython.final
cdef class Publisher:
    cdef readonly object news_due_at
    cdef object _event, _state, _outbox, _own_views, _ranking, _commentators

    cpdef tell_progress(self, Race race, now)
