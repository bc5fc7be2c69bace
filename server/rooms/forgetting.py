"""Taking a name out of a tournament's room, for a member who has asked to be removed."""

from msgspec.structs import replace

from eightoff.server.club.nameless import nameless, names_given, without_names
from eightoff.server.core.records import FileRecord
from eightoff.server.events.tournament import TournamentEvent
from eightoff.server.rooms.room import Room
from eightoff.shared.formats import racefiles


def forget_names(room: Room, players: set[int]) -> None:
    """The chat goes too, since anyone may have named them there."""
    assert isinstance(room.event, TournamentEvent)
    register, archive = room.event.register, room.archive
    book = register.book
    players = players | {double for double, kept in book.doubles().items() if kept in players}
    aliases = {name: nameless(player) for name, player in names_given(book, players).items()}
    archive.finish()
    for number, data in archive.files.items():
        recording = racefiles.glance_at(racefiles.unpack(data))
        attempts = tuple(replace(a, name=aliases.get(a.name, a.name)) for a in recording.players)
        if attempts != recording.players:
            archive.files[number] = data = racefiles.pack(replace(recording, players=attempts))
            room.outbox.add(FileRecord(room.state.id, number, data))
    room.chat.clear()
    register.announcement = ""
    register.write(without_names(book, players))
    room.changed()
