"""From a tournament's book to its page in the ledger."""

from collections.abc import Collection, Iterator, Sequence

from eightoff.server.core.records import EveningRecord, RoomRecord
from eightoff.server.core.state import RoomState
from eightoff.shared.club.ledger import Entry, Evening, Finish
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome
from eightoff.shared.tournament.values import Result


def page_of(room: RoomState | RoomRecord, book: Book, outcome: Outcome) -> EveningRecord:
    """The club adds its number, its season and its members."""
    heats = [[r for r in heat if r.place] for one in outcome.played for heat in one.heats]
    raced = {result.player for heat in heats for result in heat}
    entries = tuple(
        Entry(r.player, r.name, (r.place or 0) * (r.player in raced), r.guest, r.class_name)
        for r in outcome.standings
    )
    counted = {entry.player for entry in entries if entry.place}
    contests = (contest for heat in heats for contest in _contests(heat, counted))
    over = outcome.next is None and bool(outcome.played)
    evening = Evening(0, book.date, book.plan.title, "", over, entries, tuple(contests))
    return EveningRecord(room.id, evening, room.code, False, book.plan, room.settings)


def _contests(heat: Sequence[Result], counted: Collection[int]) -> Iterator[tuple[Finish, ...]]:
    """A rating is of strength without a handicap: by each one's own time, and on equal cells."""
    by_cells: dict[int, dict[int, Result]] = {}
    for result in heat:
        if result.player in counted:
            by_cells.setdefault(result.handicap.cells, {}).setdefault(result.player, result)
    for results in (group for group in by_cells.values() if len(group) > 1):
        own = {
            player: (-r.standing.home, r.standing.time_ms - 1000 * r.handicap.delay)
            for player, r in results.items()
            if r.standing
        }
        corrected = any(result.corrected for result in heat)  # then the times are not the truth
        ranks = shared_places({p: r.place for p, r in results.items()} if corrected else own)
        won = {p for p, r in results.items() if r.standing and r.standing.state == "finished"}
        yield tuple(Finish(p, rank, own[p][1] if p in won else 0) for p, rank in ranks.items())
