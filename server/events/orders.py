"""What an organiser can ask of a tournament."""

from math import inf

from msgspec.structs import replace

from eightoff.server.core.seats import Seat
from eightoff.server.events import guests
from eightoff.server.events.event import Call, Dismiss, Rulings
from eightoff.server.events.register import Register
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.formats.table import FORMATS, format_of, outcome_of
from eightoff.shared.tournament.values import Correction, Plan

EXTENSION_MS = 120_000
_MOST_CORRECTIONS = 2000


def carry_out(register: Register, order: messages.Request, now: float) -> Rulings:
    """Or raise `RefusedError`, having changed nothing."""
    state = register.state
    match order:
        case messages.Remove(player):
            yield from _strike_off(register, player)
        case messages.SetPlan(plan):
            _set_plan(register, replace(plan, title=clean(plan.title)))
        case messages.Enter(names):
            _check_open(register)
            register.expect(names, now)
        case messages.PreviewEntry(names):
            yield _preview(register, names)
        case messages.Correct(correction, confirmed):
            _correct(register, correction, confirmed)
        case messages.Uncorrect(index, confirmed):
            _uncorrect(register, index, confirmed)
        case messages.FreeSeat(player):
            if player == state.seats.host:
                problem = "the organiser's own seat cannot be freed."
                raise RefusedError("bad_message", problem=problem)
            seat = _seat(register, player)
            register.guests.discard(player)
            yield Dismiss(seat, RefusedError("seat_freed"))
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
        case messages.Direct("close"):
            yield Call.CLOSE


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
    seats, book = register.state.seats, register.book
    seat = seats.get(player)
    guest = player in register.guests and not guests.in_the_round(register, player)
    if not (seat and (seat.watcher or guest) and player != seats.host):
        seat = _seat(register, player)
        if register.begun:
            raise RefusedError("already_begun")
        register.guests.discard(player)
        register.write(replace(book, entered=tuple(e for e in book.entered if e[0] != player)))
    if player != seats.host:
        yield Dismiss(seat, RefusedError("removed"))


def _seat(register: Register, player: int) -> Seat:
    seat = register.state.seats.get(player)
    if seat is None or player not in register.book.names():
        raise RefusedError("no_such_player")
    return seat


def _set_plan(register: Register, plan: Plan) -> None:
    old, kind = register.book.plan, format_of(plan)
    fixed = ["format", *(s.field for f in FORMATS.values() for s in f.settings(plan) if s.fixed)]
    if register.begun and any(getattr(plan, name) != getattr(old, name) for name in fixed):
        raise RefusedError("already_begun")
    if (kind.rounds_planned(plan) or inf) < len(register.outcome.played) + bool(register.running):
        raise RefusedError("already_begun")
    register.write(replace(register.book, plan=plan))


def _correct(register: Register, correction: Correction, confirmed: bool) -> None:
    book, seats, kind = register.book, register.state.seats, correction.kind
    if kind in ("void", "place", "finish") and not register.state.between_races:
        raise RefusedError("race_running")
    if kind == "add" or len(book.corrections) >= _MOST_CORRECTIONS:
        raise RefusedError("bad_message", problem="that correction cannot be made.")
    if kind not in ("void", "finish"):
        seat = _seat(register, correction.player)
        if kind == "rename" and seats.named(seats.valid_name(correction.name)) is not seat:
            seats.free_name(correction.name)
    if kind in ("void", "place"):
        heats = next((played.heats for played in book.played if played.race == correction.race), ())
        if not any(kind == "void" or correction.player in heat for heat in heats):
            raise RefusedError("no_such_result")
    number = next((one.number for one in register.outcome.played if one.race == correction.race), 0)
    name = clean(correction.name) if kind == "rename" else ""
    player = 0 if kind in ("void", "finish") else correction.player
    book = register.correct(replace(correction, player=player, name=name, round=number))
    _rewrite(register, book, confirmed, player, meant=correction.race * (kind == "void"))
    if kind in ("withdraw", "disqualify") and register.state.race and register.running:
        register.state.race.stop(correction.player, "gave_up")


def _uncorrect(register: Register, index: int, confirmed: bool) -> None:
    corrections = list(register.book.corrections)
    if index >= len(corrections):
        raise RefusedError("no_such_result")
    if not register.state.between_races:
        raise RefusedError("race_running")
    corrections[index] = replace(corrections[index], undone=True)
    book = replace(register.book, corrections=tuple(corrections))
    names = {seat.player: seat.name for seat in register.state.seats} | book.names()
    name = names.get(corrections[index].player, "")
    if sum(name_key(other) == name_key(name) for other in names.values()) > 1:
        raise RefusedError("name_taken", name=name)
    _rewrite(register, book, confirmed, corrections[index].player, meant=0)


def _rewrite(register: Register, book: Book, confirmed: bool, player: int, meant: int) -> None:
    outcome = outcome_of(book)
    counted = {played.race for played in outcome.played}
    touched = [played for played in register.outcome.played if played.race not in counted | {meant}]
    if touched and not confirmed:
        raise RefusedError("touches_played_rounds", count=len(touched))
    register.guests.discard(player)  # the organiser's word about a guest is to stand
    register.write(book, outcome)
