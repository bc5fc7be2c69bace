"""What is remembered of a player between runs."""

import getpass
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from eightoff.client.play.solitaire import SavedGame, Solitaire
from eightoff.client.storage.challenges import Challenges
from eightoff.client.storage.clubs import KnownClubs
from eightoff.client.storage.damage import SHORT_TABLES, remove_damaged_rows
from eightoff.client.storage.database import UNREADABLE, Database
from eightoff.client.storage.history import GameHistory
from eightoff.client.storage.library import Library, key_of
from eightoff.client.storage.preferences import TYPES, Preferences
from eightoff.client.storage.puzzle_store import PuzzleStore
from eightoff.client.storage.race_counts import RaceCounts, RaceKind
from eightoff.client.storage.rivals import Rivals
from eightoff.client.storage.seen import SeenDeals
from eightoff.client.storage.tickets import Tickets
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import STANDARD, Position
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.race.recording import Recording

LATEST = 2**62  # later than any slot


class Profile:
    """The player's settings, saved games, results, rivals and clubs."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        remove_damaged_rows(self.database, SHORT_TABLES)  # the history checks its own as it reads
        self.tickets, self.clubs = Tickets(folder), KnownClubs(self.database)
        self.library = Library(folder, self.database.problems.append)
        self.rivals = Rivals(self.database, self.library)
        self.race_counts = RaceCounts(self.database, self.library)
        self.history, self.puzzles = GameHistory(self.database), PuzzleStore(self.database)
        self.seen = SeenDeals(self.database, self._openings_with_traces)
        self.challenges = Challenges(self.database, self.rivals, self.seen)
        self.preferences = Preferences()
        self.read_settings()

    def read_settings(self) -> None:
        with self.database.transaction() as db:
            for name, value in db.execute("SELECT name, value FROM settings"):
                with suppress(KeyError, *UNREADABLE):  # the default stands
                    stored = msgspec.json.decode(value, type=TYPES[name])
                    self.preferences = replace(self.preferences, **{name: stored})

    def now(self) -> datetime:
        return datetime.now().astimezone()

    def prefer(self, **changes: object) -> None:
        """Stores only these settings, so that another window's changes to others stand."""
        self.preferences = replace(self.preferences, **changes)
        rows = [(name, msgspec.json.encode(value).decode()) for name, value in changes.items()]
        with self.database.transaction() as db:
            db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    @property
    def name(self) -> str:
        try:
            return self.preferences.name or getpass.getuser().capitalize()
        except (KeyError, OSError):
            return ""

    def device_for(self, club: str) -> str:
        """What a club knows this computer by. It tells no other club anything."""
        if not club:
            return ""
        for known in self.clubs.all:
            if known.id == club and known.device:
                return known.device
        if not self.preferences.device_secret:
            self.prefer(device_secret=secrets.token_urlsafe())
        return sha256(f"{self.preferences.device_secret} {club}".encode()).hexdigest()

    def save(self, solitaire: Solitaire) -> None:
        """Each save takes a new slot and frees the game's last.

        So if two windows resume the same game, each goes on in a slot of its own.
        """
        saved = msgspec.json.encode(solitaire.saved()).decode()
        with self.database.transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (solitaire.slot,))
            if solitaire.slot is None:  # a new deal replaces one that was never touched
                db.execute("DELETE FROM games WHERE NOT begun")
            row = db.execute(
                "INSERT INTO games (game, begun) VALUES (?, ?)",
                (saved, solitaire.begun or bool(solitaire.try_number)),
            )
            solitaire.slot = row.lastrowid

    def saved_games(self) -> list[tuple[int, SavedGame]]:
        """Each after its slot, the latest first. They are not replayed until one is carried on."""
        found = []
        with self.database.transaction() as db:
            for slot, game in db.execute(
                "SELECT id, game FROM games WHERE NOT damaged ORDER BY id DESC"
            ):
                with suppress(*UNREADABLE):
                    found.append((slot, msgspec.json.decode(game, type=SavedGame)))
        return found

    def begun_on(self, number: int) -> tuple[int, SavedGame] | None:
        """The latest saved game of a deal under the standard rules, after its slot."""
        wanted = number, STANDARD
        return next(
            (one for one in self.saved_games() if (one[1].number, one[1].rules) == wanted), None
        )

    def game_in_progress(self, slot: int = LATEST) -> Solitaire | None:
        """The one in that slot, or else the one that was played last before it."""
        with self.database.transaction() as db:
            query = (
                "SELECT id, game FROM games WHERE NOT damaged AND id <= ? ORDER BY id DESC LIMIT 1"
            )
            while row := db.execute(query, (slot,)).fetchone():
                with suppress(*UNREADABLE):
                    return Solitaire.resume(msgspec.json.decode(row[1], type=SavedGame), row[0])
                db.execute("UPDATE games SET damaged = 1, begun = 1 WHERE id = ?", row[:1])
                self.database.problems.append(
                    EightOffError(
                        "A saved game was damaged, and has been set aside in {path}.",
                        path=self.database.path,
                    )
                )
        return None

    def close_game(self, solitaire: Solitaire, day: date) -> None:
        """It is won or given up: keep its recording, free its slot, and count it."""
        result, again = solitaire.result(day), self.library.has_played(solitaire.number)
        if solitaire.begun or solitaire.rivals:
            self.library.keep(solitaire.recording(self.name))
        if answer := solitaire.answer(self.name):
            self.challenges.answered(answer)
        with self.database.transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (solitaire.slot,))
            if result:
                self.history.add(replace(result, again=again), db)

    def keep_race(
        self, recording: Recording, identity: str, text: str = "", kind: RaceKind = "friendly"
    ) -> Recording:
        """One from a room. A later recording with the same identity takes its place."""
        recording = self.library.keep(recording, identity, text)
        self.rivals.note(key_of(identity), recording, text)
        self.race_counts.note(key_of(identity), recording, kind)
        return recording

    def keep_own_part(self, recording: Recording, identity: str, kind: RaceKind) -> None:
        """Of a race whose file never came, so that it says nothing of the rivals."""
        self.race_counts.note(key_of(identity), self.library.keep(recording, identity), kind)

    def had_help(self, number: int | None) -> bool:
        """Help on a deal is not forgotten by dealing it again."""
        with self.database.transaction() as db:
            return bool(db.execute("SELECT 1 FROM helped WHERE deal = ?", (number,)).fetchone())
        return False

    def note_help(self, number: int) -> None:
        with self.database.transaction() as db:
            db.execute("INSERT OR IGNORE INTO helped VALUES (?)", (number,))

    def _openings_with_traces(self) -> Iterator[Position]:
        numbers = {result.number for result in self.history.results()}
        with self.database.transaction() as db:
            query = "SELECT deal FROM helped UNION SELECT deal FROM meetings WHERE deal"
            numbers.update(number for (number,) in db.execute(query))
        yield from map(deal, numbers)
        for _, game in self.saved_games():
            with suppress(InputError):
                yield parse_board(game.board, game.rules)
        yield from self.library.openings()
