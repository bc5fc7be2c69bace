"""However a client's bytes are cut up on the way, the same messages come out."""

from pathlib import Path
from unittest.mock import Mock

from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport.peer import Peer


def masked(data, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def heard_from(chunks, early=b"", subprotocols=None):
    listener = Mock(public_url="", now=lambda: 0.0, pause_for=lambda _: 0)
    transport = Mock(is_closing=lambda: False, get_extra_info=lambda _: ("127.0.0.1", 1))
    peer = Peer(1, Options("127.0.0.1", 0, Path()), listener)
    peer.connection_made(transport)
    client = ClientProtocol(parse_uri("ws://127.0.0.1/"), subprotocols=subprotocols)
    peer.data_received(client.connect().serialize() + early)
    for chunk in filter(None, chunks):
        peer.data_received(chunk)
    return [call.args[1] for call in listener.received.call_args_list]


@given(st.lists(st.tuples(st.binary(min_size=1, max_size=140), st.booleans())), st.data())
def test_messages_come_out_as_they_went_in(sent, data):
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


def test_a_short_message_by_itself_does_not_go_through_the_library(monkeypatch):
    monkeypatch.setattr(Peer, "_frame", Mock())
    assert heard_from([masked(b"short"), masked(b"long" * 40)]) == [b"short"]
