cimport cython

@cython.final
cdef class HeadwayMeter:
    cdef tuple _columns, _parents
    cdef int[8] _left_in
    cdef int _left, _work

    @cython.locals(index=int, count=int)
    cpdef int read(self, position) except -1
    @cython.locals(count=int, lowest=int, below=int, card=int)
    cdef int _in_the_way(self, tuple column) except -1
