"""A series, scored by sailing's low-point system."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome, even_heats, series_results, to_be_played
from eightoff.shared.tournament.formats.format import (
    Cell,
    Column,
    Format,
    Setting,
    heat_size,
    numbers,
)
from eightoff.shared.tournament.values import Plan, Result, Round, StandingsRow, Tournament


class Series(Format):
    """Everyone races every round, and the lowest total of places wins."""

    name = Phrase("Series")
    summary = Phrase("Fewest points wins: 1st place in a round gives 1 point, 2nd gives 2.")
    scoring = Phrase(
        "A place gives that many points, and the lowest total wins. "
        "A round that is missed gives more than any place."
    )

    def outcome(self, book: Book) -> Outcome:
        return _score(book)

    def settings(self, plan: Plan) -> list[Setting]:
        discards = numbers(*range(min(plan.rounds, 4)), min(plan.discards, plan.rounds - 1))
        settings = [
            Setting("rounds", Phrase("Rounds"), numbers(*range(1, 9), 10, 12, plan.rounds)),
            Setting("discards", Phrase("Worst rounds left out"), discards),
        ]
        if plan.in_turns:
            settings.append(heat_size(plan))
        return settings

    def columns(self, tournament: Tournament) -> list[Column]:
        rows, columns = tournament.standings, []
        rounds = [one for one in tournament.played if one.kind == "round"]
        corrected: defaultdict[int, set[int]] = defaultdict(set)  # the players, by round
        for one in rounds:
            corrected[one.number].update(
                r.player for heat in one.heats for r in heat if r.corrected
            )
        for n in range(max((len(row.points) for row in rows), default=0)):
            changed = corrected[n + 1]
            cells = [
                Cell(row.points[n], n in row.discarded, None, row.player in changed)
                if row.points
                else Cell()
                for row in rows
            ]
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

    def figures(self, row: StandingsRow) -> dict[str, object]:
        rounds = [
            {"round": n + 1, "points": points, "discarded": n in row.discarded}
            for n, points in enumerate(row.points)
        ]
        return {"rounds": rounds, "total": row.total}

    def rounds_planned(self, plan: Plan) -> int:
        return plan.rounds


def _has_won(result: Result) -> bool:
    return bool(result.standing and result.standing.state == "finished")


def _pace(rounds: Sequence[Round]) -> dict[int, tuple[int, int]]:
    """Most cards up in all, and then least time: it parts the winners of heats in turns."""
    pace: dict[int, tuple[int, int]] = {}
    for result in (result for one in rounds for heat in one.heats for result in heat):
        if result.place and result.standing:
            cards, time_ms = pace.get(result.player, (0, 0))
            pace[result.player] = cards - result.standing.home, time_ms + result.standing.time_ms
    return pace


def _score(book: Book) -> Outcome:
    names, states, disqualified = book.names(), book.states(), book.disqualified
    points: dict[int, list[float]] = {player: [] for player in names}
    rounds: list[Round] = []
    walked_in = set(book.walked_in)
    arrivals = [added.after for added in book.in_force("add") if added.player in walked_in]
    counted = [(index, played) for index, played in book.not_void() if played.kind == "round"]
    for index, played in counted[: book.plan.rounds]:
        # Whoever walks in later must not change what this round gave.
        no_show = len(names) - sum(after > index for after in arrivals) + 1
        if book.plan.in_turns:
            no_show = max(map(len, played.heats)) + 1
        earned, heats = dict[int, float](), []
        for drawn in played.heats:
            heat = tuple(filter(names.__contains__, drawn))
            heats.append(results := series_results(book, played, heat))
            ranks = {result.player: result.place for result in results if result.place}
            sharing = Counter(ranks.values())
            earned |= {player: place + (sharing[place] - 1) / 2 for player, place in ranks.items()}
            if book.plan.in_turns and len(drawn) == 1 and ranks and not _has_won(results[0]):
                earned[heat[0]] = 2  # alone, one races the deal
        for player, scored in points.items():
            scored.append(earned.get(player, no_show))
        rounds.append(Round(len(rounds) + 1, "round", tuple(heats), (), played.race, played.deal))

    discards = min(book.plan.discards, max(len(rounds) - 1, 0))
    kept = {player: sorted(scored)[: len(rounds) - discards] for player, scored in points.items()}
    # Comparing sorted scores is counting firsts, then seconds; then races from the last back.
    pace = _pace(rounds) if book.plan.in_turns else {}
    keys = {
        p: (sum(kept[p]), kept[p], points[p][::-1], pace.get(p, (0, 0)))
        for p in names
        if p not in disqualified
    }
    places = shared_places(keys) if rounds else {}
    rows = []
    for player in (*places, *(p for p in names if p not in places)):
        worst = nlargest(discards, range(len(rounds)), key=points[player].__getitem__)
        total = sum(kept[player]) if player in places else None
        row = StandingsRow(
            player,
            names[player],
            places.get(player),
            states[player],
            points=tuple(points[player]),
            discarded=tuple(sorted(worst)),
            total=total,
        )
        rows.append(row)
    gone = book.gone()
    fields = [[player for player in names if player not in gone]]
    if book.plan.in_turns and fields[0]:
        # From the bottom of the standings: whoever is left alone in a heat has it easiest.
        last_first = [row.player for row in reversed(rows) if row.player not in gone]
        fields = [heat[::-1] for heat in even_heats(last_first, book.plan.heat_size)]
    coming = to_be_played(len(rounds) + 1, "round", fields)
    return Outcome(tuple(rows), tuple(rounds), coming if len(rounds) < book.plan.rounds else None)
