"""What the organiser is shown of the club."""

from collections.abc import Iterator

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.merging import open_questions
from eightoff.server.club.people.labels import label
from eightoff.server.club.people.references import member_in
from eightoff.server.core.records import EveningRecord
from eightoff.shared.club.ledger import Evening
from eightoff.shared.protocol.club_messages import ClubView, EveningView, MemberView, SeasonView
from eightoff.shared.tournament.summary import FinalPlace


def club_view(club: Club) -> ClubView:
    """The tables and the ratings are the last that were worked out, and may be a moment old."""
    tally, members, devices = club.tally, club.members(), club.devices.by_member()
    doubles: dict[int, list[tuple[int, str]]] = {}
    for double in club.roll:
        if double.merged_into and not double.removed:
            doubles.setdefault(double.merged_into, []).append((double.id, double.name))
    recent = {
        date: club.days.on(date).attempts(club.merged()) for date in club.calendar.open_dates()
    }
    shown = tuple(
        MemberView(
            member.id,
            member.name,
            member.class_name,
            rating=tally.ratings.get(member.id),
            removed=member.removed,
            devices=len(devices.get(member.id, ())),
            merged=tuple(doubles.get(member.id, ())),
            away=member.id in tally.away,
            attempts=tuple(date for date, played in recent.items() if member.id in played),
        )
        for member in members.values()
    )
    seasons = []
    for name, best in reversed(club.seasons.items()):
        lines = (line for line in tally.tables.get(name, ()) if line.member in members)
        seasons.append(SeasonView(name, best, tuple(lines)))
    return ClubView(
        tallying=club.behind,
        link=club.links.seasons,
        members=shown,
        evenings=tuple(_evenings(club)),
        seasons=tuple(seasons),
        seconds_per_point=tally.seconds_per_point,
        questions=tuple(open_questions(club)),
        name=club.name,
        time_zone=club.calendar.time_zone,
        home_link=club.links.home,
        organiser_link=club.links.organiser,
    )


def _evenings(club: Club) -> Iterator[EveningView]:
    seasons = set(club.seasons)  # whose latest result is still to come
    for record in club.latest_first():
        view = evening_view(club, record)
        if view.over and view.season in seasons:
            seasons.remove(view.season)
            view = replace(view, places=_places(club, record.evening))
        yield view


def _places(club: Club, evening: Evening) -> tuple[FinalPlace, ...]:
    raced = [entry for entry in evening.entries if entry.place]
    return tuple(FinalPlace(e.place, label(club.roll, e.player, e.name)) for e in raced)


def evening_view(club: Club, record: EveningRecord) -> EveningView:
    evening, roll = record.evening, club.roll
    raced = [entry for entry in evening.entries if entry.place]
    winners = (entry for entry in raced if entry.place == 1 and evening.over)
    entries = () if record.closed else evening.entries
    people = {e.player: person for e in entries if (person := roll.current(member_in(e.name)))}
    counted = (entry.player for entry in entries if entry.member and entry.player in people)
    return EveningView(
        evening.number,
        evening.date,
        evening.title,
        evening.season,
        players=len(raced),
        winners=tuple(label(roll, entry.player, entry.name) for entry in winners),
        code="" if record.closed else record.code,
        members=tuple((p, people[p].id) for p in counted if people[p].id in club.members()),
        known=tuple(player for player, person in people.items() if club.knows(person)),
        over=evening.over,
        nth=club.nth_on_its_date(record.id),
    )
