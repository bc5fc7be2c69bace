"""Filling in the names that a book's references stand for."""

from msgspec.structs import replace

from eightoff.server.club.people.references import member_in
from eightoff.server.club.people.roll import Roll, unique_name
from eightoff.shared.club.ledger import NAMELESS
from eightoff.shared.text import name_key
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.values import Correction


def nameless(player: int) -> str:
    return f"{NAMELESS} {player}"


def label(roll: Roll, player: int, written: str) -> str:
    if (member := roll.current(member_in(written))) is None:
        return written
    return nameless(player) if member.removed else member.name


def labels(roll: Roll, book: Book) -> dict[int, str]:
    """By player. No two entrants get the same, though a rename or a merge may have led to that."""
    written = book.names()
    people = {player: roll.get(member_in(name)) for player, name in written.items()}
    shown = {player: label(roll, player, name) for player, name in book.every_name().items()}

    def claim(player: int) -> int:
        person = people[player]
        return 2 if person is None else int(bool(person.merged_into))

    taken: set[str] = set()
    for player in sorted(written, key=claim):
        if name_key(shown[player]) in taken:
            person = people[player]
            own = person.name if person and not person.removed else shown[player]
            shown[player] = unique_name(own, lambda name: name_key(name) in taken)
        taken.add(name_key(shown[player]))
    return shown


def labelled(roll: Roll, correction: Correction) -> Correction:
    """As everyone is shown it."""
    if not (correction.name or correction.was):
        return correction
    name = label(roll, correction.into or correction.player, correction.name)
    return replace(correction, name=name, was="")
