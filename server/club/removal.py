"""Removing a member: the name goes from the roll, and from wherever it was typed as plain text."""

import re

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.people.references import member_in, reference
from eightoff.server.core.records import EveningRecord
from eightoff.shared.club.ledger import NAMELESS, Member, title_without
from eightoff.shared.text import any_of, name_key
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.values import Plan


class Removal:
    """All that leads to one member's name. It changes nothing until `strike_from_the_roll`."""

    def __init__(self, club: Club, member: Member) -> None:
        self._club, self._member = club, member
        self._people = club.roll.with_doubles(member)
        self._references = {reference(person.id) for person in self._people}
        own = [name for person in self._people for name in (person.name, *person.spellings)]
        # An earlier spelling may be someone else's name by now.
        own = [name for name in own if club.roll.named(name) in (None, member)]
        self._keys = set(map(name_key, own))
        given = {room: _names_given(record) for room, record in club.evenings.items()}
        written = {name for names in given.values() for name in names}
        self._typed_out = {n for n in written if not member_in(n) and name_key(n) in self._keys}
        theirs = self._references | self._typed_out
        self.rooms = {room for room, names in given.items() if not theirs.isdisjoint(names)}
        self._passing = self._passing_names()
        self.names = tuple(dict.fromkeys([*own, *self._passing.values()]))
        self._whole = any_of(map(name_key, self.names))
        words = (word for name in self.names for word in name_key(name).split())
        self._any_part = any_of(word for word in words if len(word.strip(".")) > 1)

    def is_in(self, record: EveningRecord) -> bool:
        """Whether that evening has the name itself, and not just a reference to the member."""
        room = record.id
        if any((room, player, name) in self._passing for player, name in record.other_names):
            return True
        if self._typed_out and not self._typed_out.isdisjoint(_names_given(record)):
            return True
        if self._from_plan(record.plan) != record.plan:
            return True
        return any(self.is_mentioned(room, note) for note in record.notes)

    def is_name(self, name: str) -> bool:
        """Also as it is numbered for a second window."""
        return not self._keys.isdisjoint({name_key(name), re.sub(r" \d+$", "", name_key(name))})

    def is_mentioned(self, room: int, text: str) -> bool:
        """In an evening that they were entered for, a first name is enough."""
        patterns = (self._whole, self._any_part) if room in self.rooms else (self._whole,)
        return any(pattern.search(name_key(text)) for pattern in patterns)

    def from_book(self, room: int, book: Book) -> Book:
        doubles = book.doubles()
        book = book.renamed(lambda p, name: self._written(room, doubles.get(p, p), name))
        corrections = tuple(
            replace(c, was="") if c.name in self._references or self.is_name(c.was) else c
            for c in book.corrections
        )
        return replace(book, corrections=corrections, plan=self._from_plan(book.plan))

    def from_page(self, record: EveningRecord) -> EveningRecord:
        """For an evening whose room is damaged, so that there is no book to write the page from."""
        room, evening = record.id, record.evening
        entries = (replace(e, name=self._written(room, e.player, e.name)) for e in evening.entries)
        plan = self._from_plan(record.plan)
        evening = replace(evening, entries=tuple(entries), title=plan.title)
        return replace(record, evening=evening, plan=plan, other_names=(), notes=())

    def strike_from_the_roll(self) -> None:
        roll = self._club.roll
        self._club.devices.forget(self._member.id)
        for other in {one for key in self._keys for one in roll.once_called(key)}:
            for one in roll.with_doubles(other):
                kept = tuple(name for name in one.spellings if name_key(name) not in self._keys)
                roll.put(replace(one, spellings=kept))
        for one in self._people:
            roll.put(
                Member(one.id, NAMELESS, one.class_name, removed=True, merged_into=one.merged_into)
            )

    def _from_plan(self, plan: Plan) -> Plan:
        return replace(plan, title=title_without(self.names, plan.title))

    def _passing_names(self) -> dict[tuple[int, int, str], str]:
        """What their entries were called before a correction, unless that is a known person.

        By the room, the player and what the book has.
        """
        club, passing = self._club, {}
        for record in map(club.evenings.__getitem__, self.rooms):
            theirs = {e.player for e in record.evening.entries if e.name in self._references}
            in_use = {entry.name for entry in record.evening.entries}  # as after a swap
            for player, written in record.other_names:
                person = club.roll.current(member_in(written))
                is_someone = person and (
                    person == self._member or person.removed or club.knows(person)
                )
                if player in theirs and not (is_someone or written in in_use):
                    passing[record.id, player, written] = person.name if person else written
        return passing

    def _written(self, room: int, player: int, written: str) -> str:
        """What the book is to have instead."""
        goes = (room, player, written) in self._passing or written in self._typed_out
        return reference(self._member.id) if goes else written


def _names_given(record: EveningRecord) -> list[str]:
    return [entry.name for entry in record.evening.entries] + [n for _, n in record.other_names]
