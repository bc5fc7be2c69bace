"""Whom the ledger speaks of, kept up to date so that no question has to go through all of it."""

from collections import Counter

from eightoff.server.club.people.references import member_in
from eightoff.server.core.records import EveningRecord


def mentioned_in(record: EveningRecord) -> set[int]:
    """Also in a line of the book that has been corrected, since that may be undone."""
    names = [entry.name for entry in record.evening.entries]
    names += (name for _, name in record.other_names)
    return set(map(member_in, names)) - {0}


class Attendance:
    """In how many evenings each number on the roll stands."""

    def __init__(self) -> None:
        self.mentioned: Counter[int] = Counter()
        self.raced: Counter[int] = Counter()
        self.raced_in_a_season: Counter[int] = Counter()

    def count(self, record: EveningRecord, times: int) -> None:
        """With -1, the page is taken out again."""
        raced = {entry.member: times for entry in record.evening.entries if entry.place}
        self.mentioned.update(dict.fromkeys(mentioned_in(record), times))
        self.raced.update(raced)
        if record.evening.season:
            self.raced_in_a_season.update(raced)
