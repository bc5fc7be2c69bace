"""Joining a book's entries to the people on the roll. Each is joined once, and it is stored."""

from collections.abc import Collection

from eightoff.server.club.club import MOST_MEMBERS, Club
from eightoff.server.club.references import member_in, reference
from eightoff.shared.tournament.book import Book


def joined(club: Club, book: Book, enrol: Collection[int] = ()) -> Book:
    """An entry under someone's very name becomes theirs. Any other to `enrol` is someone new."""
    names, roll, joins = book.names(), club.roll, {}
    apart = book.guests | book.doubles().keys()
    plain = {p: name for p, name in names.items() if p not in apart and not member_in(name)}
    if not plain:
        return book
    here = {roll.current(member_in(name)) for name in names.values()}
    has_room = bool(enrol) and len(club.members()) < MOST_MEMBERS
    for player, name in plain.items():
        if (person := roll.named(name)) and person not in here:
            joins[name] = reference(person.id)
        elif player in enrol and has_room:
            joins[name] = reference(roll.add(name, book.classes.get(player, "")).id)
    return book.renamed(lambda _, name: joins.get(name, name)) if joins else book


def members_by_player(book: Book) -> dict[int, int]:
    """0 for an entry that is nobody's. A double is whoever it was merged into."""
    names, doubles = book.names(), book.doubles()
    return {player: member_in(names[doubles.get(player, player)]) for player in names}
