"""The challenges that the player has made or taken up, so that each counts once."""

from typing import NamedTuple

from msgspec.structs import replace

from eightoff.client.storage.database import Database
from eightoff.client.storage.library import dated
from eightoff.client.storage.rivals import Rivals
from eightoff.client.storage.seen import SeenDeals
from eightoff.shared.formats.challenges import format_challenge
from eightoff.shared.race.challenge import Challenge
from eightoff.shared.text import name_key


class ChallengeRecord(NamedTuple):
    """What the player has had to do with a challenge."""

    own: bool = False
    tries: int = 0  # having seen its cards in any other way is one
    answer: str | None = None  # the first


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

    def cards_shown(self, challenge: Challenge) -> int:
        """Which is a try, however it ends. Returns its number."""
        number = self.history(challenge).tries + 1
        self._change(challenge, "tries = ?", number)
        return number

    def answered(self, answer: Challenge) -> None:
        """By the player."""
        self._change(answer, "answer = coalesce(answer, ?)", format_challenge(answer))
        if answer.counts and not self.history(answer).own:
            self._rivals.note_once(answer.identity, replace(dated(answer.recording), owner=1))

    def received(self, answer: Challenge) -> bool:
        """Says whether it was counted just now."""
        history, friend = self.history(answer), answer.recording.players[1].name
        if not (answer.counts and history.own) or history.answer == format_challenge(answer):
            return False
        key = f"{answer.identity} {name_key(friend)}"
        return self._rivals.note_once(key, replace(dated(answer.recording), owner=0))

    def _change(self, challenge: Challenge, assignment: str, *values: str | int) -> None:
        with self._database.transaction() as db:
            db.execute("INSERT OR IGNORE INTO challenges (id) VALUES (?)", (challenge.identity,))
            update = f"UPDATE challenges SET {assignment} WHERE id = ?"
            db.execute(update, (*values, challenge.identity))
