"""A phone's Wi-Fi: a relay on loopback that a test can cut, or make swallow everything."""

import socket
import threading
from contextlib import suppress


class Network:
    def __init__(self, to_port):
        self._to_port, self._sockets = int(to_port), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.received = 0  # bytes that have reached the phone
        self.deaf = False  # whether the phone hears nothing, while the server still does
        self._up, self._swallowed = True, set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                self._sockets.append(phone)
                try:
                    if not self._up:
                        raise ConnectionError
                    server = socket.create_connection(("127.0.0.1", self._to_port))
                except OSError:
                    phone.close()
                    continue
                self._sockets.append(server)
                for ends in ((phone, server, False), (server, phone, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, to_phone):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._swallowed and not (to_phone and self.deaf):
                    if to_phone:
                        self.received += len(data)
                    sink.sendall(data)
        if source not in self._swallowed:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_WR)

    def cut(self):
        self._up = False
        for end in list(self._sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def swallow(self):
        """Neither end is told, and those connections never work again."""
        self._swallowed.update(self._sockets)

    def mend(self):
        self._up, self.deaf = True, False

    def close(self):
        self.cut()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        for end in (self._listener, *self._sockets):
            end.close()
