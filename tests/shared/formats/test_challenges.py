import base64
import html
import quopri
import textwrap
import zlib

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from eightoff.shared.api import Handicap, InputError, Rules, deal, format_race, read_race
from eightoff.shared.engine.boards import format_board
from eightoff.shared.formats.challenges import format_challenge, has_challenge, parse_challenge
from eightoff.shared.race.challenge import answer_from, can_challenge, challenge_from
from eightoff.shared.race.recording import recording_of
from eightoff.shared.system.race_reading import read_race_or_challenge
from tests.recordings import RACE, challenge_on, run, winning

CHALLENGE = challenge_on(617, "Søren")
CODE = format_challenge(CHALLENGE)
MESSAGE = f"Søren challenges you at Eight Off. Can you beat 1:19.0?\n{CODE}\n"


def own_game(attempt, opening, number=None):
    return replace(recording_of(opening, number, [attempt]), owner=0)


def answer(try_number=1):
    own = run("Bo", deal(617), winning(deal(617))[:20])
    return answer_from(recording_of(deal(617), 617, [own, CHALLENGE.challenger]), try_number)


def coded(data):
    return f"8OFF1{base64.b32encode(zlib.compress(data)).decode().rstrip('=')}9"


def fields():
    letters = "".join(CODE.split())[5:-1]
    return msgpack.unpackb(zlib.decompress(base64.b32decode(letters + "=" * (-len(letters) % 8))))


def test_it_fits_a_chat_message_and_shows_no_card_or_deal():
    assert len(MESSAGE) < 600
    assert "617" not in MESSAGE
    assert parse_challenge(CODE) == CHALLENGE


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: textwrap.indent(textwrap.fill(text, 37), "> > "),
        lambda text: text.replace("\n", "\r\n| "),
        lambda text: text.replace("\n", " ").lower(),
        lambda text: f"On 8 October, Søren wrote:\n“{text}”\n-- \nSent from my phone",
        lambda text: f"```\n{text}\n```",
        lambda text: "\u200b\u00ad".join(textwrap.wrap(text, 20)).replace(" ", "\u00a0"),
        lambda text: quopri.encodestring(text.replace("\n", " ").encode() + b" \n").decode(),
        lambda text: "<p>" + html.escape(textwrap.indent(text, "> ")).replace("\n", "<br>"),
        lambda text: f"8 Off 2night?\n{text}",
        lambda text: f"Subject: 8 Off\n27 March 2027\n\n{text}",
        lambda text: "8 Off 1 more time, at 9!\n" * 20 + text,
        lambda text: f"8 Off\n{CODE}",
        lambda text: f"&#{'9' * 5000}; {text}",
    ],
)
def test_what_mail_and_chat_add_does_no_harm(mangle):
    assert parse_challenge(mangle(MESSAGE)) == CHALLENGE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_in_any_usual_encoding_but_never_in_the_review(tmp_path, encoding):
    (path := tmp_path / "c.eightoff").write_text(MESSAGE, encoding)
    assert read_race_or_challenge(path) == CHALLENGE
    with pytest.raises(InputError, match="is a challenge"):
        read_race(path)


def test_a_race_file_is_no_challenge_whatever_its_players_are_called():
    named = replace(RACE, players=(replace(RACE.players[0], name="8OFF1AB9"), RACE.players[1]))
    assert not has_challenge(format_race(named))


@pytest.mark.parametrize(
    "title",
    ["8 Off 2night?", "8 Off, 1 March", "8off 27", "#8Off2nightAtTheClub", "&#" + "1" * 5000],
    ids=range(5),
)
def test_a_board_is_no_challenge_whatever_its_title(title):
    assert not has_challenge(f"{title}\n{format_board(deal(1))}")


def test_a_damaged_answer_is_not_passed_over_for_the_challenge_that_it_quotes():
    reply = format_challenge(answer())
    for damaged in (textwrap.fill(reply[:-30], 20), reply[:5] + reply[6:]):
        with pytest.raises(InputError, match="damaged or cut short"):
            parse_challenge(f"{damaged}\n{MESSAGE}")


