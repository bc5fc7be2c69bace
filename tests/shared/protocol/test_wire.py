import json
from unittest.mock import Mock

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import InputError
from eightoff.shared.protocol import club_messages, home_messages, messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import (
    JSON,
    MSGPACK,
    REPORTS,
    REQUESTS,
    decode_report,
    decode_request,
    encode,
)
from tests.support import any_values


@st.composite
def near_messages(draw, kinds):
    tag = draw(st.sampled_from(sorted(kinds)))
    fields = dict.fromkeys(kinds[tag].__struct_fields__, any_values)
    return msgpack.packb({"type": tag} | draw(st.fixed_dictionaries({}, optional=fields)))


def outcome(frame, codec):
    try:
        return decode_request(frame, codec=codec)
    except RefusedError as error:
        return error.code


@given(
    st.sampled_from(["type", "race", "seq", "action", "at_ms", "new"]), any_values, st.booleans()
)
def test_an_action_read_in_one_step_is_as_when_read_the_long_way(name, value, left_out):
    fields = {"type": "act", "race": 1, "seq": 2, "action": "7S-e", name: value}
    if left_out:
        del fields[name]
    frame, step_by_step = (
        msgpack.packb(fields),
        MSGPACK._replace(read_act=Mock(side_effect=ValueError)),
    )
    assert outcome(frame, MSGPACK) == outcome(frame, step_by_step)


def test_configure_tells_a_random_deal_from_no_change():
    assert msgpack.unpackb(encode(messages.Configure(deal=None))) == {
        "type": "configure",
        "deal": None,
    }
    request = messages.Configure(rules=Rules(6, "any"))
    assert decode_request(encode(request)) == request


@given(st.binary() | st.text() | near_messages(REQUESTS))
def test_any_frame_is_a_request_or_a_refusal(frame):
    try:
        request = decode_request(frame)
    except RefusedError as error:
        assert "\x1b" not in str(error)  # noqa: PT017
    else:
        assert decode_request(encode(request)) == request


@given(st.binary() | st.text() | near_messages(REPORTS))
def test_any_frame_is_a_report_or_an_error(frame):
    try:
        report = decode_report(frame)
    except InputError:
        return
    assert report is None or decode_report(encode(report)) == report


@pytest.mark.parametrize(
    "frame",
    [
        b"\x91" * 4000,
        b"\xdc\x0f\xff" * 1300,
        b"\xd4\x01\x00",
        b"\x81\x90\x01",
        msgpack.packb({"type": "configure", "rules": {"cells": 9}}),
        msgpack.packb({"type": "configure", "grace": float("nan")}),
        msgpack.packb({"type": ["start"]}),
    ],
    ids=range(7),
)
def test_hostile_frames(frame):
    with pytest.raises(RefusedError, match="could not read"):
        decode_request(frame)


def test_a_client_skips_what_a_newer_server_adds():
    assert decode_report(msgpack.packb({"type": "confetti"})) is None
    ack = {"type": "ack", "race": 1, "seq": 2, "mood": "fine"}
    assert decode_report(msgpack.packb(ack)) == messages.Ack(1, 2)


def test_what_is_accepted_is_what_is_listed():
    class Unlisted(messages.Request, frozen=True, tag="unlisted"):
        pass

    with pytest.raises(RefusedError, match="no message type"):
        decode_request(encode(Unlisted()))
    families = {messages.Message, messages.Request, messages.Order, messages.Report}
    families |= {club_messages.ClubOrder, club_messages.BackupOrder, home_messages.HomeRequest}
    named = vars(messages) | vars(club_messages) | vars(home_messages)
    kinds = {kind for kind in named.values() if isinstance(kind, type)}
    defined = {kind for kind in kinds if issubclass(kind, messages.Message)} - families
    assert defined == {*REQUESTS.values(), *REPORTS.values()}


def test_a_format_that_is_not_in_the_table_is_refused():
    with pytest.raises(RefusedError, match="no format “swiss”"):
        decode_request(msgpack.packb({"type": "set_plan", "plan": {"format": "swiss"}}))


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "act", "race": 1, "seq": 1, "action": "7S-e"},
        {"type": "say", "text": "æøå 🂡"},
        {"type": "configure", "deal": None, "rules": {"cells": 5}},
        {"type": "enter", "names": ["a"] * 256},
        {"type": "enter", "names": ["a"] * 257},
        {"type": "enter", "names": [[[[[]]]]]},
        {"type": "configure", "rules": {str(n): n for n in range(65)}},
        {"type": "act", "race": 1, "seq": 1.5, "action": "undo"},
        {"type": "act", "race": 1, "seq": 2**60, "action": "undo"},
        {"type": "hello", "version": 2},
        ["say"],
    ],
)
def test_json_is_taken_and_refused_as_msgpack_is(fields):
    assert outcome(json.dumps(fields), JSON) == outcome(msgpack.packb(fields), MSGPACK)


@pytest.mark.parametrize(
    "frame",
    ["", "[" * 100_000, "9" * 5000, '{"type":"say","text":"\\ud800"}', "NaN", b"{}"],
    ids=len,
)
def test_what_is_not_json(frame):
    with pytest.raises(RefusedError, match="could not read"):
        decode_request(frame, codec=JSON)
