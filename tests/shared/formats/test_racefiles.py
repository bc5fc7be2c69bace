import hashlib
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command
from eightoff.shared.engine.notation import parse_move
from eightoff.shared.errors import InputError
from eightoff.shared.formats import racefiles
from eightoff.shared.formats.racefiles import (
    MAX_RACE_FILE_SIZE,
    format_race,
    parse_race,
    record_game,
)
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.recording import recording_of
from eightoff.shared.text import decode
from tests.recordings import RACE, run
from tests.support import any_values

TEXT = format_race(RACE)


def rewritten(change):
    """Altered by someone who has read the manual, and so renews the check."""
    document = json.loads(TEXT)
    del document["check"]
    change(document)
    plain = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return json.dumps(document | {"check": hashlib.sha256(plain.encode()).hexdigest()[:16]})


def test_a_race_comes_back_as_it_was():
    assert parse_race(TEXT) == parse_race(rewritten(len)) == RACE
    assert parse_race(racefiles.unpack(racefiles.pack(RACE))) == RACE
    assert '\n    [1000, "3D-e"],\n' in TEXT


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("utf-16"),
        TEXT.replace("\\u00f8", "ø").encode("cp1252"),
        ("> " + TEXT.replace("\n", "\n> ")).encode("ascii"),
        TEXT.replace("\n ", "\n\xa0\xa0").encode(),
        TEXT.replace("\n", "  \n\n\t").encode(),
        f'Beat this, {{"Bo"}}!\n\n{TEXT}\n-- \nBo'.encode(),
        json.dumps(json.loads(TEXT), sort_keys=True).encode(),
    ],
    ids=range(8),
)
def test_it_survives_editors_and_mail(saved):
    assert parse_race(decode(saved)) == RACE


def first(key, value):
    return lambda document: document["players"][0].update({key: value})


def action(index, value):
    return lambda document: document["players"][0]["actions"].__setitem__(index, value)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (first("time_ms", 5), "result of Søren does not follow"),
        (first("moves", 5), "result of Søren does not follow"),
        (first("home", 51), "result of Søren does not follow"),
        (first("state", "gave_up"), "result of Søren does not follow"),
        (lambda d: d["players"][1].update(state="finished"), "result of Bo does not follow"),
        (first("state", "\ud800"), "damaged"),
        (first("\ud800", 1), "damaged"),
        (lambda d: d.update(players=d["players"] * 513), "1024"),
        (lambda d: d["players"][1].update(gave_up_ms=5), "result of Bo does not follow"),
        (first("place", 2), "place of Søren does not fit"),
        (first("handicap", {"cells": 4}), "Action 1 of Søren: This game has no cell e"),
        (first("handicap", {"delay": 2}), "Action 1 of Søren: Its time is too early"),
        (first("handicap", {"cells": 3}), "handicap.cells"),
        (action(0, [1000, "JD-up"]), "Action 1 of Søren: JD is covered"),
        (action(0, [1000, "fly"]), "Action 1 of Søren: “FLY” is not a move|“fly” is not"),
        (action(2, [1, "undo"]), "Action 3 of Søren: Its time is too early"),
        (action(0, [-1, "3D-e"]), r"actions\[0\]"),
        (lambda d: d["players"][0]["actions"].append([10**9, "undo"]), "already won"),
        (lambda d: d["players"][0]["actions"].pop(), "result of Søren does not follow"),
        (first("actions", [[0, "undo"]] * 5001), "more than 5000 actions"),
        (lambda d: d.update(undo=False), "of Søren: Undo was turned off"),
        (lambda d: d.update(deal=2), "not those of deal 2"),
        (lambda d: d["board"].pop(), "Missing from the board"),
        (lambda d: d["rules"].update(cells=9), "4 to 8 cells"),
        (lambda d: d.update(owner=2), "owner is not one of its players"),
        (lambda d: d.update(players=[]), "players"),
        (lambda d: d.update(version=2, players=7), "newer eightoff, with format version 2"),
        (lambda d: d.update(version=True), "has no version"),
    ],
)
def test_replaying_finds_what_was_altered(change, cause):
    with pytest.raises(InputError, match=cause):
        parse_race(rewritten(change))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace("Bo", "Mallory"), "altered since it was saved"),
        (TEXT.replace("[1000,", "[999,"), "altered since it was saved"),
        (TEXT.replace('"check"', '"cheque"'), "altered since it was saved"),
        (TEXT[:300], "cut short at line 1[0-9]"),
        ("", "not an eightoff race file"),
        ('{"format": "eightoff-tournament", "x": "eightoff-race"}', "not an eightoff race file"),
        ('{"eightoff-race": ' + "[" * 500_000, "damaged"),
        ('{"eightoff-race": ' + "9" * 5000 + "}", "damaged"),
        pytest.param(TEXT + " " * MAX_RACE_FILE_SIZE, "limit is 64 MB", id="too long"),
    ],
    ids=range(9),
)
def test_other_damage_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_race(text)


