"""Everyone whom the club knows, by number, and the only place where their names stand."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count

from msgspec.structs import replace

from eightoff.shared.club.ledger import Member
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import (
    begins,
    is_a_slip,
    is_alike,
    is_mistyped,
    name_key,
    name_words,
    spelling_key,
)

_MOST_SPELLINGS = 32
_LONGEST_NUMBERED = 40  # so that it can still be typed at check-in


def unique_name(name: str, is_taken: Callable[[str], object]) -> str:
    """The name itself if it is free, and otherwise as `Ann (2)`."""
    endings = (f" ({number})" for number in count(2))
    others = (name[: _LONGEST_NUMBERED - len(ending)].rstrip() + ending for ending in endings)
    return next(one for one in chain([name], others) if not is_taken(one))


class Roll:
    """The members, and those who have raced only outside the seasons.

    One who is merged into another stays here, so that the merge can be undone. Of the rest, no two
    have the same name. `changed` is called at each change.
    """

    def __init__(
        self, people: Iterable[Member], last_id: int, changed: Callable[[], object]
    ) -> None:
        self.last_id, self._changed = last_id, changed
        self._by_id = {person.id: person for person in people}
        self._by_word: dict[str, set[int]] = {}
        self._doubles: dict[int, set[int]] = {}  # by the one whom they were merged into
        for person in self:
            self._index(person)

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def get(self, member: int) -> Member | None:
        return self._by_id.get(member)

    def current(self, member: int) -> Member | None:
        """Whose results those under that number are, after any merges."""
        person = self.get(member)
        return self.current(person.merged_into) if person and person.merged_into else person

    def with_doubles(self, person: Member) -> list[Member]:
        """Those who were merged into this one, and into those."""
        found = [person]
        for double in self._doubles.get(person.id, ()):
            found += self.with_doubles(self._by_id[double])
        return found

    def named(self, name: str) -> Member | None:
        """Whose name it is, but for case and spacing."""
        return next((person for person in self._with_name(name) if not person.merged_into), None)

    def called(self, name: str) -> Member | None:
        """Or else the double of that name, whom the organiser has merged into a member."""
        doubles = (one for one in self._with_name(name) if one.confirmed)
        return self.named(name) or next(doubles, None)

    def once_called(self, name: str) -> list[Member]:
        return self._finding([spelling_key(name)], lambda known: name_key(known) == name_key(name))

    def alike(self, name: str) -> list[Member]:
        """Those whom it may mean. That is only ever a reason to ask."""
        words = [spelling_key(name), *name_words(name)]
        return self._finding(words, lambda known: is_alike(name, known))

    def perhaps_meant(self, typed: str) -> list[Member]:
        """By one who types their own name, and may have slipped. The likeliest come first."""
        longest = max(sorted(name_words(typed)), key=len, default="")
        words = [longest, *(word for word in self._by_word if is_a_slip(longest, word))]
        mistyped = self._finding(words, lambda known: is_mistyped(typed, known))
        return list(dict.fromkeys([*self.alike(typed), *mistyped]))

    def beginning_with(self, typed: str) -> list[Member]:
        longest = max(name_words(typed), key=len, default="")
        words = [word for word in self._by_word if word.startswith(longest)]
        return self._finding(words, lambda known: begins(typed, known))

    def add(self, name: str, class_name: str = "", *, listed: bool = False) -> Member:
        """The name is numbered if it is taken."""
        self.last_id += 1
        person = Member(self.last_id, unique_name(name, self.named), class_name, listed=listed)
        self.put(person)
        return person

    def put(self, person: Member) -> None:
        if person != (old := self.get(person.id)):
            if old:
                self._unindex(old)
            self._by_id[person.id] = person
            self._index(person)
            self._changed()

    def drop(self, person: Member) -> None:
        self._unindex(self._by_id.pop(person.id))
        self._changed()

    def rename(self, person: Member, name: str, *, keep_old: bool = True) -> None:
        if (namesake := self.named(name)) and namesake.id != person.id:
            raise RefusedError("name_in_use", name=namesake.name)
        earlier = {name_key(one): one for one in person.spellings}
        if keep_old:
            earlier[name_key(person.name)] = person.name
        earlier.pop(name_key(name), None)
        self.put(replace(person, name=name, spellings=(*earlier.values(),)[-_MOST_SPELLINGS:]))

    def class_of(self, person: Member) -> str:
        return next((one.class_name for one in self.with_doubles(person) if one.class_name), "")

    def set_class(self, person: Member, class_name: str) -> None:
        for one in self.with_doubles(person) if not class_name else [person]:
            self.put(replace(self._by_id[one.id], class_name=class_name))

    def _with_name(self, name: str) -> list[Member]:
        people = (self._by_id[one] for one in sorted(self._by_word.get(spelling_key(name), ())))
        return [person for person in people if name_key(person.name) == name_key(name)]

    def _finding(self, words: Iterable[str], fits: Callable[[str], bool]) -> list[Member]:
        """Those with one of these words, and a name now or earlier that fits."""
        numbers = {number for word in words for number in self._by_word.get(word, ())}
        people = (self._by_id[number] for number in sorted(numbers))
        found = (self.current(p.id) for p in people if any(map(fits, (p.name, *p.spellings))))
        return list(dict.fromkeys(filter(None, found)))

    def _index(self, person: Member) -> None:
        for word in _words_of(person):
            self._by_word.setdefault(word, set()).add(person.id)
        if person.merged_into:
            self._doubles.setdefault(person.merged_into, set()).add(person.id)

    def _unindex(self, person: Member) -> None:
        for word in _words_of(person):
            self._by_word[word].remove(person.id)
            if not self._by_word[word]:
                del self._by_word[word]
        if person.merged_into:
            self._doubles[person.merged_into].remove(person.id)


def _words_of(person: Member) -> set[str]:
    names = () if person.removed else (person.name, *person.spellings)
    return {word for name in names for word in (spelling_key(name), *name_words(name))}
