cimport cython

cdef unsigned long long _32_BITS

@cython.locals(
    mask=cython.uint, offset=cython.uint, state=cython.ulonglong, left=int, drawn=int,
    pack=list, dealt=list,
)
cdef tuple _shuffle(unsigned long long number)
