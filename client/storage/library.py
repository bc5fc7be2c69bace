"""The player's race files: the recent ones, and the best on each deal."""

import os
import re
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from math import inf
from pathlib import Path

from msgspec.structs import replace

from eightoff.client.play.results import GameKey
from eightoff.shared.engine.rules import Position, Rules
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.formats.racefiles import (
    MAX_RACE_FILE_SIZE,
    SUFFIX,
    format_race,
    glance_at,
    parse_race,
)
from eightoff.shared.race.recording import Recording, recording_of
from eightoff.shared.system.files import read_bytes, write_file

KEPT = 100
_OURS = re.compile(r"deal-\d+-[0-9a-f]{12}")  # any other file in the folder is the user's
# The path of one of ours, or of a best win, from the data folder.
KEPT_FILE = re.compile(
    rf"races/({_OURS.pattern}|best/deal-\d+-\d-[a-z]+-[a-z]+){re.escape(SUFFIX)}", re.ASCII
)


def dated(recording: Recording) -> Recording:
    return replace(recording, date=datetime.now().astimezone().isoformat(timespec="seconds"))


def game_key_in(recording: Recording) -> GameKey | None:
    """Of the owner's game, if it was played offline."""
    own = recording.own
    if own is None or recording.race:
        return None
    return recording.deal, own.moves, own.time_ms if own.state == "finished" else 0


def key_of(identity: str) -> str:
    return sha256(identity.encode()).hexdigest()[:12]


def _text_of(path: Path) -> str:
    """The library wrote it, so its encoding is known."""
    return read_bytes(path, MAX_RACE_FILE_SIZE).decode("utf-8", "replace")


def _glance(path: Path) -> Recording:
    return glance_at(_text_of(path))


def _time_in(best: Path) -> int | None:
    with suppress(InputError):
        own = _glance(best).own
        return own.time_ms if own else None
    return None


def _supersedes(new: Path, old: Path) -> bool:
    if _OURS.fullmatch(old.stem):
        return new.stat().st_mtime > old.stat().st_mtime
    if new.read_bytes() == old.read_bytes():
        return False
    return (_time_in(new) or inf) < (_time_in(old) or inf)


class Library:
    """Keeps and finds race files in the player's folder."""

    def __init__(self, folder: Path, complain: Callable[[EightOffError], None]) -> None:
        self.folder = folder / "races"
        self._complain, self._complained = complain, False

    def keep(self, recording: Recording, identity: str = "", text: str = "") -> Recording:
        """A later recording with the same identity takes its place.

        It is dated here, unless it comes with the `text` of its file.
        """
        if not text:
            recording = dated(recording)
            text = format_race(recording)
        try:
            write_file(self._path_of(recording, identity or os.urandom(16).hex()), text.encode())
            self._keep_if_best(recording)
        except EightOffError as error:
            if not self._complained:
                self._complained = True
                self._complain(error)
        # One for one, so that those that came from another computer do not all go at once.
        if len(files := self.own_files()) > KEPT:
            with suppress(OSError):
                files[-1].unlink()
        return recording

    def first_dated(self, recording: Recording, identity: str) -> Recording:
        """With the date of the copy that it would take the place of, if there is one."""
        with suppress(InputError):
            return replace(recording, date=_glance(self._path_of(recording, identity)).date)
        return recording

    def _path_of(self, recording: Recording, identity: str) -> Path:
        return self.folder / f"deal-{recording.deal or 0}-{key_of(identity)}{SUFFIX}"

    def take_from(self, other: "Library") -> None:
        """Moves in its files that are new, later or quicker. Raises `OSError`."""
        (self.folder / "best").mkdir(parents=True, exist_ok=True)
        for file in other.own_and_best():
            own = self.folder / file.relative_to(other.folder)
            if not own.exists() or _supersedes(file, own):
                file.replace(own)

    def recent(self) -> list[tuple[Path, Recording]]:
        """The latest first. They are not replayed until one is opened."""
        found = []
        for path in self._paths():
            with suppress(InputError):
                found.append((path, _glance(path)))
        return found

    def own_races(self) -> list[tuple[str, Recording]]:
        """Those that were kept here by the window, each after its key; the oldest first."""
        paths = self.recent()[::-1]
        kept = [(path.stem[-12:], race) for path, race in paths if _OURS.fullmatch(path.stem)]
        return sorted(kept, key=lambda pair: pair[1].date)

    def has(self, recording: Recording) -> bool:
        """Whether it was played here, and is no friend's copy."""
        for path in self.folder.glob(f"deal-{recording.deal or 0}-*{SUFFIX}"):
            with suppress(InputError):
                kept = _glance(path)
                if (kept.owner, kept.players) == (recording.owner, recording.players):
                    return bool(_OURS.fullmatch(path.stem))
        return False

    def has_played(self, number: int | None) -> bool:
        """Whether one of the kept races, online or not, has a move of the player's on this deal."""
        for path in self.folder.glob(f"deal-{number}-*{SUFFIX}"):
            with suppress(InputError):
                own = _glance(path).own
                if own and own.actions and _OURS.fullmatch(path.stem):
                    return True
        return False

    def own_files(self) -> list[Path]:
        """Those that were kept here by the window, the latest first."""
        return [path for path in self._paths() if _OURS.fullmatch(path.stem)]

    def openings(self) -> Iterator[Position]:
        """Of all the races that the window has kept."""
        for path in self.own_and_best():
            with suppress(InputError):
                yield _glance(path).opening

    def files_on(self, deals: Container[int]) -> list[Path]:
        """The window's own of these deals, the best ones too."""
        numbers = ((path, re.match(r"deal-(\d+)-", path.stem)) for path in self.own_and_best())
        return [path for path, number in numbers if number and int(number[1]) in deals]

    def files_of(self, number: int, rules: Rules) -> list[Path]:
        """Where a game of the player's on this deal may be kept."""
        recent = self.folder.glob(f"deal-{number}-*{SUFFIX}")
        return [
            *(path for path in recent if _OURS.fullmatch(path.stem)),
            self.best_path(number, rules),
        ]

    def best(self, number: int | None, rules: Rules) -> Recording | None:
        """The player's quickest win without help."""
        with suppress(InputError):
            return parse_race(_text_of(self.best_path(number, rules)))
        return None

    def best_ms(self, number: int, rules: Rules) -> int | None:
        """Its time, without replaying it."""
        return _time_in(self.best_path(number, rules))

    def _keep_if_best(self, recording: Recording) -> None:
        if not (attempt := recording.own) or not recording.deal:
            return
        best = self.best(recording.deal, recording.rules)
        quicker = best is None or attempt.time_ms < best.players[0].time_ms
        if attempt.state == "finished" and not attempt.helped and quicker:
            alone = recording_of(
                recording.opening,
                recording.deal,
                [replace(attempt, heat=0, colour=None, barred=None)],
            )
            text = format_race(replace(alone, date=recording.date, owner=0))
            write_file(self.best_path(recording.deal, recording.rules), text.encode())

    def best_path(self, number: int | None, rules: Rules) -> Path:
        name = f"deal-{number}-{rules.cells}-{rules.empty}-{rules.build}{SUFFIX}"
        return self.folder / "best" / name

    def own_and_best(self) -> list[Path]:
        return [*self.own_files(), *self.folder.glob(f"best/*{SUFFIX}")]

    def _paths(self) -> list[Path]:
        dated = []
        with suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                with suppress(OSError):  # another window may just have tidied it away
                    dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]
