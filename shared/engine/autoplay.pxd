cimport cython

@cython.locals(lower=int)
cpdef bint can_be_spared(int card, unsigned long long up) noexcept
