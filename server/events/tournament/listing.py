"""The organiser's list of entrants: adding to it, saying yes, and taking people off it."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.merging import ask_about
from eightoff.server.club.people.references import member_in
from eightoff.server.core.records import EveningRecord
from eightoff.server.core.seats import Seat
from eightoff.server.events.event import Admit, Dismiss, Reseat, Rulings
from eightoff.server.events.tournament import trust
from eightoff.server.events.tournament.check_in import free_seats, kept_seat
from eightoff.server.events.tournament.register import Register
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key
from eightoff.shared.tournament.values import Correction


def expect(register: Register, names: Collection[str], now: float) -> list[Admit]:
    """Enter those who are not in yet, each with a seat that their name will claim.

    A list says who may play, and not who is at a device, so it is nobody's yes.
    """
    seats, newcomers = register.state.seats, register.newcomers(names)
    listed = register.as_listed(names)
    register.vouch_for(seat.player for seat in seats if name_key(seat.name) in listed)
    if register.in_club:
        here = {register.person_of(seat.player) for seat in seats if seat.token_hash}
        here |= set(map(register.club.roll.named, listed.values()))
        for _, name in newcomers:
            ask_about(register.club, name, known_not_to_be=here)
    entering = [seats.get(player) or seats.reserve(name, now) for player, name in newcomers]
    present = [seat for seat in entering if seat.token_hash]
    for seat in present:
        seat.asks_to_enter = False  # being listed, they are no guests
    register.enter(entering, listed_as=names)
    for seat in present:
        seat.asks_to_enter = seat.player != seats.host and not trust.is_trusted(register, seat)
    return [Admit(seat) for seat in present if not seat.asks_to_enter]


def waiting_for_yes(register: Register, names: Collection[str]) -> list[Seat]:
    """Their seats, if the names are an answer: all of them wait, and it is not the whole list."""
    listed, seats = register.as_listed(names), register.state.seats
    here = (seat for seat in seats if name_key(seat.name) in listed and not seat.away)
    waiting = [seat for seat in here if seat.asks_to_enter or seat.new_device]
    entered = register.book.names().keys() - {seats.host}
    the_list_again = len(entered) > 1 and {seat.player for seat in waiting} == entered
    return waiting if len(waiting) == len(listed) and not the_list_again else []


def say_yes(register: Register, waiting: Collection[Seat]) -> Rulings:
    newcomers = [seat for seat in waiting if seat.player not in register.book.names()]
    register.state.seats.make_room(watcher=False, count=sum(seat.watcher for seat in newcomers))
    register.signed_up.update(seat.player for seat in newcomers)
    register.enter(newcomers)
    register.enrol([seat.player for seat in waiting])
    for seat in waiting:
        seat.asks_to_enter = seat.new_device = False
        trust.earn(register, seat)
        yield Admit(seat)


def play_as(register: Register, host: Seat, name: str, now: float) -> Rulings:
    seats = register.state.seats
    if host.player in register.book.names():
        raise RefusedError("name_taken", name=host.name)
    name = register.meant_by(seats.valid_name(name))
    free, listed = free_seats(register), seats.named(name)
    if listed and listed in free and listed.player in register.book.names():
        if not register.state.between_races:
            raise RefusedError("race_running")
        yield Reseat(host, kept_seat(register, listed, free))
        return
    if name_key(name) != name_key(host.name):
        seats.free_name(name)
    seats.make_room(watcher=False, count=int(host.watcher))
    host.name = name
    yield from expect(register, [name], now)


def take_off(register: Register, players: Collection[int]) -> Rulings:
    if register.begun:
        raise RefusedError("already_begun")
    book, seats = register.book, register.state.seats
    doubles = book.doubles()
    going = {player for player in book.names() if doubles.get(player, player) in players}
    register.vouch_for(going)
    entered = tuple(entry for entry in book.entered if entry[0] not in going)
    corrections = tuple(c for c in book.corrections if going.isdisjoint((c.player, c.into)))
    rest, names = replace(book, entered=entered, corrections=corrections), book.names()
    # Whoever had swapped names with one of them keeps the name.
    kept = [
        Correction("rename", p, name=names[p])
        for p, name in rest.names().items()
        if name != names[p]
    ]
    register.write(replace(rest, corrections=(*corrections, *kept)))
    for seat in filter(None, map(seats.get, going - {seats.host})):
        yield Dismiss(seat, RefusedError("removed"))


def without_those_gone_from_the_club(register: Register) -> Rulings:
    """One who is removed has no seat; and until it begins, two who are merged have one entry."""
    seats, removed = register.state.seats, register.removed
    if register.begun:
        for seat in filter(None, map(seats.get, removed - {seats.host})):
            if seat.token_hash:
                yield Dismiss(seat, RefusedError("removed"))
        return
    entries = register.book.names().keys() - register.book.doubles().keys()
    going, seen = removed & entries, set()
    for seat in sorted(
        filter(None, map(seats.get, sorted(entries))), key=lambda s: not s.token_hash
    ):
        if (person := register.person_of(seat.player)) and person in seen and not seat.token_hash:
            going.add(seat.player)
        seen.add(person)
    if going:
        yield from take_off(register, going)


def regulars(club: Club, last: EveningRecord) -> list[str]:
    """Those who were entered last time, and then all who have raced in its season, latest first."""
    entries = sorted(last.evening.entries, key=lambda entry: entry.player)
    for record in club.latest_first():
        if last.evening.season and record.evening.season == last.evening.season:
            entries += (entry for entry in record.evening.entries if entry.place)
    names = _names_now(club, dict.fromkeys(entry.name for entry in entries if not entry.guest))
    return list({name_key(name): name for name in names}.values())


def _names_now(club: Club, written_names: Iterable[str]) -> Iterable[str]:
    for written in written_names:
        if person := club.roll.current(member_in(written)):
            if not person.removed:
                yield person.name
        # A no-show under a member's earlier name would be listed beside that member.
        elif club.roll.named(written) or not club.roll.once_called(written):
            yield written
