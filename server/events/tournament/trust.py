"""Who gets a seat without the organiser's yes, and how a device comes to be known."""

from eightoff.server.core.race import SeatedRacer
from eightoff.server.core.records import Trust
from eightoff.server.core.seats import Seat
from eightoff.server.events.tournament.register import Register


def is_trusted(register: Register, seat: Seat) -> bool:
    return not register.book.plan.approval or _is_known(register, seat)


def is_on_a_new_device(register: Register, seat: Seat) -> bool:
    """Whether the club knows that member by other devices only."""
    member = _claim(register, seat).member
    return bool(member and register.club.devices.of(member)) and not _is_known(register, seat)


def take_key(register: Register, device: str, member_key: str) -> int:
    """The device has come with a member's own link. Returns whose that is, or 0."""
    devices = register.club.devices
    if member := devices.owner_of(member_key) if register.in_club else 0:
        devices.trust(Trust(device, member))
    return member


def earn(register: Register, seat: Seat) -> None:
    if register.in_club:
        register.club.devices.trust(_claim(register, seat))


def earn_by_racing(register: Register, seat: Seat, racer: SeatedRacer, *, is_over: bool) -> None:
    """By its own actions, and not the seat's last device's; or by sitting through the race."""
    sat_through = is_over and seat.came_at_seq is None and not seat.away
    if not seat.asks_to_enter and (sat_through or racer.seq > (seat.came_at_seq or 0)):
        earn(register, seat)


def disown(register: Register, seat: Seat) -> None:
    """What the device has earned under this entry is void."""
    register.club.devices.revoke(_claim(register, seat))


def lose(register: Register, seat: Seat) -> None:
    """Also what it had earned as that member before."""
    register.club.devices.distrust(_claim(register, seat))


def _is_known(register: Register, seat: Seat) -> bool:
    plan, devices = register.book.plan, register.club.devices
    if not register.in_club:
        return False
    if plan.in_turns and plan.shared_devices:
        return devices.is_known(seat.device)
    return devices.holds(_claim(register, seat))


def _claim(register: Register, seat: Seat) -> Trust:
    """One who is not entered yet claims to be whoever has that very name."""
    member = register.number_of(seat.player)
    if register.in_club and seat.player not in register.names:
        person = register.club.roll.named(seat.name)
        member = person.id if person else 0
    return Trust(seat.device, member, register.state.id, seat.player)
