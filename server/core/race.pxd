cimport cython

from eightoff.shared.race.headway cimport HeadwayMeter
from eightoff.shared.race.racer cimport Racer

@cython.final
cdef class SeatedRacer(Racer):
    cdef public object name, bot, handicap, colour, heat
    cdef public bint out_for_good, moved, ghost
    cdef public long long seq, stored, allowance
    cdef readonly bytearray lines, headways
    cdef readonly int headway
    cdef HeadwayMeter _meter

    cpdef stored_with(self, str text)
    cpdef log(self, action)

@cython.final
cdef class Race:
    cdef dict __dict__  # for all that a move has no use for
    cdef public object number, settings, ends_at_ms, outages, barred
    cdef public double starts_at
    cdef public bint in_last_minute
    cdef readonly dict racers
    cdef readonly set waiting, changed

    cpdef clock_ms(self, double now)
    @cython.locals(racer=SeatedRacer)
    cpdef time_of(self, player, double now, double round_trip, claimed_ms)
    @cython.locals(racer=SeatedRacer, in_file=Py_ssize_t)
    cpdef act(self, player, str text, time_ms, double most_actions=*)
