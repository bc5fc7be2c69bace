"""The kinds of event, and which one a room is given."""

from eightoff.server.core.records import EventRecord, RoomRecord
from eightoff.server.events.event import Event
from eightoff.server.events.friendly import Friendly, FriendlyRecord
from eightoff.server.events.members.daily import DailyRace, DailyRecord
from eightoff.server.events.members.live import LiveRecord, MembersRace
from eightoff.server.events.tournament.tournament import TournamentEvent, TournamentRecord
from eightoff.shared.protocol.messages import Hello

BY_RECORD: dict[type[EventRecord], type[Event]] = {
    FriendlyRecord: Friendly,
    TournamentRecord: TournamentEvent,
    DailyRecord: DailyRace,
    LiveRecord: MembersRace,
}


class AnyRoomRecord(RoomRecord, frozen=True, kw_only=True):
    """A room's record as it is read, when only its tag says what the event is."""

    event: FriendlyRecord | TournamentRecord | DailyRecord | LiveRecord


def asked_for(hello: Hello) -> type[Event]:
    return TournamentEvent if hello.tournament else Friendly
