"""Who is expected in a tournament: asking the server, and finding oneself among them."""

import re
from typing import NamedTuple

from eightoff.client.play.conversation import Conversation
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key, spelling_key


class Knocking(Conversation):
    """Asks a room who is expected there.

    Ends with the first answer. A server that is too old for a knock leaves `door` empty.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.door = messages.Door()
        self._name = name

    @property
    def failure(self) -> EightOffError | None:
        too_old = isinstance(self.ending, RefusedError) and self.ending.code == "bad_message"
        return None if too_old else self.ending

    def _first_message(self) -> messages.Knock:
        return messages.Knock(self._name)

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
    """The door's names, in the order that they are offered."""

    def __init__(self, door: messages.Door) -> None:
        self.door = door
        self._offers = _offers_of(door)
        self._alike: dict[str, set[str]] = {}

    def see(self, door: messages.Door) -> None:
        """A name that is taken keeps its place, or another would slide in under the pointer."""
        self.door = door
        if not {*_offers_of(door)} <= {*self._offers}:
            self.drop_taken()

    def drop_taken(self) -> None:
        self._offers = _offers_of(self.door)

    def is_free(self, offer: Offer) -> bool:
        return offer.name in self.door.names

    def note_alike(self, typed: str, listed: str) -> None:
        """The server knows earlier spellings too."""
        self._alike.setdefault(spelling_key(typed), set()).add(listed)

    def alike(self, typed: str) -> tuple[str, ...]:
        """The names that the server would ask about, were someone to walk in under this one."""
        key = spelling_key(typed)
        same = (name for name in self.door.names if spelling_key(name) == key)
        return tuple(sorted({*same, *self._alike.get(key, ())}))

    def found(self, typed: str) -> list[Offer]:
        alike = self.alike(typed)
        return [one for one in self._offers if one.name in alike or _begins(typed, one.name)]

    def listed(self, typed: str) -> str:
        """The list's own spelling of the name, if it has it."""
        return next((name for name in self.door.names if name_key(name) == name_key(typed)), "")

    def meant(self, typed: str) -> str:
        """The name to join under; none if it may be just the beginning of one on the list."""
        if not (typed := clean(typed)):
            return self.door.you
        return self.listed(typed) or ("" if any(map(self.is_free, self.found(typed))) else typed)


def _offers_of(door: messages.Door) -> list[Offer]:
    offers = (Offer(name, name == door.you, at < door.due) for at, name in enumerate(door.names))
    return sorted(offers, key=lambda offer: not offer.you)


def _begins(typed: str, name: str) -> bool:
    """Whether each word that was typed begins the name, or a word of it."""
    parts = [spelling_key(name), *_words(name)]
    return all(any(part.startswith(word) for part in parts) for word in _words(typed))


def _words(text: str) -> list[str]:
    return [spelling_key(word) for word in re.findall(r"[^\s-]+", text)]
