"""Keeping today's race when a club goes back to a backup, so that nobody gets a second attempt."""

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.roll import Roll
from eightoff.server.core.records import MovesRecord
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.shared.club.daily import ClubDay, days_after, first_result
from eightoff.shared.club.ledger import Member


def with_todays_race(copy: ClubCopy, club: Club) -> ClubCopy:
    """`copy` is a backup of this club. Its date does not go back either."""
    date, days = club.today(), {day.date: day for day in copy.days}
    copy = replace(copy, record=replace(copy.record, earliest_date=date))
    today, saved = club.days.on(date), days.get(date, ClubDay(date))
    if not today.results or (saved.results and saved.deal != today.deal):
        return copy  # with other cards, it was played on another server
    roll = Roll(copy.record.members, copy.record.last_member, lambda: None)
    yesterday = days.get(days_after(date, -1), ClubDay(""))
    results = {one.member: one for one in saved.results}
    moves = {one.date: one for one in copy.moves}
    by_member = dict(moves[date].by_member) if date in moves else {}
    for attempt in today.results:
        if person := club.roll.get(attempt.member):
            member = _number_in(roll, person)
            run = first_result(member, yesterday).run
            results[member] = replace(attempt, member=member, run=run)
            by_member[member] = club.days.packed_moves(date).get(attempt.member, b"")
    moves[date] = MovesRecord(club.number, date, by_member)
    days[date] = replace(saved, deal=today.deal, results=tuple(results.values()))
    record = replace(copy.record, members=tuple(roll), last_member=roll.last_id)
    return replace(copy, record=record, days=tuple(days.values()), moves=tuple(moves.values()))


def _number_in(roll: Roll, person: Member) -> int:
    """One who has joined since is added. Their number may be another's in a newer backup."""
    namesake, numbered = roll.called(person.name), roll.get(person.id)
    if numbered and (person.removed or numbered.name in (person.name, *person.spellings)):
        same = numbered
    elif namesake:
        same = namesake
    else:
        same = replace(roll.add(person.name), removed=person.removed)
    roll.put(replace(same, listed=not same.removed))
    return same.id
