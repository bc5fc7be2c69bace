"""Which seat in a tournament a hello gets: a listed one, a new one, a watcher's or none."""

import re

from eightoff.server.core.seats import Seat, hash_token
from eightoff.server.events import walk_ins
from eightoff.server.events.register import Register
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.messages import Door, Hello
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key, spelling_key


def door(register: Register, name: str) -> Door:
    """Those who are wanted now come first, and then the rest by the alphabet."""
    book, coming, club = register.book, register.outcome.next, register.club
    entrants = map(register.state.seats.get, book.names().keys() - book.gone() if coming else ())
    free = [seat for seat in entrants if seat and _is_free(seat)]
    due = set(coming.players) if coming and book.plan.in_turns else set()
    free.sort(key=lambda seat: (seat.player not in due, name_key(seat.name)))
    names, name = tuple(seat.name for seat in free), name[: 4 * register.state.limits.name_length]
    you = [other for other in names if name_key(other) == name_key(name)]
    if register.in_club and (member := club.roll.named(name)):
        you += (other for other in names if club.roll.like(other) == member)
    wanted = sum(seat.player in due for seat in free)
    return Door(book.plan.title, names, wanted, next(iter(you), ""), club.id * register.in_club)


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
        seat.device = hash_token(hello.device).hex()[:32] if hello.device else ""
        seat.asks_to_enter |= not organiser
    seat.token_hash, seat.bot = hash_token(hello.token), hello.bot
    if organiser:
        seats.host = seat.player
    if seat.asks_to_enter and (organiser or _is_trusted(register, seat)):
        if seat.player in register.book.names():
            register.admit(seat)
        else:
            walk_ins.let_in(register, seat)
    return seat


def _is_free(seat: Seat) -> bool:
    """One who asked for a listed seat and went away has no claim on it."""
    return not seat.token_hash or (seat.asks_to_enter and seat.away and not seat.watcher)


def _is_trusted(register: Register, seat: Seat) -> bool:
    plan = register.book.plan
    name = None if plan.in_turns else seat.name  # then a device serves one player after another
    return not plan.approval or (register.in_club and register.club.knows(seat.device, name))


def _listed_seat(register: Register, hello: Hello, name: str) -> Seat | None:
    seats, doubles = register.state.seats, register.book.doubles()
    wish = re.compile(re.escape(name_key(name)) + r"( \d+)?" * (hello.bot and hello.any_name))
    # The key also moves the organiser's own seat to another computer.
    free = [s for s in seats if _is_free(s) or (hello.key and s.player == seats.host)]
    seat = next((seat for seat in free if wish.fullmatch(name_key(seat.name))), None)
    if seat and (kept := seats.get(doubles.get(seat.player))):
        if kept not in free:
            raise RefusedError("name_checked_in", name=kept.name)
        return kept
    return seat


def _new_seat(register: Register, hello: Hello, name: str, organiser: bool) -> Seat:
    seats, plan = register.state.seats, register.book.plan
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
    if not plan.walk_ins:
        raise RefusedError("not_an_entrant", name=seats.free_name(name))
    return seats.add(hello, watcher=register.draw_is_made or plan.approval)


def _lookalike(register: Register, name: str, denied: tuple[str, ...]) -> str | None:
    """The name on a free seat that was listed under another spelling, or has been renamed since."""
    book, key = register.book, spelling_key(name)
    known, doubles = [*book.entered], book.doubles()
    known += ((c.player, c.name) for c in book.in_force("add", "rename"))
    players = [doubles.get(p, p) for p, other in known if spelling_key(other) == key]
    if register.in_club and (member := register.club.roll.like(name)):
        entries = register.club.evenings[register.state.id].evening.entries
        players += (entry.player for entry in entries if entry.member == member.id)
    alike = map(register.state.seats.get, players)
    return next((s.name for s in alike if s and _is_free(s) and s.name not in denied), None)
