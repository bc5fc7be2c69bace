"""Joining a book's entries to the people on the roll. Each is joined once, and it is stored."""

from collections.abc import Collection, Iterable

from eightoff.server.club.club import Club
from eightoff.server.club.people.references import member_in, reference
from eightoff.server.club.people.roll import Roll
from eightoff.shared.tournament.book import Book


def joined(club: Club, book: Book, players: Collection[int], *, enrol: bool = False) -> Book:
    """These entries become whoever has their very names. With `enrol`, the rest are new people."""
    names, roll, joins = book.names(), club.roll, {}
    apart = book.guests | book.doubles().keys()
    plain = {
        player: name
        for player, name in names.items()
        if player in players and player not in apart and not member_in(name)
    }
    if not plain:
        return book
    here = {roll.current(member_in(name)) for name in names.values()}
    may_enrol = enrol and club.has_room_for(1)
    for player, name in plain.items():
        if (person := roll.named(name)) and person not in here:
            joins[name] = reference(person.id)
        elif may_enrol:
            # If it was a member's entry before, then the class is that member's.
            moved = any(p == player and member_in(other) for p, other in book.names_given())
            class_name = "" if moved else book.classes.get(player, "")
            joins[name] = reference(roll.add(name, class_name).id)
    return book.renamed(lambda _, name: joins.get(name, name)) if joins else book


def references_for(roll: Roll, listed: Iterable[str]) -> dict[str, str]:
    """By each member's name. One listed only as a double is that, in case the merge is undone."""
    people = sorted(filter(None, map(roll.called, listed)), key=lambda one: not one.merged_into)
    return {(roll.current(one.id) or one).name: reference(one.id) for one in people}


def members_by_player(book: Book) -> dict[int, int]:
    """0 for an entry that is nobody's. A double is whoever it was merged into."""
    names, doubles = book.names(), book.doubles()
    return {player: member_in(names[doubles.get(player, player)]) for player in names}
