"""The player's file: writing it, and adding one to what is here.

`docs/technical/formats.md` has the format. With a long history, each takes a second or more.
"""

import io
import os
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from eightoff.client.moving.merging import merge_profiles
from eightoff.client.network import hosting
from eightoff.client.storage import database
from eightoff.client.storage.damage import remove_damaged_rows
from eightoff.client.storage.library import KEPT_FILE
from eightoff.client.storage.profile import Profile
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.race.standings import Count
from eightoff.shared.system.files import read_bytes, write_file
from eightoff.shared.system.folders import data_folder, server_folder
from eightoff.shared.text import LONGEST_NAME, clean, excerpt

_FORMAT, _VERSION, _CONTENTS = "eightoff-player", 1, "contents.json"
_LARGEST_FILE, _LARGEST_UNPACKED, _LARGEST_CONTENTS = 200 << 20, 1 << 30, 32 << 20
_ZIP_HEADER = b"PK\x03\x04"
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_CLUB_FILE = re.compile(r"clubs/[0-9]{1,6}\.sqlite3")
# What a zip raises when it is damaged, locked by a password, or packed in an unknown way.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


class _FormatMark(Struct):
    format: str
    version: int
    profile: int = 0  # the database's format version


class PackedClub(Struct, frozen=True):
    """A club that was kept on the computer itself, and the name of its backup in the file."""

    id: str
    file: str


class PlayerFileContents(_FormatMark, kw_only=True):
    """Whose file it is, and what it has besides the profile."""

    name: str
    games: Count
    races: dict[str, Annotated[int, Meta(ge=0, lt=2**32)]]  # with the second each was written
    clubs: list[PackedClub]


class Arrival(NamedTuple):
    """What came of opening a file."""

    games: int  # that were new here
    clubs_added: int  # of those that the other computer itself kept
    clubs_left: int  # as they are, since this one keeps them already


def is_player_file(path: Path) -> bool:
    """By its first bytes, since it has the suffix of a race file."""
    with suppress(OSError):
        if path.is_file():  # and no pipe, which could be read only once
            with path.open("rb") as file:
                return file.read(len(_ZIP_HEADER)) == _ZIP_HEADER
    return False


def save_player_file(path: Path) -> PlayerFileContents:
    """Only its owner may read it, since it has the keys to their clubs."""
    packed = io.BytesIO()
    with _own_profile() as profile, _scratch_folder() as scratch:
        with profile.database.transaction() as db:
            db.execute("VACUUM INTO ?", (str(scratch / database.FILE_NAME),))
        _check_stored(profile)
        contents = PlayerFileContents(
            _FORMAT,
            _VERSION,
            database.VERSION,
            name=profile.name,
            games=len(profile.history.results()),
            races={},
            clubs=[],
        )
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(scratch / database.FILE_NAME, database.FILE_NAME)
            for file in profile.library.own_and_best():
                name = file.relative_to(data_folder()).as_posix()
                if KEPT_FILE.fullmatch(name):
                    with suppress(FileNotFoundError):  # a window has just tidied it away
                        written = int(file.stat().st_mtime)
                        archive.write(file, name)
                        contents.races[name] = written
            for number, club in enumerate(hosting.local_clubs(), start=1):
                hosting.back_up(club.id, backup := scratch / f"{number}.sqlite3")
                archive.write(backup, name := f"clubs/{backup.name}")
                contents.clubs.append(PackedClub(club.id, name))
            archive.writestr(_CONTENTS, msgspec.json.encode(contents))
            _check_size(path, archive, packed.tell())
    write_file(path, packed.getvalue(), private=True)
    return contents


def glance_at_player_file(path: Path) -> PlayerFileContents:
    """Reads no more than its list of contents."""
    with _opened(path) as (_, contents):
        return contents


