"""Who is expected in a tournament: asking the server, and finding oneself among them."""

from typing import NamedTuple

from eightoff.client.play.conversation import Conversation
from eightoff.shared.protocol import messages
from eightoff.shared.text import begins, clean, name_key, spelling_key


class Knocking(Conversation):
    """Asks a room who is expected there, and ends with the first answer."""

    def __init__(self, name: str, typed: str = "") -> None:
        super().__init__()
        self.door = messages.Door()
        self._knock = messages.Knock(name, typed)

    def _first_message(self) -> messages.Knock:
        return self._knock

    def _take(self, report: messages.Report, now: float) -> None:
        if isinstance(report, messages.Door):
            self.door = report
            self.end(None)


class Offer(NamedTuple):
    """A name to pick."""

    name: str
    you: bool = False  # this device has gone by it before
    due: bool = False  # in the next heat


class Expected:
    """The door's names, in the order that they are offered, and the members that typing finds."""

    def __init__(self, door: messages.Door) -> None:
        self.door = door
        self._offers = _offers_of(door)
        self._alike: dict[str, list[str]] = {}  # by what was typed
        self._unlisted: dict[str, Offer] = {}

    def see(self, door: messages.Door, typed: str = "") -> None:
        """A name that is taken keeps its place, or another would slide in under the pointer."""
        self.door = door
        if not {*_offers_of(door)} <= {*self._offers}:
            self.drop_taken()
        self._alike.pop(spelling_key(typed), None)
        for name in door.alike:
            self.note_alike(typed, name)

    def drop_taken(self) -> None:
        self._offers = _offers_of(self.door)

    def is_free(self, offer: Offer) -> bool:
        return offer.name in self.door.names or offer.name in self._unlisted

    def note_alike(self, typed: str, name: str) -> None:
        """The server knows earlier spellings too, and the members who are not on the list."""
        self._alike.setdefault(spelling_key(typed), []).append(name)
        if name not in self.door.names:
            self._unlisted[name] = Offer(name)

    def alike(self, typed: str) -> tuple[str, ...]:
        """The names that the server would ask about, were someone to walk in under this one."""
        key = spelling_key(typed)
        same = (name for name in self.door.names if spelling_key(name) == key)
        return tuple(sorted({*same, *self._alike.get(key, ())}))

    def found(self, typed: str) -> list[Offer]:
        alike, listed = self.alike(typed), {offer.name for offer in self._offers}
        unlisted = [
            one for one in self._unlisted.values() if clean(typed) and one.name not in listed
        ]
        offers = (*self._offers, *unlisted)
        return [one for one in offers if one.name in alike or begins(typed, one.name)]

    def listed(self, typed: str) -> str:
        """The club's own spelling of the name, if it has it."""
        names = (*self.door.names, *self._unlisted)
        return next((name for name in names if name_key(name) == name_key(typed)), "")

    def meant(self, typed: str) -> str:
        """The name to join under; none if it may be just the beginning of one that is found."""
        if not (typed := clean(typed)):
            return self.door.you
        return self.listed(typed) or ("" if any(map(self.is_free, self.found(typed))) else typed)


def _offers_of(door: messages.Door) -> list[Offer]:
    offers = (Offer(name, name == door.you, at < door.due) for at, name in enumerate(door.names))
    return sorted(offers, key=lambda offer: not offer.you)
