"""Walk-ins who have yet to race. They are entrants while they are here, and leave no trace."""

from collections.abc import Collection

from msgspec.structs import replace

from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat
from eightoff.server.events.tournament.register import Register
from eightoff.shared.tournament.values import Correction


def let_in(register: Register, seat: Seat) -> None:
    """Unless that takes the organiser's yes, or there is no race or seat left."""
    has_room = not seat.watcher or register.state.seats.free(watcher=False) > 0
    if has_room and register.outcome.next and not register.draw_is_made:
        # In turns, they leave the device as soon as they have given their name.
        (register.signed_up if register.book.plan.in_turns else register.walk_ins).add(seat.player)
        register.enter([seat])
        seat.asks_to_enter = False


def strike_off_wrong_name(register: Register, player: int) -> None:
    """Someone who gave their own name says that it was wrong."""
    book, races = register.book, [*register.book.played, *filter(None, [register.running])]
    if player not in register.signed_up:
        return
    heats = [heat for race in races for heat in (*race.heats, race.byes)]
    turns = [heat for race in races if race.turn for heat in race.turn.heats]
    if not any(player in heat for heat in (*heats, *turns)):
        strike_off(register, [player])
    elif not any(player in heat for heat in heats) and player not in book.gone():
        # The round's other heats rest on the draw that has the name.
        register.write(register.book_with_correction(Correction("withdraw", player)))


def strike_off(register: Register, players: Collection[int]) -> None:
    """One whose seat is still there has it as a watcher's, and is let in again on coming back."""
    if not players:
        return
    book, seats = register.book, register.state.seats
    register.walk_ins.difference_update(players)
    register.signed_up.difference_update(players)
    for seat in filter(None, map(seats.get, players)):
        seat.watcher = seat.asks_to_enter = True
    seats.make_room(watcher=True, count=0)
    register.write(
        replace(
            book,
            entered=tuple(entry for entry in book.entered if entry[0] not in players),
            corrections=tuple(c for c in book.corrections if c.player not in players),
            walked_in=tuple(player for player in book.walked_in if player not in players),
            guests=book.guests.difference(players),
        )
    )


def absent(register: Register) -> set[int]:
    seats = register.state.seats
    return {p for p in register.walk_ins if (seat := seats.get(p)) is None or seat.away}


def in_the_round(register: Register, player: int) -> bool:
    return bool(register.running and any(player in heat for heat in register.running.heats))


def settle_round(register: Register, race: Race) -> None:
    """Those who were in it are entrants for good, unless they went before they saw the cards."""
    drawn = {player for player in register.walk_ins if in_the_round(register, player)}
    passed_by = {player for player in drawn & absent(register) if not race.was_dealt(player)}
    register.walk_ins -= drawn - passed_by
    for player in passed_by:
        race.scratch(player)
    if running := register.running:
        heats = tuple(tuple(p for p in heat if p not in passed_by) for heat in running.heats)
        register.running = replace(running, heats=heats)
    strike_off(register, passed_by)
