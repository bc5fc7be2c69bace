"""Keeping today's race when a club goes back to a backup, so that nobody gets a second attempt."""

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.people.roll import Roll
from eightoff.server.core.records import MovesRecord
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.shared.club.daily import ClubDay, days_after, first_result
from eightoff.shared.club.ledger import Member


def with_todays_race(copy: ClubCopy, club: Club) -> ClubCopy:
    """`copy` is a backup of this club. Its date does not go back either."""
    date, days = club.calendar.today(), {day.date: day for day in copy.days}
    saved_last = copy.record.last_member
    # Devices remember their members by number, so none may be given out twice.
    last = max(saved_last, club.roll.last_id)
    copy = replace(copy, record=replace(copy.record, earliest_date=date, last_member=last))
    today, saved = club.days.on(date), days.get(date, ClubDay(date))
    if not today.deal or (saved.results and saved.deal != today.deal):
        return copy  # with other cards, it was played on another server
    roll = Roll(copy.record.members, last, lambda: None)
    yesterday = days.get(days_after(date, -1), ClubDay(""))
    results = {one.member: one for one in saved.results}
    moves = {one.date: one for one in copy.moves}
    by_member = dict(moves[date].by_member) if date in moves else {}
    played = club.days.packed_moves(date)
    for player in filter(None, map(club.roll.get, played)):  # also those who were struck out
        if same := _same_in(roll, player):
            results.pop(same.id, None)
            by_member[same.id] = b""
    for number, attempt in reversed(today.attempts(club.merged()).items()):
        if person := club.roll.get(number):
            member = _number_in(roll, person, saved_last)
            run = first_result(member, yesterday).run
            results[member] = replace(attempt, member=member, run=run)
            by_member[member] = played.get(attempt.member, b"")
    moves[date] = MovesRecord(club.number, date, by_member)
    days[date] = replace(saved, deal=today.deal, results=tuple(results.values()))
    record = replace(copy.record, members=tuple(roll), last_member=roll.last_id)
    return replace(copy, record=record, days=tuple(days.values()), moves=tuple(moves.values()))


def _same_in(roll: Roll, person: Member) -> Member | None:
    """Their number may be another's, in a backup that went on elsewhere."""
    numbered = roll.get(person.id)
    if numbered and (person.removed or numbered.name in (person.name, *person.spellings)):
        return numbered
    return roll.called(person.name)


def _number_in(roll: Roll, person: Member, saved_last: int) -> int:
    """One who has joined since is added, under their own number if the backup never used it."""
    same = _same_in(roll, person)
    if same is None:
        added = Member(person.id, person.name) if person.id > saved_last else roll.add(person.name)
        same = replace(added, removed=person.removed)
    roll.put(replace(same, listed=not same.removed))
    return same.id
