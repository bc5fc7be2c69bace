"""Checking an organiser's correction, and writing it in the book or striking it out."""

from msgspec.structs import replace

from eightoff.server.events.event import Dismiss, Rulings
from eightoff.server.events.tournament import renaming, walk_ins
from eightoff.server.events.tournament.register import Register
from eightoff.shared.protocol.messages import Correct
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.formats.table import outcome_of
from eightoff.shared.tournament.values import Correction

_MOST_CORRECTIONS = 2000


def correct(register: Register, order: Correct) -> Rulings:
    correction, confirmed = order.correction, order.confirmed
    book, kind = register.book, correction.kind
    changes_results = correction.is_merge or kind in ("void", "place", "finish")
    if changes_results and not register.state.between_races:
        raise RefusedError("race_running")
    if kind == "add" or len(book.corrections) >= _MOST_CORRECTIONS:
        raise RefusedError("bad_message", problem="that correction cannot be made.")
    if correction.is_merge:
        yield from _merge(register, correction.player, correction.into, confirmed)
        return
    if kind == "rename":
        renaming.rename(register, correction, same_person=order.same_person)
        return
    if kind not in ("void", "finish"):
        register.seat_of(correction.player)
    if kind == "place":
        correction = replace(correction, player=_entry_in_race(book, correction))
    elif kind == "void" and all(played.race != correction.race for played in book.played):
        raise RefusedError("no_such_result")
    number = next((one.number for one in register.outcome.played if one.race == correction.race), 0)
    player = 0 if kind in ("void", "finish") else correction.player
    made = Correction(kind, player, correction.race, correction.place, round=number)
    race = register.state.race
    if race and walk_ins.in_the_round(register, player):
        made = replace(made, during=race.number)
    voided = correction.race if kind == "void" else 0
    _rewrite(register, register.book_with_correction(made), confirmed, {player}, meant=voided)
    if race and made.during:
        race.stop(player, "gave_up")


def _entry_in_race(book: Book, correction: Correction) -> int:
    """Under which of their entries a player raced, since two may have been merged since."""
    doubles = book.doubles()
    for played in book.played:
        if played.race == correction.race:
            drawn = [player for heat in played.heats for player in heat]
            for player in (*played.places, *drawn):
                if doubles.get(player, player) == correction.player:
                    return player
    raise RefusedError("no_such_result")


def _merge(register: Register, other: int, named: int, confirmed: bool) -> Rulings:
    """The name is `named`'s, but the entry that goes on is the one that is in use."""
    pair, seats = [register.seat_of(named), register.seat_of(other)], register.state.seats
    states = {row.player: row.state for row in register.outcome.standings}
    if other == named or not {other, named} <= states.keys():
        raise RefusedError("no_such_player")
    pair.sort(
        key=lambda seat: (
            states[seat.player] != "disqualified",  # which holds for the person, under any name
            states[seat.player] != "in",
            seat.player != seats.host,
            seat.away or seat.asks_to_enter,
        )
    )
    kept, double = pair
    name = register.book.names()[named] if double.player == named else ""
    given_up = register.person_of(other)
    book = register.book_with_correction(
        Correction("withdraw", double.player, name=name, into=kept.player)
    )
    # What was said of the name that is kept holds for both.
    classes = book.classes | {kept.player: book.classes.get(named, book.classes.get(other, ""))}
    guests = book.guests if {other, named} <= book.guests else book.guests - {kept.player}
    book = replace(book, classes={p: one for p, one in classes.items() if one}, guests=guests)
    _rewrite(register, book, confirmed, {other, named}, meant=0)
    renaming.ask_if_it_is(register, kept.player, given_up)
    if double.token_hash and double.player != seats.host:
        yield Dismiss(double, RefusedError("seat_freed"))


def uncorrect(register: Register, index: int, confirmed: bool) -> None:
    corrections = list(register.book.corrections)
    if index >= len(corrections):
        raise RefusedError("no_such_result")
    if not register.state.between_races:
        raise RefusedError("race_running")
    undone = corrections[index]
    corrections[index] = replace(undone, undone=True)
    book = replace(register.book, corrections=tuple(corrections))
    renaming.check_names(register, book)
    if undone.was:
        book = renaming.give_name_back(register, book, index)
    elif undone.is_swap and not undone.undone:
        book = renaming.with_marks_swapped(book, undone.player, undone.into)
    _rewrite(register, book, confirmed, {undone.player}, meant=0)


def _rewrite(
    register: Register, book: Book, confirmed: bool, players: set[int], meant: int
) -> None:
    outcome = outcome_of(book)
    counted = {played.race for played in outcome.played}
    touched = [played for played in register.outcome.played if played.race not in counted | {meant}]
    if touched and not confirmed:
        raise RefusedError("touches_played_rounds", count=len(touched))
    register.vouch_for(players)
    register.write(book, outcome)
