"""Reading a race file or a challenge from the disk."""

import os

from eightoff.shared.errors import InputError
from eightoff.shared.formats.challenges import has_challenge, parse_challenge
from eightoff.shared.formats.racefiles import MAX_RACE_FILE_SIZE, parse_race
from eightoff.shared.race.challenge import Challenge
from eightoff.shared.race.recording import Recording
from eightoff.shared.system.files import parse_file


def read_race(path: str | os.PathLike[str]) -> Recording:
    """As `parse_race`, from a file in any usual encoding."""
    found = read_race_or_challenge(path)
    if isinstance(found, Challenge):
        raise InputError("{path} is a challenge. Drop it on the game's window.", path=path)
    return found


def read_race_or_challenge(path: str | os.PathLike[str]) -> Recording | Challenge:
    """They have the same suffix, so that a double click opens either."""

    def parse(text: str) -> Recording | Challenge:
        return parse_challenge(text) if has_challenge(text) else parse_race(text)

    return parse_file(path, MAX_RACE_FILE_SIZE, parse)
