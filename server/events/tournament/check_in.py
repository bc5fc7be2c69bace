"""Which seat in a tournament a hello gets: a listed one, a new one, a watcher's or none."""

import re
from collections.abc import Container, Iterable

from msgspec.structs import replace

from eightoff.server.club.people.devices import device_of
from eightoff.server.core.seats import Seat, hash_token
from eightoff.server.events.tournament import trust, walk_ins
from eightoff.server.events.tournament.register import Register
from eightoff.shared.club.ledger import Member
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.messages import CheckInList, CheckInQuery, Hello
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key, spelling_key
from eightoff.shared.tournament.values import Round

_MOST_OFFERED, _LEAST_TYPED = 8, 2


def check_in_list(register: Register, query: CheckInQuery, next_heat: Round | None) -> CheckInList:
    """Those who are wanted now come first, and then the rest by the alphabet."""
    book, coming, club = register.book, register.outcome.next, register.club
    entrants = book.names().keys() - book.gone() if coming else set()
    free = [seat for seat in free_seats(register) if seat.player in entrants]
    due = set(next_heat.players) if next_heat and book.plan.in_turns else set()
    free.sort(key=lambda seat: (seat.player not in due, name_key(seat.name)))
    names, longest = tuple(seat.name for seat in free), 4 * register.state.limits.name_length
    last, typed = query.name[:longest], (query.typed or query.name)[:longest]
    you = [name for name in names if name_key(name) == name_key(last)]
    alike = []
    if register.in_club and coming:
        you += (name for name in _offers(register, club.roll.once_called(last)) if name in names)
        begun = club.roll.beginning_with(typed) if len(spelling_key(typed)) >= _LEAST_TYPED else []
        meant = club.roll.perhaps_meant(typed)
        alike = _offers(register, [*club.roll.once_called(typed), *meant, *begun])
    return CheckInList(
        book.plan.title,
        names,
        due=sum(seat.player in due for seat in free),
        you=next(iter(you), ""),
        club=club.links.club_id if register.in_club else "",
        alike=tuple(alike[:_MOST_OFFERED]),
    )


def seat_for(register: Register, hello: Hello) -> Seat:
    seats = register.state.seats
    organiser = bool(hello.key) or (seats.next_player == 1 and not register.state.key_hash)
    if hello.key and hash_token(normalise_code(hello.key)) != register.state.key_hash:
        raise RefusedError("wrong_key")
    seat = seats.with_token(hello.token)
    if seat is None and hello.resume:
        raise RefusedError("seat_gone")
    if seat is None and hello.watcher and not organiser:
        return seats.add(hello, watcher=True)
    if seat is None:
        seat = _check_in(register, hello, organiser)
    seat.token_hash, seat.bot = hash_token(hello.token), hello.bot
    if organiser:
        seats.host = seat.player
    if seat.asks_to_enter and (organiser or trust.is_trusted(register, seat)):
        if seat.player in register.book.names():
            seat.asks_to_enter = False
        else:
            walk_ins.let_in(register, seat)
    return seat


def kept_seat(register: Register, seat: Seat, free: Container[Seat]) -> Seat:
    """If its entry was merged into another, that one's seat, provided that it is free."""
    kept = register.state.seats.get(register.book.doubles().get(seat.player)) or seat
    if kept not in free:
        raise RefusedError("name_checked_in", name=kept.name)
    return kept


def _check_in(register: Register, hello: Hello, organiser: bool) -> Seat:
    name = register.state.seats.valid_name(hello.name)
    if (shown := register.listed_as(name)) not in hello.is_not:
        name = shown
    device = device_of(hello.device or hello.member_key)
    keyholder = trust.take_key(register, device, hello.member_key)
    seat = _listed_seat(register, hello, name, register.club.roll.current(keyholder))
    seat = seat or _new_seat(register, replace(hello, name=name), organiser)
    racer = register.state.race.racers.get(seat.player) if register.state.race else None
    seat.device, seat.came_at_seq = device, racer.seq if racer and register.running else None
    seat.asks_to_enter |= not organiser
    seat.new_device = not organiser and trust.is_on_a_new_device(register, seat)
    return seat


