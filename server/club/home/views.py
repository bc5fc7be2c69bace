"""What a club's members are shown of their daily races."""

from collections.abc import Mapping
from itertools import pairwise

from eightoff.server.club.club import Club
from eightoff.shared.club.daily import MonthTable, Past, days_after, month_table, streaks
from eightoff.shared.club.ledger import NAMELESS, Member
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.home_messages import (
    DayLine,
    DayView,
    HeadToHead,
    History,
    MonthLine,
    MonthView,
)
from eightoff.shared.race import sharing
from eightoff.shared.race.standings import decimals_to_tell_apart
from eightoff.shared.text import name_key, some_of

_ALL_ARE_EXPECTED = 20  # in a larger club, only those who have played lately
_LATELY_DAYS = 14
_MOST_NAMES = 8


def name_of(club: Club, member: int) -> str:
    person = club.roll.current(member)
    return person.name if person else NAMELESS


def by_name(club: Club) -> list[Member]:
    members = (member for member in club.members().values() if not member.removed)
    return sorted(members, key=lambda member: name_key(member.name))


def day_view(club: Club, date: str) -> DayView:
    day, merged = club.days.on(date), club.merged()
    attempts, places = day.attempts(merged), day.places(merged)
    standings = {member: attempts[member].standing(member) for member in places}
    decimals = decimals_to_tell_apart(standings.values())
    results = tuple(
        DayLine(
            member=member,
            name=name_of(club, member),
            place=places[member],
            home=standing.home,
            time_ms=standing.time_ms,
            state=standing.state,
            result=sharing.result_line(standing, decimals),
        )
        for member, standing in standings.items()
    )
    playing = tuple(name_of(club, member) for member in attempts if member not in places)
    note = None
    if any(a.result == b.result and a.place != b.place for a, b in pairwise(results)):
        note = Phrase("With as many cards up, whoever got there first is ahead.")
    if date < club.calendar.today():
        # Also an attempt that a merge leaves out, since that can be undone.
        in_use = any(one.state == "racing" for one in day.results)
        return DayView(date, results, playing, deal=None if in_use else day.deal, note=note)
    awaited = (one.name for one in _expected(club, date) if one.id not in attempts)
    return DayView(date, results, playing, tuple(awaited), note=note)


def _expected(club: Club, date: str) -> list[Member]:
    if len(members := by_name(club)) <= _ALL_ARE_EXPECTED:
        return members
    lately = (club.days.on(days_after(date, -back)) for back in range(1, _LATELY_DAYS + 1))
    regulars = {member for day in lately for member in day.attempts(club.merged())}
    return [member for member in members if member.id in regulars]


def current_streaks(club: Club) -> dict[int, int]:
    return streaks(club.days.on, club.calendar.today(), club.merged())


def month_view(club: Club, month: str, streak_of: Mapping[int, int]) -> MonthView:
    return _shown(club, month, month_table(club.days.in_month(month), club.merged()), streak_of)


def _shown(club: Club, month: str, table: MonthTable, streak_of: Mapping[int, int]) -> MonthView:
    lines = (
        MonthLine(
            member=score.member,
            name=name_of(club, score.member),
            place=score.place,
            points=score.points,
            days=score.days,
            wins=score.wins,
            streak=streak_of.get(score.member, 0),
        )
        for score in table.scores
    )
    rule = Phrase("A better place gives more points. Your worst day in four does not count.")
    if table.counted < table.days:
        rule = Phrase(
            "A better place gives more points. Your best {counted} of the {days} days count.",
            {"counted": table.counted, "days": table.days},
        )
    in_order = sorted(lines, key=lambda line: (line.place, name_key(line.name)))
    return MonthView(month, tuple(in_order), rule)


def history(club: Club, member: Member | None, past: Past) -> History:
    podiums = tuple(_shown(club, month, table, {}) for month, table in past.podiums.items())
    if member is None:
        return History(podiums)
    career = past.career
    records = (
        HeadToHead(other.id, other.name, *career.against[other.id])
        for other in by_name(club)
        if other.id in career.against
    )
    return History(
        months=podiums,
        member=member.id,
        name=member.name,
        days=career.days,
        wins=career.wins,
        streak=current_streaks(club).get(member.id, 0),
        longest_streak=career.longest_streak,
        against=tuple(sorted(records, key=lambda one: -(one.won + one.lost + one.tied))),
    )


def for_chat(club: Club, day: DayView) -> tuple[Phrase, ...]:
    """Nothing in it helps one who has yet to play."""
    results = [sharing.place_line(line.place, line.name, line.result) for line in day.results]
    lines = [sharing.heading(club.name, day.date), *sharing.shortened(results)]
    if day.yet_to_play:
        names = some_of(day.yet_to_play, _MOST_NAMES)
        lines.append(Phrase("Yet to play: {names}", {"names": names}))
    return tuple(lines)
