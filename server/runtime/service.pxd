cimport cython

from eightoff.server.runtime.dispatcher cimport Dispatcher
from eightoff.server.runtime.transport.websocket cimport WebSocket

cdef double _BATCH_SECONDS, _GAP_SECONDS

@cython.final
cdef class Service:
    cdef dict __dict__  # for all that a move has no use for
    cdef readonly object hub, clock, stopped, work_queue
    cdef Dispatcher _dispatcher
    cdef dict _counts
    cdef object _loop, _timer
    cdef double _ran_at, _flushed_at, _timer_at, _locked_since

    @cython.locals(now=double, last=double)
    cpdef double now(self)
    cpdef received(self, WebSocket websocket, message)
    @cython.locals(due=double)
    cdef _perform(self, list effects)
    @cython.locals(delay=double)
    cdef _wake_at(self, double due)
