"""Which seat in a tournament a hello gets: a listed one, a new one, a watcher's or none."""

import re

from eightoff.server.core.seats import Seat, hash_token
from eightoff.server.events import guests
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
    seat = seats.with_token(hello.token)
    if seat is None and hello.resume:
        raise RefusedError("seat_gone")
    if seat is None and hello.watcher and not organiser:
        return seats.add(hello, watcher=True)
    if seat is None:
        name = seats.valid_name(hello.name)
        seat = _listed_seat(register, hello, name) or _new_seat(register, hello, name, organiser)
    seat.token_hash, seat.bot = hash_token(hello.token), hello.bot
    if organiser:
        seats.host = seat.player
    if seat.asks_to_enter:
        guests.let_in(register, seat)
    return seat


def _listed_seat(register: Register, hello: Hello, name: str) -> Seat | None:
    seats = register.state.seats
    wish = re.compile(re.escape(name_key(name)) + r"( \d+)?" * (hello.bot and hello.any_name))
    # The key also moves the organiser's own seat to another computer.
    free = (s for s in seats if not s.token_hash or (hello.key and s.player == seats.host))
    return next((seat for seat in free if wish.fullmatch(name_key(seat.name))), None)


def _new_seat(register: Register, hello: Hello, name: str, organiser: bool) -> Seat:
    seats = register.state.seats
    namesake = seats.named(name)
    if not (hello.bot or namesake) and (listed := _lookalike(register, name, hello.is_not)):
        # To take it unasked could be theft; to pass it by would enter its owner twice.
        raise RefusedError("name_like_listed", name=listed)
    if organiser:
        return seats.add(hello, watcher=hello.watcher)
    if namesake and namesake.away and namesake.player in register.book.names() and not hello.bot:
        # Under another name, the player would be entered twice.
        raise RefusedError("name_checked_in", name=namesake.name)
    if register.outcome.next is None:
        raise RefusedError("tournament_over")
    if not register.book.plan.walk_ins:
        raise RefusedError("not_an_entrant", name=seats.free_name(name))
    seat = seats.add(hello, watcher=register.draw_is_made)
    seat.asks_to_enter = True
    return seat


def _lookalike(register: Register, name: str, denied: tuple[str, ...]) -> str | None:
    """The name on a free seat that was listed under another spelling, or has been renamed since."""
    book, key = register.book, spelling_key(name)
    known = [*book.entered, *((c.player, c.name) for c in book.in_force("add", "rename"))]
    alike = (register.state.seats.get(p) for p, other in known if spelling_key(other) == key)
    return next((s.name for s in alike if s and not s.token_hash and s.name not in denied), None)
