"""What the `club` subcommand prints. It never has the number of today's deal."""

import json

import click

from eightoff.server.cli.clubs.club_data import ListedClubs, ShownClub
from eightoff.server.cli.clubs.tables import print_table
from eightoff.server.core.records import OWN_CLUB, ClubRecord
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.links import club_home, club_organiser
from eightoff.shared.text import isolated, listed


def print_list(clubs: ListedClubs, in_json: bool) -> None:
    if in_json:
        _print_json({"clubs": [_entry(record, clubs.prefix) for record in clubs.records]})
    elif clubs.records:
        rows = ((one.name, one.id, _members(one), _started_by(one)) for one in clubs.records)
        print_table(("Club", "Id", "People", "Started by"), rows, ("Club", "Id", "Started by"))
    else:
        click.echo("There are no clubs. Start one with a NAME and --create.")


def print_club(club: ShownClub, in_json: bool) -> None:
    links, day = _links(club.record, club.prefix), club.today
    if in_json:
        fields = "name", "place", "home", "time_ms"
        today = [{field: getattr(line, field) for field in fields} for line in day.results]
        _print_json(links | {"today": today})
        return
    click.echo(f"{isolated(club.record.name or 'A club with no name')}, id {club.record.id}")
    click.echo("Put the server's address in front of each link.")
    click.echo(f"For the members:   {links['link']}")
    click.echo(f"For the organiser: {links['organiser_link']}")
    click.echo(f"Today's race, {day.date}:" + ("" if day.results else " no results yet"))
    if day.results:
        rows = ((line.place, line.name, language("en").say(line.result)) for line in day.results)
        print_table(("Place", "Name", "Result"), rows, ("Name",))
    for heading, names in (("Playing now", day.playing), ("Yet to play", day.yet_to_play)):
        if names:
            click.echo(f"{heading}: {listed(names)}")


def _entry(record: ClubRecord, prefix: str) -> dict[str, object]:
    own = record.number == OWN_CLUB
    return {"name": record.name, "id": record.id, "own": own} | _links(record, prefix)


def _links(record: ClubRecord, prefix: str) -> dict[str, object]:
    return {
        "link": prefix + club_home(record.secret),
        "organiser_link": prefix + club_organiser(record.organiser_key),
    }


def _members(record: ClubRecord) -> int:
    return sum(not (one.removed or one.merged_into) for one in record.members)


def _started_by(record: ClubRecord) -> str:
    if record.founder is None:
        return "you, as the server's own" if record.number == OWN_CLUB else "you"
    return {"own": "this computer", "": "a visitor"}.get(record.founder, record.founder)


def _print_json(document: object) -> None:
    click.echo(json.dumps(document, ensure_ascii=False, indent=2))
