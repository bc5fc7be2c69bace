"""What the server's own command line tells a tournament, for which it has no seat to speak from."""

from dataclasses import dataclass

from msgspec.structs import replace

from eightoff.server.events.happenings import Happening
from eightoff.server.events.tournament import listing
from eightoff.server.events.tournament.register import Register
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.values import Plan


@dataclass
class SetUp(Happening):
    """The command has been run, for a new tournament or to carry one on."""

    plan: Plan
    settings: Settings
    entrants: tuple[str, ...]
    start_with: int
    carried_on: bool


class EndEarly(Happening):
    """Too few are left, and there is no organiser to end it."""


def set_up(register: Register, wish: SetUp, now: float) -> None:
    register.start_with = wish.start_with
    if not wish.carried_on:
        register.state.settings = wish.settings
        register.write(Book(wish.plan))
        listing.expect(register, wish.entrants, now)
    elif wish.start_with and not register.book.plan.break_seconds:
        plan = replace(register.book.plan, break_seconds=wish.plan.break_seconds)
        register.write(replace(register.book, plan=plan))
    if wish.start_with:
        register.paused = False
