cimport cython

cdef int _WAYPOINT_PLAYS
cdef dict _ACTIONS, _TEXTS

@cython.locals(plays=tuple, waypoints=tuple, depth=Py_ssize_t, moves=Py_ssize_t)
cdef object _after_a_play(game, tuple play)