def test_an_answer_is_found_above_or_below_the_challenge_that_it_quotes():
    reply, quoted = format_challenge(answer(2)), textwrap.indent(MESSAGE, "> ")
    for text in (reply + quoted, quoted + reply, reply + quoted[:200]):
        found = parse_challenge(text)
        assert (found.identity, found.try_number, found.counts) == (CHALLENGE.identity, 2, False)
        assert [one.state for one in found.recording.players] == ["finished", "gave_up"]


@given(st.integers(5, len(CODE) - 2), st.sampled_from(["", "A", "7", "AA"]))
def test_a_slip_anywhere_is_noticed(at, instead):
    try:
        found = parse_challenge(CODE[:at] + instead + CODE[at + 1 :])
    except InputError as error:
        found = "damaged or cut short" in str(error) and CHALLENGE
    assert found == CHALLENGE


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda all_, game: all_.__setitem__(0, 618), "altered"),
        (lambda all_, game: game.__setitem__(1, True), "not won without help"),
        (lambda all_, game: game.__setitem__(2, game[2][::-1]), "altered"),
        (lambda all_, game: game.__setitem__(slice(2, 6), [f[:9] for f in game[2:6]]), "not won"),
        (lambda all_, game: game.__setitem__(3, b"\xff" * len(game[3])), "damaged"),
        (lambda all_, game: game[5].__setitem__(3, -50), "damaged"),
        (lambda all_, game: all_.__setitem__(1, [99, "kings", "suit"]), "altered"),
        (lambda all_, game: all_.__setitem__(1, [8, "queens", "suit"]), "altered"),
        (lambda all_, game: all_.__setitem__(2, 1), "damaged"),
    ],
)
def test_every_move_is_replayed_before_it_is_believed(forge, cause):
    forged = fields()
    assert parse_challenge(coded(msgpack.packb(forged))) == CHALLENGE
    forge(forged, forged[3][0])
    with pytest.raises(InputError, match=cause):
        parse_challenge(coded(msgpack.packb(forged)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("See you on Tuesday", "no challenge in that"),
        (CODE[:-30], "cut short"),
        (CODE.replace("8OFF1", "8OFF2"), "newer eightoff"),
        (coded(bytes(50_000_000)), "damaged"),
        ("A" * 2_000_000, "limit is 1 MB"),
        ("8 Off 2night?", "no challenge in that"),
        (coded(b"\x95" + msgpack.packb(fields())[1:] + b"\x91" * 60_000), "damaged"),
    ],
    ids=range(7),
)
def test_what_is_not_one_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_challenge(text)


def test_a_board_a_variant_and_a_handicap_come_along():
    opening, late = deal(617, Rules(empty="any")), Handicap(6, 30)
    moves = winning(late.opening(opening))
    made = challenge_from(own_game(run("Ann", opening, moves, handicap=late), opening))
    found = parse_challenge(format_challenge(made))
    assert (found.recording.opening, found.recording.deal) == (late.opening(opening), None)
    assert found.challenger.time_ms == 1000 * len(moves)


def test_a_long_game_keeps_its_time_and_only_the_plays_that_stand():
    moves = winning(deal(1))
    long = run("Ann", deal(1), ["3D-e", "undo"] * 300 + ["3D-e", "restart", *moves])
    found = parse_challenge(format_challenge(challenge_from(own_game(long, deal(1), 1))))
    assert [action for _, action in found.challenger.actions] == moves
    assert found.challenger.time_ms == long.time_ms


def test_only_a_game_won_without_help_makes_one():
    won = CHALLENGE.challenger
    games = won, replace(won, helped=True), run("Ann", deal(617), [])
    assert [can_challenge(own_game(one, deal(617))) for one in games] == [True, False, False]