def add_player_file(path: Path) -> Arrival:
    """Nothing here is changed until all of the file has been read and checked."""
    with _scratch_folder() as scratch:
        with _opened(path) as (archive, contents):
            names = [database.FILE_NAME, *contents.races, *(club.file for club in contents.clubs)]
            archive.extractall(scratch, names)
        for name, written in contents.races.items():
            os.utime(scratch / name, (written, written))
        theirs = Profile(scratch)  # which brings an older format up to date
        with closing(theirs.database), _own_profile() as ours:
            remove_damaged_rows(theirs.database)
            if theirs.database.problems:
                raise _damaged(path)
            here = {club.id for club in hosting.local_clubs()} if contents.clubs else set()
            new_clubs = [club for club in contents.clubs if club.id not in here]
            if not all(_is_what_it_says(club, scratch) for club in new_clubs):
                raise _damaged(path)
            for club in new_clubs:
                hosting.restore_to(server_folder(), scratch / club.file)
            ours.library.take_from(theirs.library)
            games = merge_profiles(ours, theirs)
            _check_stored(ours)
    return Arrival(games, len(new_clubs), len(contents.clubs) - len(new_clubs))


def _is_what_it_says(club: PackedClub, scratch: Path) -> bool:
    """Tried on an empty server, since another club in it would take the place of one here."""
    backup = scratch / club.file
    with suppress(EightOffError):
        return hosting.restore_to(backup.with_suffix(""), backup) == [club.id]
    return False


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, PlayerFileContents]]:
    foreign = InputError("{path} is not a file with a player's games.", path=path)
    data = read_bytes(path, _LARGEST_FILE)
    if not data.startswith(_ZIP_HEADER):
        raise foreign
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(path, archive, len(data))
            if not {_CONTENTS, database.FILE_NAME} <= set(archive.namelist()):
                raise foreign
            # Other kinds of packing are not held to the sizes that they declare.
            if any(entry.compress_type not in _PACKINGS for entry in archive.infolist()):
                raise _damaged(path)
            yield archive, _contents_of(path, archive)
    except EightOffError:
        raise
    except _DAMAGE:
        raise _damaged(path) from None


def _contents_of(path: Path, archive: zipfile.ZipFile) -> PlayerFileContents:
    with archive.open(_CONTENTS) as file:
        text = file.read(_LARGEST_CONTENTS)
    mark = msgspec.json.decode(text, type=_FormatMark)
    if mark.version > _VERSION or mark.profile > database.VERSION:
        raise InputError("{path} is from a newer eightoff. Update this one first.", path=path)
    contents = msgspec.json.decode(text, type=PlayerFileContents)
    sound = (
        mark.format == _FORMAT
        and all(map(KEPT_FILE.fullmatch, contents.races))
        and all(_CLUB_FILE.fullmatch(club.file) for club in contents.clubs)
    )
    if not sound:
        raise _damaged(path)
    contents.name = excerpt(clean(contents.name), LONGEST_NAME)
    return contents


def _check_size(path: Path, archive: zipfile.ZipFile, size: int) -> None:
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if size > _LARGEST_FILE or unpacked > _LARGEST_UNPACKED:
        raise InputError("{path} is too large: the limit is 200 MB, or 1 GB unpacked.", path=path)


def _damaged(path: Path) -> InputError:
    return InputError(
        "{path} is damaged or cut short. Save it again on the other computer.", path=path
    )


@contextmanager
def _own_profile() -> Iterator[Profile]:
    profile = Profile(data_folder())
    with closing(profile.database):
        remove_damaged_rows(profile.database)
        _check_stored(profile)
        yield profile


def _check_stored(profile: Profile) -> None:
    if profile.database.failure:
        raise _unusable(profile.database.failure)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Beside the profile, so that race files can be moved in from it."""
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="moving-", dir=data_folder()) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(getattr(error, "strerror", None) or str(error)) from None


def _unusable(cause: object) -> EightOffError:
    return EightOffError(
        "The folder {path} cannot be used: {cause}", path=data_folder(), cause=cause
    )
