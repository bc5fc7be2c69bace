"""A connection, with a stand-in for its socket and a clock that the test turns."""

from pathlib import Path
from unittest.mock import Mock

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.uri import parse_uri

from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport.connection import Connection
from eightoff.server.runtime.transport.frames import frames_of
from eightoff.server.runtime.transport.outflow import PIECE_BYTES
from eightoff.server.web.page import Page
from eightoff.shared.protocol.messages import Goodbye
from eightoff.shared.protocol.wire import JSON, MSGPACK

OPTIONS = Options("127.0.0.1", 0, Path())
LIMITS = OPTIONS.limits
PAGE_REQUEST = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


def masked(data, opcode=Opcode.BINARY, fin=True):
    """A client's frame, also one that the library would not let a client send just then."""
    return Frame(opcode, data, fin).serialize(mask=True)


class Line:
    """Both ends of a connection."""

    def __init__(self):
        self.time, self.queued_work, self.written = 0.0, [], bytearray()
        self.listener = Mock(public_url="", now=lambda: self.time, pause_for=lambda _: 0)
        self.listener.work_queue.add = self.queued_work.append
        self.transport = Mock(write=self.written.extend, get_write_buffer_size=lambda: 0)
        self.transport.is_closing = lambda: self.transport.abort.called
        self.transport.get_extra_info = {"peername": ("127.0.0.1", 1)}.get
        self.connection = Connection(1, OPTIONS, self.listener)
        self.connection.connection_made(self.transport)

    def upgrade(self, early=b"", subprotocols=None):
        self.client = ClientProtocol(parse_uri("ws://127.0.0.1/"), subprotocols=subprotocols)
        self.client.send_request(self.client.connect())
        self.send(b"".join(self.client.data_to_send()) + early)
        return self

    def send(self, data):
        self.connection.data_received(data)
        self.work()

    def work(self):
        while self.queued_work:
            self.queued_work.pop(0)()

    def dropped_at(self, time):
        self.time = time
        self.connection.check_alive(time)
        return self.transport.abort.called

    @property
    def websocket(self):
        return self.listener.opened.call_args.args[0]

    @property
    def heard(self):
        return [call.args[1] for call in self.listener.received.call_args_list]

    def frames_to_the_client(self):
        self.client.receive_data(bytes(self.written))
        self.written.clear()
        return [event for event in self.client.events_received() if isinstance(event, Frame)]


def heard_from(chunks, early=b"", subprotocols=None):
    line = Line().upgrade(early, subprotocols)
    for chunk in filter(None, chunks):
        line.send(chunk)
    return line.heard


@given(st.lists(st.tuples(st.binary(min_size=1, max_size=140), st.booleans())), st.data())
def test_messages_come_out_as_they_went_in_however_they_are_cut_up(sent, data):
    chunks = []
    for message, in_pieces in sent[:8]:
        frames = [masked(message)]
        if in_pieces:
            ping = masked(b"", Opcode.PING)
            frames = [masked(message[:1], fin=False), ping, masked(message[1:], Opcode.CONT)]
        for frame in frames:
            cut = data.draw(st.just(0) | st.integers(0, len(frame)))
            if cut and chunks:
                chunks[-1] += frame[:cut]
                frame = frame[cut:]
            chunks.append(frame)
    assert heard_from(chunks) == [message for message, _ in sent[:8]]


def test_a_message_that_holds_what_looks_like_a_frame_is_one_message():
    inner = masked(b"inner")
    header = bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0])  # a mask of zeros changes nothing
    assert heard_from([masked(b"first"), header, inner]) == [b"first", inner]
    assert heard_from([inner], early=header) == [inner]


def test_a_whole_message_in_the_middle_of_another_is_not_heard():
    assert heard_from([masked(b"half", fin=False), masked(b"whole")]) == []


def test_text_is_text_and_what_is_not_utf_8_is_no_message():
    frames = [masked("æ".encode(), Opcode.TEXT), masked(b"\xff", Opcode.TEXT), masked(b"x")]
    assert heard_from(frames, subprotocols=["eightoff.json"]) == ["æ", "", b"x"]


