"""From a tournament's book to its page in the ledger."""

from collections.abc import Collection, Iterator, Sequence

from eightoff.server.club.people.references import member_in
from eightoff.server.core.records import EveningRecord
from eightoff.shared.club.ledger import Evening, Finish, LedgerEntry
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome
from eightoff.shared.tournament.values import Result, raced_in


def places_of(outcome: Outcome) -> dict[int, int]:
    """Of those who have raced, and are not disqualified."""
    raced = raced_in(outcome.played)
    return {row.player: row.place for row in outcome.standings if row.place and row.player in raced}


def page_of(room: int, book: Book, outcome: Outcome) -> EveningRecord:
    """The club adds its number and its season."""
    names, doubles, places = book.names(), book.doubles(), places_of(outcome)
    entries = tuple(
        LedgerEntry(
            row.player,
            names[row.player],
            places.get(row.player, 0),
            row.guest,
            row.class_name,
            member=0 if row.guest else member_in(names[row.player]),
        )
        for row in outcome.standings
    )
    evening = Evening(
        date=book.date,
        title=book.plan.title,
        over=outcome.next is None and bool(outcome.played),
        entries=entries,
        contests=tuple(_all_contests(book, outcome, places)),
    )
    given = {(doubles.get(player, player), name) for player, name in book.names_given()}
    others = given - {(entry.player, entry.name) for entry in entries}
    return EveningRecord(room, evening, plan=book.plan, other_names=tuple(sorted(others)))


def _all_contests(
    book: Book, outcome: Outcome, placed: Collection[int]
) -> Iterator[tuple[Finish, ...]]:
    """A race says nothing of the strength of one who made no move in it."""
    races, doubles = {played.race: played for played in book.played}, book.doubles()
    for one in outcome.played:
        race = races[one.race or 0]
        movers = (s.player for s in race.standings if s.player not in race.idle)
        counted = {doubles.get(player, player) for player in movers}.intersection(placed)
        for heat in one.heats:
            yield from _contests([result for result in heat if result.place], counted)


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
