"""Which seat in a tournament a hello gets: a listed one, a new one, a watcher's or none."""

import re
from collections.abc import Iterator
from itertools import chain

from eightoff.server.core.seats import Seat, hash_token
from eightoff.server.events.register import Register
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.messages import Hello
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key, spelling_key


def seat_for(register: Register, hello: Hello) -> Seat:
    seats = register.state.seats
    organiser = bool(hello.key) or (seats.next_player == 1 and not register.key_hash)
    if hello.key and hash_token(normalise_code(hello.key)) != register.key_hash:
        raise RefusedError("wrong_key")
    wish = re.escape(name_key(hello.name)) + r"( \d+)?" * (hello.bot and hello.any_name)
    named = (seat for seat in seats if re.fullmatch(wish, name_key(seat.name)))
    # The key also moves the organiser's own seat to another computer.
    waiting: Iterator[Seat] = (
        s for s in named if not s.token_hash or (hello.key and s.player == seats.host)
    )
    waiting = chain(waiting, _likely_seat(register, hello.name))
    only_watches = hello.watcher and not organiser
    claims = not (hello.resume or only_watches)
    seat = seats.with_token(hello.token) or (next(waiting, None) if claims else None)
    if seat:
        seat.token_hash, seat.bot = hash_token(hello.token), hello.bot
    elif hello.resume:
        raise RefusedError("seat_gone")
    elif (absent := _absent_entrant(register, hello.name)) and not (
        organiser or hello.bot or hello.watcher
    ):
        # Under another name, the player would be entered twice.
        raise RefusedError("name_checked_in", name=absent.name)
    elif only_watches:
        seat = seats.add(hello)
    elif not organiser and register.outcome.next is None:
        raise RefusedError("tournament_over")
    elif not organiser and not register.book.plan.walk_ins:
        raise RefusedError("not_an_entrant", name=seats.free_name(hello.name))
    else:
        seat = seats.add(hello)
        if not organiser:
            register.enter([seat])
    if organiser:
        seats.host = seat.player
    return seat


def _absent_entrant(register: Register, name: str) -> Seat | None:
    seats, entered = register.state.seats, register.book.names()
    absent = (seat for seat in seats if seat.away and seat.player in entered)
    return next((seat for seat in absent if name_key(seat.name) == name_key(name)), None)


def _likely_seat(register: Register, name: str) -> Iterator[Seat]:
    """The free one that was listed under another spelling, or has been renamed since.

    Otherwise its owner would walk in as a second entrant, and change what no-shows score.
    """
    seats, book = register.state.seats, register.book
    if any(name_key(seat.name) == name_key(name) for seat in seats):
        return
    known = [*book.entered, *((c.player, c.name) for c in book.in_force("add", "rename"))]
    players = {player for player, other in known if spelling_key(other) == spelling_key(name)}
    if len(players) == 1 and (seat := seats.get(players.pop())) and not seat.token_hash:
        yield seat
