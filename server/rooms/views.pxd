cimport cython

from eightoff.server.core.race cimport Race, SeatedRacer

@cython.locals(racer=SeatedRacer)
cpdef progress(Race race, new_ranking)