@given(st.integers(0, len(TEXT) - 1), st.text(max_size=3))
def test_no_slip_gets_past_or_raises_anything_else(at, slip):
    try:
        recording = parse_race(TEXT[:at] + slip + TEXT[at + 1 :])
    except InputError:
        return
    assert recording == RACE


def test_names_in_a_file_stay_text():
    nasty = replace(RACE, title="a\x1b[2Jb", players=(replace(RACE.players[0], name="x\n\x07y"),))
    read = parse_race(format_race(nasty))
    assert (read.title, read.players[0].name) == ("a[2Jb", "x y")


def test_a_file_is_unpacked_whole_or_refused():
    assert len(racefiles.unpack(zlib.compress(bytes(5_000_000)))) == 5_000_000
    for data in (zlib.compress(bytes(70_000_000), 1), racefiles.pack(RACE)[:-9], b"x"):
        with pytest.raises(InputError):
            racefiles.unpack(data)


def test_a_remark_among_the_cards_is_dropped():
    assert parse_race(rewritten(lambda d: d["board"].append("# \ud800"))) == RACE


def test_cards_that_were_up_at_the_start_were_up_at_time_0():
    opening = deal(22001).play(parse_move("AS-up"))
    assert (
        run("Ann", opening, [next(m for m in opening.legal_moves() if m.to.is_cell)]).time_ms == 0
    )


def test_a_handicap_cannot_take_a_card_away_with_its_cell():
    opening = deal(1).play(parse_move("3D-h"))
    cheat = replace(run("Ann", opening, []), handicap=Handicap(cells=7))
    with pytest.raises(InputError, match="takes a cell that holds a card"):
        parse_race(format_race(recording_of(opening, None, [cheat])))


def test_a_game_is_recorded_from_moves_or_text_but_only_if_it_could_be_opened_again():
    move = parse_move("3D-e")
    recording = record_game(
        "Ann", deal(1), [(1, move), (2, Command.UNDO), (3, [move]), (4, "2C-f")], 1
    )
    assert [action for _, action in recording.players[0].actions] == [
        "3D-e",
        "undo",
        "3D-e",
        "2C-f",
    ]
    for actions, number in (([(2, move), (1, "undo")], 1), ([], 2)):
        with pytest.raises(InputError):
            record_game("Ann", deal(1), actions, number)


def places_in(value, path=()):
    inside = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    return [
        path,
        *(place for key, part in list(inside)[:20] for place in places_in(part, (*path, key))),
    ]


@given(st.sampled_from(places_in(json.loads(TEXT))[1:]), any_values)
@settings(max_examples=300)
def test_any_value_in_any_place_is_read_or_refused(path, value):
    document = part = json.loads(TEXT)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with suppress(InputError):
        assert parse_race(json.dumps(document, default=str)) == RACE
