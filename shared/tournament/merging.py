"""Two entries that turn out to be one person."""

from msgspec.structs import replace

from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome, Played
from eightoff.shared.tournament.values import Result, Round


def as_one(book: Book) -> Book:
    """As if they had always been one. Of two results in a race, the better counts."""
    if not (doubles := book.doubles()):
        return book
    names, entered = book.names(), dict(book.entered)
    counting = {played.race: _counting(book, played, doubles) for played in book.played}
    # Whoever was there from the start under either name is no latecomer.
    early = dict.fromkeys(doubles.get(player, player) for player in entered)
    corrections = [
        replace(c, player=counting[c.race][c.player]) if c.kind == "place" else c
        for c in book.corrections
        if c.kind != "rename" and not (c.kind == "add" and c.player in early)
        if (c.player in counting.get(c.race, ()) if c.kind == "place" else c.player not in doubles)
    ]
    return replace(
        book,
        entered=tuple((player, names[player]) for player in early),
        played=tuple(_renumbered(played, counting[played.race]) for played in book.played),
        corrections=tuple(
            replace(c, name=names.get(c.player, c.name)) if c.kind == "add" else c
            for c in corrections
        ),
    )


def without_doubles(outcome: Outcome, doubles: dict[int, int]) -> Outcome:
    """For a bracket, where the races stand as they were drawn and only the name is mended."""
    if not doubles:
        return outcome
    rows = [row for row in outcome.standings if row.player not in doubles]
    places = shared_places({row.player: row.place for row in rows if row.place})

    def mended(heat: tuple[Result, ...]) -> tuple[Result, ...]:
        there = (result for result in heat if result.place or result.player not in doubles)
        return tuple(replace(r, player=doubles.get(r.player, r.player)) for r in there)

    def shown(one: Round) -> Round:
        byes = tuple(player for player in one.byes if player not in doubles)
        return replace(one, heats=tuple(map(mended, one.heats)), byes=byes)

    standings = tuple(replace(row, place=places.get(row.player)) for row in rows)
    return outcome._replace(standings=standings, played=tuple(map(shown, outcome.played)))


def _counting(book: Book, played: Played, doubles: dict[int, int]) -> dict[int, int]:
    """The entries whose results count in a race, each with whose it is."""
    ranks = {p: n for heat in played.heats for p, n in book.rank(played, heat, ()).items()}
    drawn = [player for heat in played.heats for player in heat]
    best: dict[int, int] = {}
    for player in sorted(drawn, key=lambda player: ranks.get(player, len(drawn) + 1)):
        best.setdefault(doubles.get(player, player), player)
    return {entry: person for person, entry in best.items()}


def _renumbered(played: Played, counting: dict[int, int]) -> Played:
    return replace(
        played,
        heats=tuple(tuple(counting[p] for p in heat if p in counting) for heat in played.heats),
        standings=tuple(
            replace(s, player=counting[s.player]) for s in played.standings if s.player in counting
        ),
        handicaps={counting[p]: given for p, given in played.handicaps.items() if p in counting},
    )
