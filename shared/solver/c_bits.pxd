# `bits.py` for a 64-bit word. A compiled module says `cimport c_bits as bits`.

ctypedef unsigned long long Mask

cdef extern from *:
    """
    /* In plain C, since the x86 processors of old laptops have no instruction for it. */
    static inline int eightoff_count(unsigned long long mask) {
        mask -= mask >> 1 & 0x5555555555555555ULL;
        mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL);
        mask = (mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL;
        return (int)(mask * 0x0101010101010101ULL >> 56);
    }
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int eightoff_length(unsigned long long mask) {
        unsigned long highest;
        return _BitScanReverse64(&highest, mask) ? (int)highest + 1 : 0;
    }
    #else
    static inline int eightoff_length(unsigned long long mask) {
        return mask ? 64 - __builtin_clzll(mask) : 0;
    }
    #endif
    """
    int count "eightoff_count"(Mask mask) noexcept
    int length "eightoff_length"(Mask mask) noexcept
