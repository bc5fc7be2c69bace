"""A recording as a text file, and back. `docs/technical/formats.md` has the format."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command, LooseAction, format_action, parse_action
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import EightOffError, IllegalMoveError, InputError
from eightoff.shared.race.racer import Racer
from eightoff.shared.race.recording import (
    Attempt,
    Recording,
    attempt_of,
    placed,
    racer_after,
    recording_of,
)
from eightoff.shared.race.standings import Barred
from eightoff.shared.text import clean, excerpt

FORMAT, VERSION, SUFFIX = "eightoff-race", 1, ".eightoff"
MAX_RACE_FILE_SIZE = 64 * 1024 * 1024
MAX_ACTIONS = 5000  # of one player; replaying them takes time in their square
# The most that a file spends on an action besides its text, and on a player besides the actions.
ACTION_OVERHEAD, _PLAYER_OVERHEAD = 24, 4096
# An action is put on one line. Nothing else in the document is nested so deep.
_SPREAD_OUT = {"[\n     ": "[", ",\n     ": ", ", '"\n    ]': '"]'}


class NamedRacer(NamedTuple):
    """What a tournament says of a racer now. It can change after the race, so it is not stored."""

    name: str
    barred: Barred | None = None


def room_for_actions(players: int) -> int:
    """The bytes that each player's actions may take, so that the file can always be opened."""
    return MAX_RACE_FILE_SIZE // players - _PLAYER_OVERHEAD


def format_race(recording: Recording) -> str:
    document = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(recording)}
    document["check"] = _checksum(document)
    text = msgspec.json.format(msgspec.json.encode(document), indent=1).decode()
    for spread_out, joined in _SPREAD_OUT.items():
        text = text.replace(spread_out, joined)
    if not text.isascii():  # which comes through any editor and any mail unchanged
        text = re.sub(r"[^\0-\x7f]+", lambda letters: json.dumps(letters[0])[1:-1], text)
    return text + "\n"


def parse_race(text: str) -> Recording:
    """Read a race file, and check it by playing it through. Raises `InputError` with the cause."""
    document = _document(text)
    recording = checked(_recording(document))
    if document.pop("check", None) != _checksum(document):
        raise InputError("The race file has been altered since it was saved: its check is wrong.")
    return recording


def glance_at(text: str) -> Recording:
    """Checks only its form, which is far quicker, and enough to list it."""
    return _recording(_document(text))


def checked(recording: Recording) -> Recording:
    """Raises `InputError` unless its moves are legal and give its results."""
    try:
        _check(recording)
    except EightOffError as error:
        raise InputError("The race file is damaged or altered. {cause}", cause=error) from None
    return replace(recording, board=tuple(format_board(recording.opening).splitlines()))


def record_game(
    name: str,
    opening: Position,
    actions: Iterable[tuple[int, LooseAction]],
    number: int | None = None,
) -> Recording:
    """Of one player, whose actions each follow their time in ms. `number` is the deal's, if any.

    Raises `EightOffError` for what a race file could not hold.
    """
    racer = racer_after(opening, ((time_ms, format_action(action)) for time_ms, action in actions))
    recording = recording_of(opening, number, [attempt_of(racer, clean(name))])
    _check(recording)
    return replace(recording, owner=0)


def pack(recording: Recording) -> bytes:
    """The file as the server stores and sends it."""
    return pack_text(format_race(recording))


def pack_text(text: str) -> bytes:
    return zlib.compress(text.encode(), level=3)


def unpack(data: bytes) -> str:
    """No further than the limit, since a few bytes may swell to anything."""
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        text = inflater.decompress(data, MAX_RACE_FILE_SIZE)
        if inflater.eof:
            return text.decode(errors="replace")
    raise InputError("This is not an eightoff race file.")


def with_names(data: bytes, racers: Sequence[NamedRacer], title: str) -> bytes:
    """A packed file, with what `without_names` left out. A damaged one is left be."""
    with suppress(InputError):
        recording = glance_at(unpack(data))
        players = list(recording.players)
        for index, (name, barred) in enumerate(racers[: len(players)]):
            players[index] = replace(
                players[index], name=players[index].name or name, barred=barred
            )
        if tuple(players) != recording.players:
            return pack(replace(recording, players=tuple(players), title=title))
    return data


