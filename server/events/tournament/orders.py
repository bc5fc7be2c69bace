"""What an organiser can ask of a tournament."""

import re

from msgspec.structs import replace

from eightoff.server.core.seats import Seat
from eightoff.server.core.texts import valid_text
from eightoff.server.events.event import Dismiss, RoomRuling, Rulings
from eightoff.server.events.tournament import corrections, listing, trust, walk_ins
from eightoff.server.events.tournament.register import Register
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import NO_HANDICAP
from eightoff.shared.text import clean, name_key
from eightoff.shared.tournament.formats.table import FORMATS, outcome_of
from eightoff.shared.tournament.values import LONGEST_CLASS, LONGEST_TITLE, Plan, Round

EXTENSION_MS = 120_000


def carry_out(register: Register, host: Seat, order: messages.Request, now: float) -> Rulings:
    """Or raise `RefusedError`, having changed nothing."""
    state = register.state
    match order:
        case messages.Remove(player):
            yield from _strike_off(register, player)
        case messages.SetPlan(plan):
            title = valid_text(plan.title, LONGEST_TITLE, stored=register.book.plan.title)
            _set_plan(register, replace(plan, title=title))
        case messages.Enter(names, as_list):
            _check_open(register)
            if not as_list and (waiting := listing.waiting_for_yes(register, names)):
                yield from listing.say_yes(register, waiting)
            else:
                yield from listing.expect(register, names, now)
        case messages.PlayAs(name):
            _check_open(register)
            yield from listing.play_as(register, host, name, now)
        case messages.PreviewEntry(names):
            yield _preview(register, names)
        case messages.Correct():
            yield from corrections.correct(register, order)
        case messages.Uncorrect(index, confirmed):
            corrections.uncorrect(register, index, confirmed)
        case messages.FreeSeat(player):
            if player == state.seats.host:
                problem = "the organiser's own seat cannot be freed."
                raise RefusedError("bad_message", problem=problem)
            seat = register.seat_of(player)
            register.vouch_for([player])
            trust.lose(register, seat)
            seat.device = ""  # or its moves would earn that back
            yield Dismiss(seat, RefusedError("seat_freed"))
        case messages.SetEntrant(player, class_name, guest):
            stored = register.book.classes.get(player, "")
            class_name = valid_text(class_name, LONGEST_CLASS, stored=stored)
            _set_entrant(register, player, class_name, guest)
        case messages.Announce(text):
            if len(text := clean(text)) > state.limits.chat_length:
                raise RefusedError("bad_chat", limit=state.limits.chat_length)
            register.announcement = text
        case messages.Direct("pause" | "resume" as what):
            register.paused = what == "pause"
        case messages.Direct("extend"):
            if not (register.running and state.race and state.race.ends_at_ms is not None):
                raise RefusedError("no_deadline")
            state.race.ends_at_ms += EXTENSION_MS
        case messages.Direct("repeat"):
            yield from _repeat(register, now)
        case messages.Direct("drop_absent"):
            absent = [s for s in state.seats if not s.token_hash and s.player != state.seats.host]
            yield from listing.take_off(register, {seat.player for seat in absent})
        case messages.Direct("close"):
            yield RoomRuling.CLOSE


def _check_open(register: Register) -> None:
    if register.outcome.next is None:  # it would change what the no-shows scored
        raise RefusedError("tournament_over")
    if register.draw_is_made and register.start_with:
        raise RefusedError("already_begun")


def _preview(register: Register, names: tuple[str, ...]) -> messages.EntryPreview:
    _check_open(register)
    before, newcomers = register.outcome.next, register.newcomers(names)
    after = outcome_of(register.book_with(newcomers)).next
    if not (before and after and register.state.between_races) or before.kind == "race_off":
        raise RefusedError("draw_not_known")
    return messages.EntryPreview(before, after, tuple(newcomers))


def _strike_off(register: Register, player: int) -> Rulings:
    """A watcher can go at any time, and an entrant without a trace until they have raced."""
    seats = register.state.seats
    seat = seats.get(player)
    walk_in = player in register.walk_ins and not walk_ins.in_the_round(register, player)
    if seat and (seat.watcher or walk_in) and player != seats.host:
        yield Dismiss(seat, RefusedError("removed"))
    else:
        yield from listing.take_off(register, [register.seat_of(player).player])


def _set_entrant(register: Register, player: int, class_name: str, guest: bool) -> None:
    book = register.book
    register.vouch_for([register.seat_of(player).player])
    person = register.person_of(player)
    if person and not (guest or person.removed) and class_name != book.classes.get(player, ""):
        register.club.roll.set_class(person, class_name)
    classes = {p: name for p, name in (book.classes | {player: class_name}).items() if name}
    guests = book.guests | {player} if guest else book.guests - {player}
    register.write(replace(book, classes=classes, guests=guests))


def _set_plan(register: Register, plan: Plan) -> None:
    old, book = register.book.plan, replace(register.book, plan=plan)
    fixed = [s.field for f in FORMATS.values() for s in f.settings(plan) if s.fixed]
    if register.begun:
        if any(getattr(plan, n) != getattr(old, n) for n in ("format", "in_turns", *fixed)):
            raise RefusedError("already_begun")
        after, running = outcome_of(book), register.running
        lost = {one.race for one in register.outcome.played} - {one.race for one in after.played}
        if lost or (running and _drawn(after.next) != _drawn(register.outcome.next)):
            raise RefusedError("already_begun")
    if plan.in_turns:
        register.signed_up |= register.walk_ins
        register.walk_ins.clear()
    register.write(book)


def _drawn(coming: Round | None) -> object:
    return coming and (coming.number, coming.kind, set(coming.players))


def _counted_up(title: str) -> str:
    """After `Club night 1` comes `Club night 2`. A year or a date is no such number."""
    following = re.sub(r"(?<=[^\d\s./-] )[0-9]{1,2}$", lambda last: str(int(last[0]) + 1), title)
    return following if len(following) <= LONGEST_TITLE else title


def _repeat(register: Register, now: float) -> Rulings:
    """The plan, the settings and the season of the last evening that was played, and its people."""
    club, state = register.club, register.state
    played = (one for one in club.latest_first() if any(e.place for e in one.evening.entries))
    if register.begun:
        raise RefusedError("already_begun")
    if not register.in_club or (last := next(played, None)) is None:
        raise RefusedError("no_such_evening")
    _set_plan(register, replace(last.plan, title=_counted_up(last.plan.title)))
    seated = {name_key(seat.name) for seat in state.seats if not seat.watcher}
    names, seats_left = listing.regulars(club, last), max(state.seats.free(watcher=False), 0)
    unseated = [name for name in names if name_key(name) not in seated]
    too_many = set(unseated[seats_left:])
    yield from listing.expect(register, [name for name in names if name not in too_many], now)
    state.settings = replace(last.settings, private=state.settings.private)
    for seat in state.seats:
        seat.handicap = NO_HANDICAP  # which these settings might not leave room for
    club.count(club.evenings[state.id], last.evening.season)
