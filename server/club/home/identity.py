"""Which member a visitor to a club's home is."""

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.core.records import Trust
from eightoff.shared.club.ledger import Member

_MOST_OFFERED = 5


def present(club: Club, member: int) -> Member | None:
    """Whoever that number is now, unless they have been removed."""
    person = club.roll.current(member)
    return person if person and not person.removed and club.knows(person) else None


def recognised(club: Club, device: str, said: int, keyholder: int) -> Member | None:
    """By an own link, by what the device has said before, or by having raced on it."""
    if person := present(club, keyholder):
        club.devices.trust(Trust(device, person.id))
        if not said:
            return person
    if said:
        return None if club.devices.doubts(Trust(device, said)) else present(club, said)
    known_as = {present(club, member) for member in club.devices.members_on(device)} - {None}
    return known_as.pop() if len(known_as) == 1 else None


def called(club: Club, name: str) -> Member | None:
    person = club.roll.called(name)
    return person and present(club, person.id)


def alike(club: Club, name: str) -> tuple[str, ...]:
    people = (present(club, one.id) for one in club.roll.perhaps_meant(name))
    return tuple(person.name for person in people if person)[:_MOST_OFFERED]


def join(club: Club, name: str) -> Member:
    club.check_room_for(1)
    person = club.roll.named(name) or club.roll.add(name)
    return as_member(club, person)


def as_member(club: Club, person: Member) -> Member:
    """The days refer to them from now on, so they stay on the roll."""
    club.roll.put(member := replace(person, listed=True))
    return member
