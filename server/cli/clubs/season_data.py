"""The club in a server's folder, as the `season` subcommand reads it and adds to it."""

import secrets
from pathlib import Path

import click

from eightoff.server.club.club import Club
from eightoff.server.core.records import EveningRecord
from eightoff.server.runtime.admin.requests import AddToSeason, submit
from eightoff.server.runtime.clock import today
from eightoff.server.runtime.storage.reading import read_club
from eightoff.shared import text
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.codes import normalise_code


def read(folder: Path, number: int) -> Club:
    stored = read_club(folder, number)
    if lost := set(stored.damaged).difference(page.id for page in stored.evenings):
        click.echo(f"Tournaments that are damaged, and left out: {len(lost)}", err=True)
    return Club(stored, secrets.randbelow, today)


def known_season(club: Club, name: str, folder: Path) -> str:
    if found := club.season_named(name):
        return found
    known = text.listed(f"“{season}”" for season in club.seasons)
    raise InputError(
        "There is no season “{name}” in {folder}. {instead}",
        name=text.excerpt(name, 60),
        folder=folder,
        instead=f"It has {known}."
        if known
        else "It has none yet: see --add, or tournament --season.",
    )


def tournament(club: Club, given: str) -> EveningRecord:
    for record in club.latest_first():
        if given.strip() == str(record.evening.number) or normalise_code(given) == record.code:
            return record
    raise InputError(
        "There is no tournament “{given}”. With no NAME, this command lists them.",
        given=text.excerpt(given),
    )


def add(folder: Path, club: Club, page: EveningRecord, season: str) -> Club:
    """Gives the club as it then is."""
    before = club.season_of(page.id)
    submit(folder, AddToSeason(club.number, page.evening.number, season))
    club = Club(read_club(folder, club.number), secrets.randbelow, today)
    evening = club.evenings[page.id].evening
    said = f"Tournament {evening.number} counts towards “{text.isolated(evening.season)}”"
    if before not in ("", evening.season):
        said += f" instead of “{text.isolated(before)}”"
    click.echo(said + ("." if evening.over else ", once it is over."), err=True)
    return club
