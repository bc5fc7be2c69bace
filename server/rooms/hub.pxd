cimport cython

cdef class Hub:
    cdef dict __dict__  # for all that a move has no use for
    cdef readonly object limits
    cdef readonly dict rooms
    cdef list _effects
    cdef dict _arrivals, _seated, _changed_clubs
    cdef object _alarms, _beats, _gateway

    @cython.locals(plain_move=bint)
    cdef _serve(self, room, seat, frame, codec, now)
    cdef _expire(self, now)
    cdef _beat(self, room, now)
