cimport cython

from eightoff.server.runtime.transport.websocket cimport WebSocket

@cython.locals(batch=_Batch)
cpdef send(dict websockets, list effects)

@cython.final
cdef class _Batch:
    cdef dict _websockets, _outgoing
    cdef list _answered
    cdef set _just_behind

    @cython.locals(websocket=WebSocket, frames=tuple, update=bint, behind=bint, slow=bint)
    cdef add(self, effect)
    @cython.locals(websocket=WebSocket)
    cdef write(self)
    cdef _write_to(self, WebSocket websocket)