def free_seats(register: Register) -> list[Seat]:
    """One who asked for a listed seat and went away has no claim on it."""
    removed = register.removed
    return [
        seat
        for seat in register.state.seats
        if not seat.token_hash or (seat.asks_to_enter and seat.away and not seat.watcher)
        if seat.player not in removed
    ]


def _listed_seat(
    register: Register, hello: Hello, name: str, keyholder: Member | None
) -> Seat | None:
    seats = register.state.seats
    wish = re.compile(
        re.escape(name_key(name)) + (r"( \d+)?" if hello.bot and hello.any_name else "")
    )
    free = free_seats(register)
    for taken in seats:
        # The organiser's key moves their own seat here, and a member's one that has lost its phone.
        if taken.player == seats.host:
            free += [taken] if hello.key else []
        elif keyholder and taken.away and register.person_of(taken.player) == keyholder:
            free.append(taken)
    seat = next((seat for seat in free if wish.fullmatch(name_key(seat.name))), None)
    return seat and kept_seat(register, seat, free)


def _new_seat(register: Register, hello: Hello, organiser: bool) -> Seat:
    seats, plan = register.state.seats, register.book.plan
    namesake = seats.named(hello.name)
    if not (hello.bot or namesake) and (other := _lookalike(register, hello, organiser)):
        # To take it unasked could be theft; to pass it by would enter its owner twice.
        raise RefusedError("name_like_listed", name=other)
    if organiser:
        return seats.add(hello, watcher=hello.watcher)
    if namesake and namesake.away and namesake.player in register.book.names() and not hello.bot:
        # Under another name, the player would be entered twice.
        raise RefusedError("name_checked_in", name=namesake.name)
    if register.outcome.next is None:
        raise RefusedError("tournament_over")
    if not plan.walk_ins:
        raise RefusedError("not_an_entrant", name=seats.free_name(hello.name))
    return seats.add(hello, watcher=register.draw_is_made or plan.approval)


def _lookalike(register: Register, hello: Hello, organiser: bool) -> str | None:
    """A name that is there to be taken, and that the player may have meant."""
    club, book, key = register.club, register.book, spelling_key(hello.name)
    own = club.roll.named(hello.name) if register.in_club else None
    doubles, free = book.doubles(), {seat.player: seat.name for seat in free_seats(register)}
    given = [*register.names.items(), *book.entered]
    given += ((c.player, c.name) for c in book.in_force("add", "rename"))
    players = [doubles.get(player, player) for player, name in given if spelling_key(name) == key]
    if own and club.knows(own):  # whom no other member can be
        people = {player: register.person_of(player) for player in players}
        players = [p for p, person in people.items() if not (person and club.knows(person))]
    alike = [free[player] for player in players if player in free]
    if register.in_club and register.outcome.next and not (organiser or (own and club.knows(own))):
        alike += _offers(register, club.roll.perhaps_meant(hello.name))
    return next((name for name in alike if name not in hello.is_not), None)


def _offers(register: Register, people: Iterable[Member]) -> list[str]:
    """The names under which those of them who are not here could check in."""
    club, doubles = register.club, register.book.doubles()
    if not (known := [person for person in dict.fromkeys(people) if club.knows(person)]):
        return []
    entries = {register.person_of(p): p for p in register.book.names() if p not in doubles}
    free = {seat.player: seat.name for seat in free_seats(register)}
    names = []
    for person in known:
        if person in entries:
            names.append(free.get(entries[person], ""))
        elif register.book.plan.walk_ins:
            seat = register.state.seats.named(person.name)
            names.append("" if seat and not seat.away else person.name)
    return [name for name in names if name]