def without_names(recording: Recording) -> Recording:
    """Or who is barred, or its title, which may have a name in it."""
    players = tuple(replace(attempt, name="", barred=None) for attempt in recording.players)
    return replace(recording, players=players, title="")


def parse_packed(data: bytes) -> Recording:
    return parse_race(unpack(data))


def _recording(document: dict[str, Any]) -> Recording:
    try:
        recording = msgspec.convert(document, Recording)
    except (ValueError, msgspec.ValidationError) as error:
        cause = excerpt(str(error), 120)
        raise InputError("The race file is damaged or altered. {cause}", cause=cause) from None
    players = tuple(replace(attempt, name=clean(attempt.name)) for attempt in recording.players)
    title, date = clean(recording.title), clean(recording.date)
    return replace(recording, title=title, date=date, players=players)


def _document(text: str) -> dict[str, Any]:
    if len(text) > MAX_RACE_FILE_SIZE:
        raise InputError("That is too long for a race file: the limit is 64 MB.")
    if FORMAT not in text:
        raise InputError("This is not an eightoff race file.")
    # Mail or an editor may have put words around it, and quote marks or odd spaces for indents.
    text = re.sub(r"\n[ >\xa0]+", "\n", text)
    start = re.search(r'\{\s*"format"', text) or re.search(r'\{\s*"', text)
    try:
        document, _ = json.JSONDecoder().raw_decode(text, start.start() if start else 0)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "The race file is damaged or cut short at line {line}.",
            line=getattr(error, "lineno", 1),
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This is not an eightoff race file.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError("The race file is damaged: it has no version.")
    if version > VERSION:
        raise InputError(
            "The race file is from a newer eightoff, with format version {version}. Update yours.",
            version=excerpt(str(version)),
        )
    return document


def _checksum(document: dict[str, Any]) -> str:
    """Of what the file says, so that line ends, indents and the encoding do not matter."""
    try:
        plain = json.dumps(document, sort_keys=True, separators=(",", ":"))
    except RecursionError:
        raise InputError("This is not an eightoff race file.") from None
    return hashlib.sha256(plain.encode()).hexdigest()[:16]


def _check(recording: Recording) -> None:
    opening, players = recording.opening, recording.players
    if recording.deal is not None and opening != deal(recording.deal, recording.rules):
        raise InputError("Its cards are not those of deal {number}.", number=recording.deal)
    if (recording.owner or 0) >= len(players):
        raise InputError("Its owner is not one of its players.")
    for attempt in players:
        _check_attempt(attempt, opening, recording.undo)
    for attempt, earned in zip(players, placed(players), strict=True):
        if attempt != earned:
            raise InputError("The place of {name} does not fit the results.", name=attempt.name)


def _check_attempt(attempt: Attempt, opening: Position, undo: bool) -> None:
    name = attempt.name
    if len(attempt.actions) > MAX_ACTIONS:
        raise InputError("{name} has more than {limit} actions.", name=name, limit=MAX_ACTIONS)
    if any(opening.cells[attempt.handicap.cells :]):
        raise InputError("The handicap of {name} takes a cell that holds a card.", name=name)
    racer = Racer.begin(attempt.handicap.opening(opening))
    for number, (time_ms, text) in enumerate(attempt.actions, start=1):
        try:
            action = parse_action(text)
            if time_ms < max(racer.last_ms, 1000 * attempt.handicap.delay):
                raise IllegalMoveError("Its time is too early.")
            if not racer.racing:
                raise IllegalMoveError("The game was already won.")
            if isinstance(action, Command) and not undo:
                raise IllegalMoveError("Undo was turned off.")
            racer.act(action, time_ms)
        except EightOffError as error:
            raise InputError(
                "Action {number} of {name}: {problem}", number=number, name=name, problem=error
            ) from None
    if attempt.state != "finished":
        racer.stop(attempt.state)
    earned = racer.standing
    claimed = (attempt.home, attempt.moves, attempt.time_ms, attempt.state)
    gave_up_early = attempt.gave_up_ms is not None and attempt.gave_up_ms < racer.last_ms
    if gave_up_early or claimed != (earned.home, earned.moves, earned.time_ms, earned.state):
        raise InputError("The result of {name} does not follow from the moves.", name=name)
