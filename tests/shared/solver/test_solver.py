import random
import subprocess
from collections import Counter
from datetime import date, timedelta
from heapq import heappop, heappush
from itertools import islice, product

import pytest

from eightoff.shared.engine.boards import format_board, parse_board
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.formats.movelists import parse_move_list, replay
from eightoff.shared.solver.choosing import UNWINNABLE, daily_deal, first_winnable
from eightoff.shared.solver.grades import grade_of
from eightoff.shared.solver.solving import search_every_move, solve, solve_neatly, solve_shortest
from eightoff.shared.solver.steps import canonical, tidy
from eightoff.shared.solver.surveying import Survey, survey
from tests.support import moves, require, rows, sample, sketch, wander

VERDICTS = rows("verdicts.jsonl")
VARIANTS = list(product(["kings", "any"], ["suit", "alternating"]))


@pytest.mark.parametrize("row", VERDICTS, ids=lambda row: "{cells}-{empty}-{build}".format(**row))
def test_deals_get_the_verdicts_of_freecell_solver(row):
    last = min(row["last"], 200) if row["build"] == "alternating" else row["last"]
    last = sample(last // 10, last)
    rules = Rules(row["cells"], row["empty"], row["build"])
    found = survey(range(row["first"], last + 1), rules, 250_000, with_grades=False)
    assert (found.lost, found.unknown) == ([n for n in row["lost"] if n <= last], [])
    if rules == STANDARD:
        assert tuple(row["lost"]) == UNWINNABLE
        assert {solve(deal(number)).verdict for number in UNWINNABLE} == {"lost"}


def test_positions_get_the_verdicts_of_freecell_solver():
    for row in rows("positions.jsonl"):
        position = parse_board(row["board"])
        for solution in (solve(position), solve_neatly(position)):
            assert solution.verdict == row["verdict"], row["board"]
            assert position.play(*solution.moves).won == (row["verdict"] == "winnable")


def test_one_king_may_have_to_give_its_column_to_another():
    assert solve(deal(12290)).verdict == "winnable"


def test_every_lost_deal_can_be_won_with_any_card_in_an_empty_column():
    lost = UNWINNABLE[:: sample(4, 1)]
    assert {solve(deal(n, Rules(empty="any"))).verdict for n in lost} == {"winnable"}


def brute_force(start, limit):
    """Tries every legal move and prunes nothing. None if there are too many positions."""
    seen, queue = {canonical(start)}, [(0, 0, start)]
    while queue and len(seen) < limit:
        position = heappop(queue)[2]
        if position.won:
            return "winnable"
        for move in position.legal_moves():
            if (key := canonical(after := position.play(move))) not in seen:
                seen.add(key)
                heappush(queue, (-after.home - 2 * after.cells.count(None), -len(seen), after))
    return None if queue else "lost"


def endgame(rng, rules, fewest_up, most_up):
    """A cramped one: nearly all of a few cells taken, and the low cards deep."""
    foundations = tuple(rng.randint(fewest_up, most_up) for _ in range(4))
    left = [card for card in PACK if card.rank > foundations[card.suit]]
    left.sort(key=lambda card: card.rank - foundations[card.suit] + rng.uniform(0, 12))
    held = [left.pop(rng.randrange(4, len(left))) for _ in range(rules.cells - rng.randint(0, 1))]
    width = 8 if rules.empty == "any" else rng.randint(6, 8)
    columns = [tuple(left[first::width]) for first in range(width)] + [()] * (8 - width)
    cells = (*held, *[None] * (rules.cells - len(held)))
    return Position(tuple(columns), cells, foundations, rules)


@pytest.mark.parametrize(("empty", "build"), VARIANTS)
def test_endgames_get_the_verdicts_of_brute_force(empty, build):
    rng, confirmed = random.Random(1), Counter()

    def endgames(fewest_up, most_up):
        while True:
            position = endgame(rng, Rules(rng.choice([4, 4, 5]), empty, build), fewest_up, most_up)
            yield position, solve(position, budget=150).verdict

    # Losses are rare, and it is they that no replay proves: so they are sought out.
    losses = (pair for pair in endgames(1, 6) if pair[1] == "lost")
    for position, verdict in [*islice(endgames(7, 9), 8), *islice(losses, sample(4, 12))]:
        if verdict != "unknown" and (expected := brute_force(position, 1200)):
            assert verdict == expected, format_board(position)
            confirmed[verdict] += 1
    assert min(confirmed["winnable"], confirmed["lost"]) >= 3, confirmed


def test_digging_agrees_with_the_search_over_plain_moves():
    rng, verdicts = random.Random(3), Counter()
    for _ in range(count := sample(25, 150)):
        position = endgame(rng, Rules(rng.randint(4, 5)), 0, 3)
        verdict, win = solve(position)
        assert position.play(*win).won == (verdict == "winnable")
        # That replay proves a win, so only a loss is worth a long search.
        if verdict == "lost":
            assert search_every_move(position, 10**6).verdict == "lost"
        else:
            assert search_every_move(position, 500).verdict != "lost"
        verdicts[verdict] += 1
    assert min(verdicts["winnable"], verdicts["lost"]) > count / 10


@pytest.mark.parametrize("cells", [6, 8])
@pytest.mark.parametrize("number", [700_233, 700_345, 700_460, 700_474])
def test_deals_with_wide_dead_ends_are_decided_with_alternating_colours(number, cells):
    assert solve(deal(number, Rules(cells, build="alternating"))).verdict == "winnable"


@pytest.mark.parametrize("search", [solve, solve_shortest])
@pytest.mark.parametrize("build", ["suit", "alternating"])
@pytest.mark.parametrize(
    "change",
    [
        {"columns": deal(1).columns[:7]},
        {"columns": (*deal(1).columns[:7], deal(1).columns[0])},
        {"columns": (*deal(1).columns[:7], (52, 1000, -1))},
        {"cells": (*deal(1).cells, None)},
        {"cells": (*deal(1).cells[:7], PACK[0])},
        {"foundations": (0, 0, 0, 1)},
        {"foundations": (0, 0, 0, 99)},
    ],
)
def test_what_is_no_position_is_refused(search, build, change):
    with pytest.raises(ValueError, match="each of the 52 cards once"):
        search(deal(1, Rules(build=build))._replace(**change))


def test_a_spent_budget_is_never_a_loss():
    assert solve(deal(1, Rules(build="alternating")), budget=5) == ("unknown", ())
    assert solve(deal(465, Rules(empty="any")), budget=5) == ("unknown", ())
    assert solve(deal(465), budget=5) == ("lost", ())


@pytest.mark.parametrize(("empty", "build"), VARIANTS)
def test_a_won_position_needs_no_moves(empty, build):
    won = sketch(up="KC KD KH KS", rules=Rules(8, empty, build))
    assert solve(won, short=True) == ("winnable", ())


@pytest.mark.parametrize(("empty", "build"), VARIANTS)
def test_a_neat_win_from_the_middle_of_a_game(empty, build):
    rng = random.Random(2)
    for number in range(1, 9):
        position = wander(deal(number, Rules(8, empty, build)), 6, rng)
        plain, neat = solve(position), solve_neatly(position)
        assert neat.verdict == plain.verdict
        assert len(neat.moves) <= len(plain.moves)


def test_par_is_shorter_than_freecell_solvers_shortest_preset():
    lengths = [len(solve(deal(number), short=True).moves) for number in range(1, 6)]
    assert all(ours < theirs for ours, theirs in zip(lengths, [85, 71, 73, 80, 93], strict=True))


def test_tidying_drops_shuffling_and_detours():
    position = sketch("QS KS", "KH", up="KC KD QH JS")
    aimless = moves("KH-a KH-3 KS-a KS-b KS-4 QS-up KS-up KH-up")
    assert len(tidy(position, aimless)) == 4


def test_a_grade_is_the_fewest_cells_that_win():
    lost = {row["cells"]: set(row["lost"]) for row in VERDICTS[:5]}
    for number in [*range(1, 200), 465]:
        needed = next((cells for cells in (5, 6, 7, 8) if number not in lost[cells]), None)
        assert grade_of(number) == {5: "easy", 6: "medium", 7: "hard", 8: "expert"}.get(needed)


def test_asking_for_a_grade():
    assert first_winnable(range(1, 100), STANDARD, "expert") == 70
    assert first_winnable([465, 644], STANDARD) is None


def test_the_daily_deal_is_winnable_and_never_changes():
    days = [date(2027, 1, 1) + timedelta(count) for count in range(30)]
    numbers = [daily_deal(day) for day in days]
    assert numbers[0] == 223734730
    assert len(set(numbers)) == 30
    assert {solve(deal(number)).verdict for number in numbers} == {"winnable"}


def test_the_confidence_interval_is_wilsons():
    assert Survey(8, [1, 2]).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert Survey(8, [], [1, 2]).interval == pytest.approx((0.4902, 1), abs=1e-4)


def test_freecell_solver_reads_our_boards_and_we_replay_its_wins():
    require("fc-solve")
    mid_games = [parse_board(r["board"]) for r in rows("positions.jsonl") if r["verdict"] != "lost"]
    for position in [*map(deal, range(1, 21)), *mid_games[:20]]:
        printed = subprocess.run(
            ["fc-solve", "-l", "as", "-g", "eight_off", "-m", "-snx"],
            input=format_board(position),
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        end, _, error = replay(position, parse_move_list(printed))
        assert (error, end.won) == (None, True), printed
