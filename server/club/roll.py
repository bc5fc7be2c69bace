"""The members, and which of them each entry in an evening is."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from eightoff.shared.club.ledger import Entry, Member
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key, spelling_key

MOST_MEMBERS = 4000
_MOST_SPELLINGS = 8


class Roll:
    """The club's members, of whom no two have the same name."""

    def __init__(self, members: Iterable[Member], last_id: int) -> None:
        self.last_id, self.changed = last_id, False
        self._by_id = {member.id: member for member in members}
        self._index: tuple[dict[str, Member], dict[str, Member]] | None = None

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, member: int) -> Member | None:
        return self._by_id.get(member)

    def named(self, name: str) -> Member | None:
        """Now, or under an earlier spelling."""
        return self._indexed()[0].get(name_key(name))

    def like(self, name: str) -> Member | None:
        """Also under a spelling that is new, if it can be only one member's."""
        return self.named(name) or self._indexed()[1].get(spelling_key(name))

    def put(self, member: Member) -> None:
        if member != self.get(member.id):
            self._by_id[member.id], self._index, self.changed = member, None, True

    def drop(self, member: int) -> None:
        del self._by_id[member]
        self._index, self.changed = None, True

    def add(self, name: str, class_name: str = "", *, listed: bool = False) -> Member:
        self.last_id += 1
        self.put(member := Member(self.last_id, name, class_name, listed=listed))
        return member

    def respell(self, member: Member, name: str, *also: str) -> None:
        namesake = self.named(name)
        if namesake and namesake.id != member.id and name_key(namesake.name) == name_key(name):
            raise RefusedError("name_in_use", name=namesake.name)
        known = {name_key(one): one for one in (*member.spellings, *also, member.name)}
        known.pop(name_key(name), None)
        self.put(replace(member, name=name, spellings=(*known.values(),)[-_MOST_SPELLINGS:]))

    def linked(
        self, entries: Sequence[Entry], before: Mapping[int, Entry], *, enrol: bool
    ) -> tuple[Entry, ...]:
        """Each with its member. With `enrol`, one who has raced and is no guest becomes one."""
        people = [entry for entry in entries if not entry.guest]
        links: dict[int, int] = {}  # the player, by the member

        def link(find: Callable[[Entry], Member | None]) -> None:
            done = set(links.values())
            found = [(entry, find(entry)) for entry in people if entry.player not in done]
            for entry, member in found:
                if member:
                    links.setdefault(member.id, entry.player)

        def as_before(entry: Entry) -> Member | None:
            return self.get(before[entry.player].member) if entry.player in before else None

        def by_name_today(entry: Entry) -> Member | None:
            member = self.named(entry.name)
            return member if member and name_key(member.name) == name_key(entry.name) else None

        link(lambda e: as_before(e) if as_before(e) and before[e.player].name == e.name else None)
        for find in (by_name_today, lambda e: self.named(e.name), as_before):
            link(find)
        link(lambda entry: self.like(entry.name))
        members = {player: member for member, player in links.items()}
        taken = {name_key(member.name) for member in self}
        for entry in people:
            if entry.player in members:
                self._follow(self._by_id[members[entry.player]], entry, before.get(entry.player))
            elif enrol and entry.place and len(self) < MOST_MEMBERS:
                # Another entry is the member of that name, who was renamed after the evening.
                again = f" ({self.last_id + 1})" * (name_key(entry.name) in taken)
                members[entry.player] = self.add(entry.name + again, entry.class_name).id
        return tuple(replace(entry, member=members.get(entry.player, 0)) for entry in entries)

    def _follow(self, member: Member, entry: Entry, before: Entry | None) -> None:
        """What the organiser corrects in an evening holds for the member too."""
        if before is None or before.member != member.id or member.removed:
            return
        if entry.class_name != before.class_name:
            self.put(member := replace(member, class_name=entry.class_name))
        if entry.name != before.name and self.named(entry.name) in (None, member):
            self.respell(member, entry.name)

    def _indexed(self) -> tuple[dict[str, Member], dict[str, Member]]:
        if self._index is None:
            known = [member for member in self if not member.removed]
            exact = {name_key(one): member for member in known for one in member.spellings}
            exact |= {name_key(member.name): member for member in known}
            alike = {(spelling_key(key), member.id): member for key, member in exact.items()}
            sharing = Counter(key for key, _ in alike)
            self._index = exact, {key: one for (key, _), one in alike.items() if sharing[key] == 1}
        return self._index
