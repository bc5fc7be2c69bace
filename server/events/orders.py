"""What an organiser can ask of a tournament."""

from msgspec.structs import replace

from eightoff.server.core.seats import Seat
from eightoff.server.events.tournament import TournamentRoom, outcome_of
from eightoff.shared.protocol.messages import (
    Announce,
    Correct,
    Direct,
    Enter,
    FreeSeat,
    Order,
    SetPlan,
    Uncorrect,
)
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.values import Correction, Plan

EXTENSION_MS = 120_000
_MOST_CORRECTIONS = 2000


def carry_out(room: TournamentRoom, order: Order, now: float) -> None:
    """Or raise `RefusedError`, having changed nothing."""
    match order:
        case SetPlan(plan):
            _set_plan(room, replace(plan, title=clean(plan.title)))
        case Enter(names):
            if room.outcome.next is None:  # it would change what the no-shows scored
                raise RefusedError("tournament_over")
            room.expect(names, now)
        case Correct(correction, confirmed):
            _correct(room, correction, confirmed)
        case Uncorrect(index, confirmed):
            _uncorrect(room, index, confirmed)
        case FreeSeat(player):
            if player == room.seats.host:
                raise RefusedError(
                    "bad_message", problem="the organiser's own seat cannot be freed."
                )
            room.leave(_seat(room, player), now, RefusedError("seat_freed"))
        case Announce(text):
            if len(clean(text)) > room.limits.chat_length:
                raise RefusedError("bad_chat", limit=room.limits.chat_length)
            room.announcement = clean(text)
        case Direct("pause" | "resume" as what):
            room.paused = what == "pause"
        case Direct("extend") if room.race and room.race.ends_at_ms is not None and room.running:
            room.race.ends_at_ms += EXTENSION_MS
        case Direct("close"):
            room.close()


def strike_off(room: TournamentRoom, player: int) -> None:
    """A watcher can go at any time, and an entrant without a trace before the first round."""
    if (watcher := room.seats.get(player)) and watcher.watcher and player != room.seats.host:
        room.unseat(watcher, RefusedError("removed"))
        return
    seat = _seat(room, player)
    if room.begun:
        raise RefusedError("already_begun")
    room.write(replace(room.book, entered=tuple(e for e in room.book.entered if e[0] != player)))
    if player != room.seats.host:
        room.unseat(seat, RefusedError("removed"))


def _seat(room: TournamentRoom, player: int) -> Seat:
    seat = room.seats.get(player)
    if seat is None or player not in room.book.names():
        raise RefusedError("no_such_player")
    return seat


def _set_plan(room: TournamentRoom, plan: Plan) -> None:
    old = room.book.plan
    fixed = ("format", "heat_size", "advancing", "qualifying")
    if room.begun and any(getattr(plan, name) != getattr(old, name) for name in fixed):
        raise RefusedError("already_begun")
    if plan.format == "series" and plan.rounds < len(room.outcome.played) + bool(room.running):
        raise RefusedError("already_begun")
    room.write(replace(room.book, plan=plan))


def _correct(room: TournamentRoom, correction: Correction, confirmed: bool) -> None:
    book, kind = room.book, correction.kind
    if kind in ("void", "place", "finish") and not room.between_races:
        raise RefusedError("race_running")
    if kind == "add" or len(book.corrections) >= _MOST_CORRECTIONS:
        raise RefusedError("bad_message", problem="that correction cannot be made.")
    if kind not in ("void", "finish"):
        seat = _seat(room, correction.player)
        if kind == "rename" and name_key(correction.name) != name_key(seat.name):
            room.seats.free_name(correction.name)
    if kind in ("void", "place"):
        heats = next((played.heats for played in book.played if played.race == correction.race), ())
        if not any(kind == "void" or correction.player in heat for heat in heats):
            raise RefusedError("no_such_result")
    number = next((one.number for one in room.outcome.played if one.race == correction.race), 0)
    name = clean(correction.name)[: room.limits.name_length] if kind == "rename" else ""
    corrections = (*book.corrections, room.correction(replace(correction, name=name, round=number)))
    _rewrite(
        room,
        replace(book, corrections=corrections),
        confirmed,
        meant=correction.race * (kind == "void"),
    )
    if kind in ("withdraw", "disqualify") and room.race and room.running:
        room.race.stop(correction.player, "gave_up")


def _uncorrect(room: TournamentRoom, index: int, confirmed: bool) -> None:
    corrections = list(room.book.corrections)
    if index >= len(corrections):
        raise RefusedError("no_such_result")
    if not room.between_races:
        raise RefusedError("race_running")
    corrections[index] = replace(corrections[index], undone=True)
    book = replace(room.book, corrections=tuple(corrections))
    names = {seat.player: seat.name for seat in room.seats} | book.names()
    name = names.get(corrections[index].player, "")
    if sum(name_key(other) == name_key(name) for other in names.values()) > 1:
        raise RefusedError("name_taken", name=name)
    _rewrite(room, book, confirmed, meant=0)


def _rewrite(room: TournamentRoom, book: Book, confirmed: bool, meant: int) -> None:
    counted = {played.race for played in outcome_of(book).played}
    touched = [played for played in room.outcome.played if played.race not in counted | {meant}]
    if touched and not confirmed:
        raise RefusedError("touches_played_rounds", count=len(touched))
    room.write(book)
