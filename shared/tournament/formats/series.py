"""A series, scored by sailing's low-point system."""

from collections import Counter

from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome, results_of, state_of, to_be_played
from eightoff.shared.tournament.values import Round, Row


def series(book: Book) -> Outcome:
    names, disqualified = book.names(), book.gone("disqualify")
    points: dict[int, list[float]] = {player: [] for player in names}
    rounds: list[Round] = []
    for _, played in book.not_void()[: book.plan.rounds]:
        heat = [player for player in played.heats[0] if player in names]
        ranks = book.rank(played, heat, disqualified)
        sharing = Counter(ranks.values())
        for player, scored in points.items():
            place = ranks.get(player)
            scored.append(len(names) + 1 if place is None else place + (sharing[place] - 1) / 2)
        results = results_of(book, played, heat, ranks, ())
        rounds.append(Round(len(rounds) + 1, "round", (results,), (), played.race, played.deal))

    discards = min(book.plan.discards, max(len(rounds) - 1, 0))
    kept = {player: sorted(scored)[: len(rounds) - discards] for player, scored in points.items()}
    # Comparing sorted scores is counting firsts, then seconds; then races from the last back.
    keys = {p: (sum(kept[p]), kept[p], points[p][::-1]) for p in names if p not in disqualified}
    places = shared_places(keys) if rounds else {}
    rows = []
    for player in (*places, *(p for p in names if p not in places)):
        worst_first = sorted(range(len(rounds)), key=lambda index: -points[player][index])
        rows.append(
            Row(
                player,
                names[player],
                places.get(player),
                state_of(book, player),
                tuple(points[player]),
                tuple(sorted(worst_first[:discards])),
                sum(kept[player]) if player in places else None,
            )
        )
    gone = book.gone()
    coming = to_be_played(len(rounds) + 1, "round", [[p for p in names if p not in gone]])
    return Outcome(tuple(rows), tuple(rounds), coming if len(rounds) < book.plan.rounds else None)
