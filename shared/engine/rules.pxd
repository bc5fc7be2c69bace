cimport cython

cdef int _COLUMN_COUNT, _UP, _COVERED, _FIRST_KING

@cython.locals(
    parents=tuple, columns=list, cells=list, foundations=list, bare_at=bytearray, column=tuple,
    target=tuple, run=tuple, place=int, card=int, to=int, source=int, count=int,
)
cdef object _play(position, tuple moves)
