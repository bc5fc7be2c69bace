cimport cython

from eightoff.server.runtime.transport.outflow cimport Outflow

cdef object _BINARY, _TEXT, _CONTINUATION, _PONG

@cython.final
cdef class WebSocket:
    cdef readonly object id, codec
    cdef readonly Outflow outflow
    cdef public bint missed_updates
    cdef bint _open, _in_text
    cdef object _protocol, _timeouts, _limits, _listener, _fragments, _awaited_pong
    cdef long long _pings
    cdef double _pinged_at

    cpdef write(self, frames)
    cdef _receive_message(self, message)