def test_a_busy_sender_is_not_read_until_the_rest_has_been_handled():
    line = Line().upgrade()
    line.connection.data_received(masked(b"0123456789") * 1000)
    assert 0 < len(line.heard) <= 32
    assert (line.transport.pause_reading.call_count, line.transport.resume_reading.called) == (
        1,
        False,
    )
    line.work()
    assert (len(line.heard), line.transport.resume_reading.call_count) == (1000, 1)


def test_a_message_that_is_too_big_gets_a_goodbye_and_nothing_more_is_heard():
    line = Line().upgrade()
    line.send(masked(b"fits") + masked(bytes(LIMITS.message_bytes + 1)))
    line.send(masked(b"later"))
    _ping, goodbye, _close = line.frames_to_the_client()
    assert msgpack.unpackb(goodbye.data)["code"] == "message_too_big"
    assert (line.heard, line.transport.write_eof.call_count) == ([b"fits"], 1)


def test_a_client_that_finds_our_message_too_big_is_not_told_that_its_own_was():
    line = Line().upgrade()
    line.send(masked(CloseCode.MESSAGE_TOO_BIG.to_bytes(2), Opcode.CLOSE))
    assert [frame.opcode for frame in line.frames_to_the_client()] == [Opcode.PING, Opcode.CLOSE]


@pytest.mark.parametrize("codec", [MSGPACK, JSON])
@pytest.mark.parametrize("size", [PIECE_BYTES, PIECE_BYTES + 1, 2 * PIECE_BYTES, 200_000])
def test_a_long_message_arrives_whole_after_a_pong_and_before_the_close(codec, size):
    report = Goodbye("server_stopping", "x" * 1000)
    while missing := size - len(codec.encode(report)):
        report = Goodbye("server_stopping", "x" * (len(report.message) + missing))
    line = Line().upgrade()
    line.websocket.write_long(frames_of(report, codec))
    line.connection.data_received(masked(b"", Opcode.PING))
    line.connection.close()
    line.work()
    _ping, pong, *pieces, close = line.frames_to_the_client()
    assert (pong.opcode, close.opcode) == (Opcode.PONG, Opcode.CLOSE)
    assert b"".join(piece.data for piece in pieces) == codec.encode(report)
    assert [piece.fin for piece in pieces].index(True) == len(pieces) - 1


def test_one_who_asks_for_nothing_is_dropped():
    line = Line()
    assert not line.dropped_at(LIMITS.hello_seconds - 1)
    line.send(b"GET")
    assert line.dropped_at(LIMITS.hello_seconds + 1)


def test_a_silent_websocket_is_dropped_but_not_for_the_servers_own_sleep():
    line = Line().upgrade()
    line.connection.woke(1000)
    assert not line.dropped_at(1000 + LIMITS.silent_seconds - 1)
    assert line.dropped_at(1000 + LIMITS.silent_seconds + 1)


@pytest.mark.parametrize("ending", [b"\xff" * 4, masked(b"", Opcode.PING)], ids=["junk", "ping"])
def test_a_request_that_goes_on_to_break_the_protocol_is_dropped(ending):
    line = Line().upgrade(early=ending)
    assert (line.transport.abort.called, line.listener.opened.called) == (True, False)


def test_a_request_that_is_too_long_is_refused():
    line = Line()
    line.send(b"GET /" + b"x" * 10_000)
    assert line.written.startswith(b"HTTP/1.1 414")
    assert line.transport.write_eof.called


def test_a_long_page_may_be_waited_for_and_read_slowly_but_not_for_ever():
    line = Line()
    line.send(PAGE_REQUEST)
    line.send(b"what follows the request is passed over")
    assert line.connection.eof_received()
    assert not line.dropped_at(100)
    deliver = line.listener.page_for.call_args.args[1]
    deliver(Page(bytes(5 * PIECE_BYTES)))
    for time in (200, 300, 400):
        line.queued_work.pop()()
        assert not line.dropped_at(time)
    assert line.written.startswith(b"HTTP/1.1 200")
    assert line.dropped_at(600)
