"""A challenge or an answer as text that comes through any chat, and back.

`docs/technical/formats.md` has the format.
"""

import base64
import html
import re
import zlib
from itertools import accumulate, pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import DealNumber, deal
from eightoff.shared.engine.game import Command, format_action, parse_action
from eightoff.shared.engine.moves import MOVES, PLACES, UP
from eightoff.shared.engine.rules import Position, Rules
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.formats.racefiles import MAX_ACTIONS, checked
from eightoff.shared.race.challenge import TICK_MS, Challenge, replayed
from eightoff.shared.race.recording import MAX_LINE, Attempt, recording_of
from eightoff.shared.text import clean

VERSION = 1
MAX_CHALLENGE_SIZE = 1 << 20
# Base 32 has no 0, 1, 8 or 9, and nothing that a chat takes for formatting.
_CODE = re.compile(r"8OFF(?!8OFF)([0-9])([A-Z2-7]*+)(9?)")
_START = 40  # characters, which is more than any word has
_UNBROKEN_START = re.compile(rf"8OFF[A-Z0-9]{{{_START - len('8OFF')}}}")
_ZLIB_HEADER = "PDN"  # in base 32
_MAIL_MARKUP = re.compile(r"</?[a-z][^<>\n]{0,200}+>|=20")
_OVERLONG_ENTITY = re.compile(r"&#[0-9]{20,};?")  # `html.unescape` fails on the longest
_MOST_CODES, _MOST_BYTES, _WORD = 8, 1 << 16, 60
_COMMANDS = tuple(Command)
_Ms = Annotated[int, Meta(ge=0, le=2**32)]


class _Game(Struct, array_like=True):
    name: Annotated[str, Meta(max_length=MAX_LINE)]
    helped: bool
    cards: bytes  # a byte for each action's first card, or 52 and up for a command
    places: bytes  # and for where it went
    followers: list[bytes]  # the cards that went up with it
    waits: Annotated[list[_Ms], Meta(max_length=MAX_ACTIONS)]  # in ticks
    rest_ms: Annotated[int, Meta(ge=0, lt=TICK_MS)]  # of the last


class _Packed(Struct, array_like=True):
    cards: DealNumber | str  # a board, if the game had no number
    rules: tuple[int, str, str]
    try_number: Annotated[int, Meta(ge=0, le=10**6)]
    games: Annotated[list[_Game], Meta(min_length=1, max_length=2)]


def format_challenge(challenge: Challenge) -> str:
    """In words of a line's length, so that a mail has somewhere to break it."""
    recording, rules = challenge.recording, challenge.recording.rules
    packed = _Packed(
        recording.deal or "\n".join(recording.board),
        (rules.cells, rules.empty, rules.build),
        challenge.try_number,
        [_packed(attempt) for attempt in recording.players],
    )
    letters = base64.b32encode(zlib.compress(msgspec.msgpack.encode(packed), 9)).decode()
    code = f"8OFF{VERSION}{letters.rstrip('=')}9"
    return "\n".join(code[start : start + _WORD] for start in range(0, len(code), _WORD))


def has_challenge(text: str) -> bool:
    return len(text) <= MAX_CHALLENGE_SIZE and '"eightoff-race"' not in text and bool(_codes(text))


def is_intact(text: str) -> bool:
    """Whether it has one code, whose checksum fits. Far quicker than playing it through."""
    try:
        ((_, letters, end),) = _codes(text)
        _inflated(letters, end)
    except (ValueError, zlib.error):
        return False
    return True


def parse_challenge(text: str) -> Challenge:
    """Plays every move of it through. Raises `InputError` with the cause."""
    if len(text) > MAX_CHALLENGE_SIZE:
        raise InputError("That is too long for a challenge: the limit is 1 MB.")
    found, problems = [], []
    for code in _codes(text):
        try:
            found.append(_challenge(*code))
        except InputError as error:
            problems.append(error)
    if problems and not any(challenge.try_number for challenge in found):
        raise problems[0]
    if not found:
        raise InputError("There is no challenge in that. Copy the whole of your friend's message.")
    # A reply may quote the challenge that it answers.
    return max(found, key=lambda challenge: bool(challenge.try_number))


