"""Renaming an entry, which is either a new name for the same person, or another person."""

from msgspec.structs import replace

from eightoff.server.club import merging
from eightoff.server.club.people.labels import label
from eightoff.server.club.people.references import member_in, reference
from eightoff.server.events.tournament import trust
from eightoff.server.events.tournament.register import Register
from eightoff.shared.club.ledger import Member
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.values import Correction


def rename(register: Register, asked: Correction, *, same_person: bool) -> None:
    """Unless it is the `same_person`, no member changes: the entry goes to whoever has the name."""
    seat, seats = register.seat_of(asked.player), register.state.seats
    if asked.is_swap:
        _swap(register, seat.player, register.seat_of(asked.into).player)
        return
    name, person = seats.valid_name(asked.name), register.person_of(seat.player)
    same_person = same_person or name_key(name) == name_key(seat.name)
    if not same_person and register.meant_by(name) != seat.name:
        name = register.meant_by(name)
    if seats.named(name) is not seat:
        seats.free_name(name)
    line = Correction("rename", seat.player, name=name)
    if person and same_person and not person.removed:
        merging.rename(register.club, person, name)
        line = replace(line, name=reference(register.number_of(seat.player)), was=person.name)
    elif register.in_club and seat.player not in register.book.guests:
        here = {register.person_of(player) for player in register.book.names()}
        merging.ask_about(register.club, name, known_not_to_be=here)
    register.vouch_for([seat.player])
    register.write(register.book_with_correction(line))
    if not same_person:
        seat.new_device &= trust.is_on_a_new_device(register, seat)


def _swap(register: Register, player: int, other: int) -> None:
    """What was said of each name goes with it."""
    if player == other:
        raise RefusedError("no_such_player")
    register.vouch_for([player, other])
    book = register.book_with_correction(Correction("rename", player, into=other))
    register.write(with_marks_swapped(book, player, other))


def with_marks_swapped(book: Book, player: int, other: int) -> Book:
    """Their classes, and whether each is a guest."""
    swapped = {player: other, other: player}
    classes = {swapped.get(one, one): name for one, name in book.classes.items()}
    return replace(book, classes=classes, guests=frozenset(swapped.get(p, p) for p in book.guests))


def ask_if_it_is(register: Register, player: int, given_up: Member | None) -> None:
    """A member's entry has been merged into one under another name, so the two may be one."""
    if given_up and register.club.knows(given_up):
        register.enrol([player])
        if (person := register.person_of(player)) and person != given_up:
            register.club.ask(person, given_up)


def check_names(register: Register, book: Book) -> None:
    """Raises `RefusedError` if going back to this book would give two seats one name."""
    before, after = register.book.names(), book.names()
    changed = {
        player: label(register.club.roll, player, name)
        for player, name in after.items()
        if name != before.get(player)
    }
    taken = [name_key(seat.name) for seat in register.state.seats if seat.player not in changed]
    for name in changed.values():
        if name_key(name) in taken:
            raise RefusedError("name_taken", name=name)
        taken.append(name_key(name))


def give_name_back(register: Register, book: Book, index: int) -> Book:
    """To the member whom that correction renamed. The name that it gave leaves no trace."""
    lines, club = list(book.corrections), register.club
    undone, lines[index] = lines[index], replace(lines[index], was="")
    later = [at for at in range(index + 1, len(lines)) if lines[at].name == undone.name]
    person = club.roll.current(member_in(undone.name))
    if renamed_again := [at for at in later if lines[at].was]:
        given = lines[renamed_again[0]].was
        lines[renamed_again[0]] = replace(lines[renamed_again[0]], was=undone.was)
        if person:
            spellings = tuple(name for name in person.spellings if name != given)
            club.roll.put(replace(person, spellings=spellings))
    elif person and not person.removed:
        seat = register.state.seats.named(undone.was)
        if seat and register.person_of(seat.player) != person:
            raise RefusedError("name_taken", name=seat.name)
        merging.undo_rename(club, person, undone.was)
    return replace(book, corrections=tuple(lines))
