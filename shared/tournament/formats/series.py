"""A series, scored by sailing's low-point system."""

from collections import Counter

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome, results_of, to_be_played
from eightoff.shared.tournament.formats.format import Cell, Column, Format, Setting, numbers
from eightoff.shared.tournament.values import Plan, Round, Row, Tournament


class Series(Format):
    """Everyone races every round, and the lowest total of places wins."""

    name = Phrase("Series")
    summary = Phrase("Your place in each round is your points, and the lowest total wins.")
    scoring = Phrase(
        "A place gives that many points, and the lowest total wins. "
        "A round that is missed gives the number of entrants plus one."
    )

    def outcome(self, book: Book) -> Outcome:
        return _score(book)

    def settings(self, plan: Plan) -> list[Setting]:
        discards = numbers(*range(min(plan.rounds, 4)))
        return [
            Setting("rounds", Phrase("Rounds"), numbers(*range(1, 9), 10, 12, plan.rounds)),
            Setting("discards", Phrase("Worst rounds left out"), discards),
        ]

    def columns(self, tournament: Tournament) -> list[Column]:
        rows, columns = tournament.standings, []
        for n in range(max((len(row.points) for row in rows), default=0)):
            cells = [Cell(r.points[n], n in r.discarded) if r.points else Cell() for r in rows]
            heading = Phrase("Round {number}", {"number": n + 1})
            columns.append(Column("points", heading, Phrase("R{number}", heading.values), cells))
        left_out = [Cell(sum(row.points[n] for n in row.discarded)) for row in rows]
        # With a letter, since Excel reads "1, 2" or "1 2" as a number or a date.
        which = [Cell(" ".join(f"R{n + 1}" for n in sorted(row.discarded))) for row in rows]
        return [
            *columns,
            Column("detail", Phrase("Discarded points"), Phrase(), left_out),
            Column("detail", Phrase("Discarded rounds"), Phrase(), which),
            Column("total", Phrase("Total"), Phrase("Total"), [Cell(row.total) for row in rows]),
        ]

    def figures(self, row: Row) -> dict[str, object]:
        rounds = [
            {"round": n + 1, "points": points, "discarded": n in row.discarded}
            for n, points in enumerate(row.points)
        ]
        return {"rounds": rounds, "total": row.total}

    def rounds_planned(self, plan: Plan) -> int:
        return plan.rounds


def _score(book: Book) -> Outcome:
    names, states, disqualified = book.names(), book.states(), book.gone("disqualify")
    points: dict[int, list[float]] = {player: [] for player in names}
    rounds: list[Round] = []
    walked_in = set(book.walked_in)
    arrivals = [added.after for added in book.in_force("add") if added.player in walked_in]
    for index, played in book.not_void()[: book.plan.rounds]:
        # Whoever walks in later must not change what this round gave.
        no_show = len(names) - sum(after > index for after in arrivals) + 1
        heat = [player for player in played.heats[0] if player in names]
        ranks = book.rank(played, heat, disqualified)
        sharing = Counter(ranks.values())
        for player, scored in points.items():
            place = ranks.get(player)
            scored.append(no_show if place is None else place + (sharing[place] - 1) / 2)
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
        total = sum(kept[player]) if player in places else None
        scores = tuple(points[player]), tuple(sorted(worst_first[:discards])), total
        rows.append(Row(player, names[player], places.get(player), states[player], *scores))
    gone = book.gone()
    coming = to_be_played(len(rounds) + 1, "round", [[p for p in names if p not in gone]])
    return Outcome(tuple(rows), tuple(rounds), coming if len(rounds) < book.plan.rounds else None)
