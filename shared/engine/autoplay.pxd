cpdef bint can_be_spared(int suit, int rank, foundations) except -1
