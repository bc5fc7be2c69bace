"""Which event a room is given."""

from eightoff.server.core.records import RoomRecord
from eightoff.server.events.event import Event
from eightoff.server.events.friendly import Friendly
from eightoff.server.events.match import Match
from eightoff.server.events.tournament import TournamentEvent
from eightoff.shared.protocol.messages import Hello


def kind_of_event(origin: Hello | RoomRecord) -> type[Event]:
    """By the hello that makes the room, or by the record that it is restored from."""
    if origin.tournament:
        return TournamentEvent
    return Match if isinstance(origin, RoomRecord) and origin.match else Friendly