def _codes(text: str) -> list[tuple[str, str, str]]:
    """Without their spaces, words such as "8 Off 2night" look like one too.

    A real one has zlib's header; or, if it is damaged there or newer, starts as one long word.
    """
    text = _MAIL_MARKUP.sub("", html.unescape(_OVERLONG_ENTITY.sub("", text))).upper()
    unbroken = set(_UNBROKEN_START.findall(text))
    codes = [
        (code[1], code[2], code[3])
        for code in _CODE.finditer(re.sub(r"[^A-Z0-9]+", "", text))
        if code[2].startswith(_ZLIB_HEADER) or code[0][:_START] in unbroken
    ]
    return codes[:_MOST_CODES]


def _challenge(version: str, letters: str, end: str) -> Challenge:
    if int(version) > VERSION:
        raise InputError("The challenge is from a newer eightoff. Update yours.")
    try:
        return _unpacked(msgspec.msgpack.decode(_inflated(letters, end), type=_Packed))
    except EightOffError as error:
        raise InputError("The challenge has been altered. {cause}", cause=error) from None
    except (ValueError, IndexError, RecursionError, zlib.error):
        raise InputError("The challenge is damaged or cut short. Copy the whole message.") from None


def _inflated(letters: str, end: str) -> bytes:
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.b32decode(letters + "=" * (-len(letters) % 8)), _MOST_BYTES)
    if not (end and inflater.eof):
        raise ValueError
    return data


def _unpacked(packed: _Packed) -> Challenge:
    cells, empty, build = packed.rules
    cards, rules = packed.cards, Rules(cells, empty, build)  # type: ignore[arg-type]
    number = cards if isinstance(cards, int) else None
    opening = deal(number, rules) if number else parse_board(str(cards), rules)
    attempts = [_attempt(game, opening) for game in packed.games]
    if attempts[0].state != "finished" or attempts[0].helped:
        raise InputError("Its game was not won without help.")
    if (len(attempts) == 2) != bool(packed.try_number):
        raise ValueError
    return Challenge(checked(recording_of(opening, number, attempts)), packed.try_number)


def _packed(attempt: Attempt) -> _Game:
    cards, places, followers = bytearray(), bytearray(), []
    for _, text in attempt.actions:
        action = parse_action(text)
        if isinstance(action, Command):
            card, place, more = len(PACK) + _COMMANDS.index(action), 0, b""
        else:
            (card, place), more = action[0], bytes(move.card for move in action[1:])
        cards.append(card)
        places.append(place)
        followers.append(more)
    times = [0, *(time_ms for time_ms, _ in attempt.actions)]
    waits = [after // TICK_MS - before // TICK_MS for before, after in pairwise(times)]
    return _Game(
        name=attempt.name,
        helped=attempt.helped,
        cards=bytes(cards),
        places=bytes(places),
        followers=followers,
        waits=waits,
        rest_ms=times[-1] % TICK_MS,
    )


def _attempt(game: _Game, opening: Position) -> Attempt:
    times = [TICK_MS * ticks for ticks in accumulate(game.waits)]
    times[-1:] = [time_ms + game.rest_ms for time_ms in times[-1:]]
    actions = []
    for time_ms, card, place, more in zip(
        times, game.cards, game.places, game.followers, strict=True
    ):
        if card >= len(PACK):
            actions.append((time_ms, str(_COMMANDS[card - len(PACK)])))
        else:
            play = MOVES[card][PLACES[place]], *(MOVES[up][UP] for up in more)
            actions.append((time_ms, format_action(play)))
    return replayed(clean(game.name), opening, actions, game.helped)
