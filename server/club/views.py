"""What the organiser is shown of the club."""

from eightoff.server.club.club import Club
from eightoff.server.core.records import EveningRecord
from eightoff.shared.protocol.club_messages import ClubView, EveningView, MemberView, SeasonView


def club_view(club: Club) -> ClubView:
    """The tables and the ratings are the last that were worked out, and may be a moment old."""
    tally = club.tally
    members = tuple(
        MemberView(m.id, m.name, m.class_name, tally.ratings.get(m.id), m.removed)
        for m in club.roll
    )
    seasons = []
    for name, best in reversed(club.seasons.items()):
        lines = (line for line in tally.tables.get(name, ()) if club.roll.get(line.member))
        seasons.append(SeasonView(name, best, tuple(lines)))
    evenings = tuple(map(evening_view, club.latest_first()))
    return ClubView(club.link, members, evenings, tuple(seasons), tally.seconds_per_point)


def evening_view(record: EveningRecord) -> EveningView:
    evening, entries = record.evening, record.evening.entries
    raced = [entry for entry in entries if entry.place]
    winners = tuple(entry.name for entry in raced if entry.place == 1 and evening.over)
    facts = evening.number, evening.date, evening.title, evening.season, len(raced), winners
    if record.closed:
        return EveningView(*facts)
    return EveningView(
        *facts, record.code, tuple((e.player, e.member) for e in entries if e.member)
    )
