import pickle
import random
from collections import Counter
from itertools import accumulate

import pytest

from eightoff.shared.api import UP, Move, Position, Rules, deal
from eightoff.shared.coaching import costly_moves
from eightoff.shared.coaching.costly_moves import Accuracy, accuracy_of, debrief_of
from eightoff.shared.coaching.faults import advice_against
from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.i18n.language import language
from eightoff.shared.solver import costs
from eightoff.shared.solver.solving import solve, solve_neatly, solve_shortest
from tests.shared.coaching.known_games import LOST, LOST_DEAL, WON, WON_DEAL
from tests.support import moves, rows, sample

say = language("en").say


def careless_game(start, rng):
    """Good play with slips in it, to a win or to a few moves past the one that loses."""
    played, position, plan = [], start, solve_neatly(start, budget=5000).moves
    while plan:
        move, *plan = plan
        if slips := rng.random() < 0.12:
            card = rng.choice(list(position.legal_moves())).card
            move = rng.choice(position.moves_of(card))
        played.append(move)
        position = position.play(move)
        if slips:
            plan = solve_neatly(position, budget=5000).moves
    return played


def is_true(costly):
    """Whether what is said against the played move can be seen in the position and the line."""
    position, (card, to), line = costly.position, costly.played, costly.line
    kind, other = costly.fault
    source = position.place_of(card)
    if source == UP:
        return kind == "down"
    along = list(accumulate(line, Position.play, initial=position))
    leaves = next(i for i, then in enumerate(along) if then.place_of(card) != source) - 1
    goes = line[leaves]
    fills_the_cells = to.is_cell and None not in position.play(costly.played).cells

    def shape(one):
        return sorted(one.columns), set(one.cells)

    checks = {
        "idle": lambda: shape(position.play(costly.played)) == shape(position),
        "up": lambda: to != UP and Move(card, UP) in sweep(position),
        "needless": lambda: source.is_column and goes == Move(card, UP),
        "waits": lambda: source.is_cell and goes == Move(card, UP),
        "run": lambda: goes.card == other and card in along[leaves].run_from(other)[1:],
        "place": lambda: to.is_cell and goes.to.is_column and position.allows(goes),
        "early": lambda: to.is_cell and goes.card == card and goes.to.is_column,
        "holds": lambda: any(
            then.cards_at(source)[-2:] == (card, other) or other in then.run_from(card)[1:2]
            for then in along[1 : leaves + 1]
        ),
        "last": lambda: fills_the_cells and not costly.better_moves[-1].to.is_cell,
        "wanted": lambda: fills_the_cells and any(m.card == other and m.to.is_cell for m in line),
        "crowds": lambda: to.is_cell and any(move.to.is_cell for move in line[:leaves]),
        "covers": lambda: (
            position.columns[to][-1] == other
            and any(then.place_of(other) not in (to, UP) for then in along)
        ),
        "column": lambda: not position.columns[to] and Move(other, to) in line,
    }
    return checks[kind]()


@pytest.mark.parametrize("cells", [8, 6])
def test_all_that_is_said_of_a_game_is_true(cells):
    faults = Counter()
    for number in range(1, sample(13, 200)):
        start = deal(number, Rules(cells))
        played = careless_game(start, random.Random(number))
        debrief = debrief_of(start, played)
        assert debrief.accuracy == accuracy_of(start, played)
        assert pickle.loads(pickle.dumps(debrief)) == debrief
        for costly in debrief.costly:
            position, case = costly.position, (number, costly.number)
            after = position.play(costly.played)
            assert position == start.play(*played[: costly.number - 1]), case
            assert position.play(*costly.line).won, case
            assert costly.better != costly.played, case
            if costly.cost is None:
                assert solve(after).verdict == "lost", case
            elif costly in debrief.worst:
                assert len(costly.line) == solve_shortest(position).par, case
                assert len(costly.line) + costly.cost == 1 + solve_shortest(after).par, case
            *ups, decisive = costly.better_moves
            only_ups = all(move.to == UP for move in costly.line)
            assert decisive.to != UP or decisive.card == costly.played.card or only_ups, case
            assert not ups or not position.allows(decisive), case
            assert costly.fault is None or is_true(costly), (case, costly.fault)
            for sentence in (costly.heading, costly.about_played, costly.about_better):
                assert "{" not in say(sentence) + language("da").say(sentence), case
            faults[costly.fault and costly.fault.kind] += 1
    assert len(faults) >= 7
    assert faults[None] < faults.total() / 10


def test_a_win_is_summed_up_by_its_choices_and_not_by_the_cards_that_go_up():
    game = rows("move-costs.jsonl")[0]
    debrief = debrief_of(deal(game["deal"]), moves(" ".join(game["moves"])))
    assert list(debrief.costs) == game["costs"]
    assert debrief.accuracy == Accuracy(best=24, choices=81 - 52)
    assert say(debrief.summary) == "82% good moves: 24 of 29 choices."
    assert [costly.number for costly in debrief.costly] == [1, 10, 20, 21, 52]


