"""How the races between the player and one friend have gone."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from eightoff.shared.club.ledger import NAMELESS
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import Gap, gap_between


def _outcome(own_place: int, other_place: int) -> int:
    if own_place == other_place:
        return 0
    return 1 if own_place < other_place else -1


class Meeting(NamedTuple):
    """One race against one friend."""

    race: str  # the key under which it is kept
    name: str  # that the friend had in it
    date: str
    deal: int | None
    outcome: int  # 1 for a win, -1 for a loss and 0 for a tie
    gap: Gap


class Rivalry(NamedTuple):
    """All the meetings with one friend, the latest first."""

    name: str
    meetings: tuple[Meeting, ...]

    @property
    def wins(self) -> int:
        return sum(meeting.outcome > 0 for meeting in self.meetings)

    @property
    def losses(self) -> int:
        return sum(meeting.outcome < 0 for meeting in self.meetings)

    @property
    def run(self) -> int:
        """The wins in a row of late, or as a negative number the losses."""
        outcomes = [meeting.outcome for meeting in self.meetings]
        return sum(takewhile(lambda outcome: outcome == outcomes[0], outcomes))

    @property
    def best_margin(self) -> Gap | None:
        """The widest in time; or in cards, if the friend has never finished second."""
        return max((meeting.gap for meeting in self.meetings if meeting.outcome > 0), default=None)


def meetings_in(recording: Recording, race: str) -> Iterator[Meeting]:
    """Of its owner with each person in the same heat, as far as they are decided."""
    if (own := recording.own) is None:
        return
    for other in recording.players:
        states = {own.state, other.state}
        decided = "finished" in states or "racing" not in states
        if (
            other is not own
            and other.heat == own.heat
            and decided
            and not (own.barred or other.barred)
            and not (other.bot or other.ghost or other.name.startswith(NAMELESS))
        ):
            outcome = _outcome(own.place, other.place)
            gap = gap_between(own.standing(0), other.standing(1))
            yield Meeting(race, other.name, recording.date, recording.deal, outcome, gap)
