"""Taking a removed member's name out of what was typed in a tournament's room."""

from eightoff.server.club.labels import nameless
from eightoff.server.club.removal import Removal
from eightoff.server.core.records import RoomRecord
from eightoff.server.events.tournament import TournamentEvent
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.refusals import RefusedError


def notes_in(record: RoomRecord) -> tuple[str, ...]:
    """The texts in which `forget` would look for a name."""
    texts = [seat.name for seat in record.seats]
    texts += (text for said in record.chat for text in (said.name, said.text))
    if tournament := record.tournament:
        texts += (tournament.announcement, *(line.was for line in tournament.book.corrections))
    return tuple(dict.fromkeys(filter(None, texts)))


def forget(room: Room, removal: Removal, now: float) -> None:
    assert isinstance(room.event, TournamentEvent)
    register, evening = room.event.register, room.state.id
    register.write(removal.from_book(evening, register.book))
    for seat in [s for s in room.seats if s.player not in register.names]:
        if removal.is_name(seat.name) and seat.player == room.seats.host:
            seat.name = nameless(seat.player)
        elif removal.is_name(seat.name):
            room.dismiss(seat, now, RefusedError("removed"))
    for said in list(room.chat):
        if removal.is_mentioned(evening, f"{said.name}: {said.text}"):
            room.chat.remove(said)
    if removal.is_mentioned(evening, register.announcement):
        register.announcement = ""
    room.changed()