def test_the_move_that_lost_comes_first_and_then_the_costliest():
    game = rows("lost-games.jsonl")[0]
    debrief = debrief_of(deal(game["deal"]), moves(" ".join(game["moves"])))
    assert (debrief.worst[0].number, debrief.worst[0].cost) == (39, None)
    assert [costly.cost for costly in debrief.worst[1:]] == [4, 4]
    assert say(debrief.fatal.heading) == "Move 39 lost the game"
    assert set(debrief.costs[38:]) == {None}


def test_the_last_cell_is_not_blamed_where_the_better_move_fills_it_too():
    fatal = debrief_of(deal(LOST_DEAL), LOST).fatal
    assert fatal.better.to.is_cell
    assert fatal.fault == ("wanted", fatal.better.card)


def test_a_move_that_lost_always_says_why_and_never_that_it_was_merely_needless():
    for game in rows("lost-games.jsonl"):
        fatal = debrief_of(deal(game["deal"]), moves(" ".join(game["moves"]))).fatal
        assert fatal.fault.kind not in ("needless", "waits", "early"), game["deal"]
    assert say(fatal._replace(fault=None).about_played).endswith("every way gets stuck.")


def test_the_advice_follows_the_game_and_has_an_example_among_the_moves_shown():
    advised = set()
    for game in rows("move-costs.jsonl"):
        debrief = debrief_of(deal(game["deal"]), moves(" ".join(game["moves"])))
        assert debrief.advice in [advice_against(move.fault.kind) for move in debrief.worst]
        advised.add(say(debrief.advice))
    assert len(advised) >= 3


def test_a_long_game_is_searched_for_few_better_lines_and_still_explains_every_move(monkeypatch):
    searched, search = [], costly_moves.shorter_line

    def counting(position, played, shortest):
        searched.append((position, played))
        return search(position, played, shortest)

    monkeypatch.setattr(costly_moves, "shorter_line", counting)
    monkeypatch.setattr(costly_moves, "_MOST_SEARCHED", 9)
    debrief = debrief_of(deal(WON_DEAL), moves("QC-e QC-f QC-a") * 50 + WON)
    assert len(set(searched)) == len(searched) == 9
    assert [move.number for move in debrief.costly[:150]] == list(range(1, 151))
    assert all(move.position.play(*move.line).won for move in debrief.costly)
    assert [move.cost for move in debrief.worst] == [10, 2, 2]


ENDING = """Foundations: H-8 C-K D-K S-9
Freecells: - - - - - - - -
: 9H KS QS JS
: TS QH JH TH
: KH
:
:
:
:
:
"""


@pytest.mark.parametrize(
    ("played", "said"),
    [
        (
            "8H-a",
            "Played: the 8 of hearts to a cell. It was up already, and has to go up again.",
        ),
        ("KH-4", "Played: the king of hearts to column 4. That changed nothing."),
    ],
)
def test_it_says_what_was_wrong(played, said):
    (costly,) = debrief_of(parse_board(ENDING), moves(played)).costly
    assert say(costly.about_played) == said


def test_a_card_that_could_have_gone_up_is_told_to():
    (costly,) = debrief_of(parse_board(ENDING), moves("QH-3 TS-a")).costly
    assert (costly.number, costly.better) == (2, *moves("TS-up"))
    assert say(costly.about_played).endswith("It could have gone up instead.")


def test_a_variant_says_that_nothing_is_proved():
    start = deal(1, Rules(build="alternating"))
    debrief = debrief_of(start, solve(start).moves)
    assert (debrief.accuracy, debrief.costs[0]) == (None, None)
    assert say(debrief.summary) == "Under these rules, what a move cost cannot be proved."


@pytest.mark.parametrize("rules", [Rules(5, empty="any"), Rules(4, build="alternating")], ids=str)
def test_a_variant_still_has_the_move_that_lost(rules):
    fatal_moves = []
    for number in range(1, sample(9, 100)):
        position = start = deal(number, rules)
        played, rng = [], random.Random(number)
        while len(played) < 25 and (legal := list(position.legal_moves())):
            played.append(rng.choice(legal))
            position = position.play(played[-1])
        fatal_moves += filter(None, [debrief_of(start, played).fatal])
    assert len(fatal_moves) >= 2
    for fatal in fatal_moves:
        assert fatal.position.play(*fatal.line).won
        assert solve(fatal.position.play(fatal.played)).verdict == "lost"
        assert fatal.fault is None or is_true(fatal)


def test_a_game_without_a_choice_has_no_figure():
    debrief = debrief_of(deal(1), [])
    assert (debrief.accuracy, debrief.worst, debrief.advice) == (None, (), None)


def test_a_move_that_is_not_proved_is_not_counted(monkeypatch):
    game = rows("move-costs.jsonl")[0]
    start, played = deal(game["deal"]), moves(" ".join(game["moves"]))
    prices = [costs.Price(None)] * 2 + costs.prices_of(start, played)[2:]
    monkeypatch.setattr("eightoff.shared.coaching.costly_moves.prices_of", lambda *_: prices)
    assert say(debrief_of(start, played).summary) == (
        "85% good moves: 23 of 27 choices. The cost of 2 moves could not be proved."
    )
