"""What is remembered of a player between runs."""

import getpass
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import fields, replace

from eightoff.client.database import Database
from eightoff.client.preferences import Preferences


class Profile:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.preferences = Preferences()
        types = {field.name: field.type for field in fields(Preferences)}
        with self.database.transaction() as db:
            for name, value in db.execute("SELECT name, value FROM settings"):
                with suppress(KeyError, TypeError, msgspec.DecodeError):  # the default stands
                    stored = msgspec.json.decode(value, type=types[name])
                    self.preferences = replace(self.preferences, **{name: stored})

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
