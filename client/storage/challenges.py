"""The challenges that the player has made or taken up, to count each once and find it again."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from eightoff.client.storage.database import UNREADABLE, Database
from eightoff.client.storage.library import dated
from eightoff.client.storage.rivals import Rivals
from eightoff.client.storage.seen import SeenDeals
from eightoff.shared.formats.challenges import format_challenge
from eightoff.shared.race.challenge import Challenge
from eightoff.shared.race.standings import Count
from eightoff.shared.text import name_key

# The player has answered one that is `answered`, and a `reply` is a friend's answer.
ChallengeState = Literal["sent", "waiting", "answered", "reply"]


class ChallengeRecord(NamedTuple):
    """What the player has had to do with a challenge."""

    own: bool = False
    tries: int = 0  # having seen its cards in any other way is one
    answer: str | None = None  # the first


class ListedChallenge(Struct, frozen=True):
    """A challenge or an answer, with what a list shows of it."""

    key: str
    state: ChallengeState
    name: str  # the friend's, if it came from one
    time_ms: Count  # the challenger's
    date: Annotated[datetime, Meta(tz=True)]
    code: str


class Challenges:
    """Counts tries, keeps the first answer, and tells the head-to-head."""

    def __init__(self, database: Database, rivals: Rivals, seen: SeenDeals) -> None:
        self._database, self._rivals, self._seen = database, rivals, seen

    def history(self, challenge: Challenge) -> ChallengeRecord:
        query = "SELECT own, tries, answer FROM challenges WHERE id = ?"
        least = 1 if challenge.recording.opening in self._seen else 0
        with self._database.transaction() as db:
            for own, tries, answer in db.execute(query, (challenge.identity,)):
                return ChallengeRecord(bool(own), max(tries, least), answer)
        return ChallengeRecord(tries=least)

    def made(self, challenge: Challenge) -> None:
        self._change(challenge, "own = 1")
        self._list(challenge.identity, "sent", challenge)

    def opened(self, challenge: Challenge) -> None:
        """It waits in the list until it is answered."""
        history = self.history(challenge)
        if not (history.own or history.answer):
            self._list(challenge.identity, "waiting", challenge, challenge.challenger.name)

    def listed(self) -> list[ListedChallenge]:
        """Those that wait come first, and then the latest."""
        found = []
        with self._database.transaction() as db:
            query = "SELECT listing FROM listed_challenges ORDER BY rowid DESC"
            for (stored,) in db.execute(query):
                with suppress(*UNREADABLE):
                    found.append(msgspec.json.decode(stored, type=ListedChallenge))
        return sorted(found, key=lambda one: (one.state == "waiting", one.date), reverse=True)

    def unlist(self, key: str) -> None:
        """Its tries and its place in the head-to-head stay."""
        with self._database.transaction() as db:
            db.execute("DELETE FROM listed_challenges WHERE key = ?", (key,))

    def cards_shown(self, challenge: Challenge) -> int:
        """Which is a try, however it ends. Returns its number."""
        number = self.history(challenge).tries + 1
        self._change(challenge, "tries = ?", number)
        return number

    def answered(self, answer: Challenge) -> None:
        """By the player."""
        history = self.history(answer)
        self._change(answer, "answer = coalesce(answer, ?)", format_challenge(answer))
        if not (history.own or history.answer):
            self.unlist(answer.identity)
            self._list(answer.identity, "answered", answer, answer.challenger.name)
        if answer.counts and not history.own:
            self._rivals.note_once(answer.identity, replace(dated(answer.recording), owner=1))

    def received(self, answer: Challenge) -> bool:
        """Says whether it was counted just now."""
        history, friend = self.history(answer), answer.recording.players[1].name
        if not history.own or history.answer == format_challenge(answer):
            return False
        key = f"{answer.identity} {name_key(friend)}"
        self._list(f"{key} {answer.try_number}", "reply", answer, friend)
        return answer.counts and self._rivals.note_once(
            key, replace(dated(answer.recording), owner=0)
        )

    def _list(self, key: str, state: ChallengeState, challenge: Challenge, name: str = "") -> None:
        listing = ListedChallenge(
            key=key,
            state=state,
            name=name,
            time_ms=challenge.challenger.time_ms,
            date=datetime.now().astimezone(),
            code=format_challenge(challenge),
        )
        with self._database.transaction() as db:
            row = key, msgspec.json.encode(listing).decode()
            db.execute("INSERT OR IGNORE INTO listed_challenges VALUES (?, ?)", row)

    def _change(self, challenge: Challenge, assignment: str, *values: str | int) -> None:
        with self._database.transaction() as db:
            db.execute("INSERT OR IGNORE INTO challenges (id) VALUES (?)", (challenge.identity,))
            update = f"UPDATE challenges SET {assignment} WHERE id = ?"
            db.execute(update, (*values, challenge.identity))
