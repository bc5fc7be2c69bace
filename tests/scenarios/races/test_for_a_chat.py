"""The results as lines for a chat."""

from eightoff.shared.api import Rules
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.messages import EndRace, SetHandicap, SetMatch, Start
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.text import format_time
from tests.scenarios.steps import gather, outage, race


def lines(player, code="en"):
    told = player.summary or player.friendly
    return [language(code).say(line) for line in told.for_chat]


def time_of(player):
    return format_time(player.standings[player.player].time_ms, 1)


def test_a_race_has_them_once_it_is_over_and_until_the_next_begins(world):
    ann, bo, cy = world.race("Ann", "Bo", "Cy", deal=617, rules=Rules(7))
    world.wait(60)
    bo.win(wait=12)
    ann.win()
    assert lines(bo) == []
    cy.give_up()
    world.wait()
    assert lines(ann) == lines(bo) == lines(cy)
    assert lines(ann) == [
        "Eight Off · Deal 617 · 7 cells",
        f"1st: Bo · {time_of(bo)}",
        f"2nd: Ann · {time_of(ann)}",
        "3rd: Cy · 0 cards up · Gave up",
        "Bo won by 12.0 seconds",
    ]
    assert lines(ann, "da")[1] == f"nr. 1: Bo · {time_of(bo).replace('.', ',')}"
    before = lines(ann)
    outage(world, [ann, bo, cy], 10)
    assert lines(ann) == before
    ann.ask(Start())
    assert lines(ann) == []


def test_a_name_stays_as_it_was_typed_and_a_bot_and_a_handicap_are_told(world):
    ann, odd = world.room("Rematch", "{place} {fact1} <b>")
    world.join("Robo", ann.code, bot=True)
    ann.ask(SetHandicap(ann.player, Handicap(cells=7, delay=1)))
    world.start(ann)
    odd.win(wait=2)
    ann.win()
    ann.ask(EndRace(1))
    assert lines(ann)[1:3] == [
        f"1st: {{place}} {{fact1}} <b> · {time_of(odd)}",
        f"2nd: Rematch · {time_of(ann)} · 7 cells · starts 0:01 late",
    ]
    assert lines(ann)[3].endswith(" · Unfinished · bot")
    assert lines(ann, "da")[2].startswith("nr. 2: Rematch · ")


def test_a_deal_that_is_still_secret_is_not_named(world):
    ann, bo = world.room("Ann", "Bo", deal=617)
    ann.ask(SetHandicap(bo.player, Handicap(delay=300)))
    world.start(ann)
    ann.win()
    assert (bo.race.deal, lines(ann), lines(bo)) == (None, [], [])
    ann.ask(EndRace(1))
    assert (bo.race.deal, lines(bo)[0]) == (617, "Eight Off · Deal 617")


def test_a_match_adds_its_score_and_in_the_end_its_winner(world):
    ann, bo = world.room("Ann", "Bo")
    ann.ask(SetMatch(2))
    race(world, ann, bo, ann)
    assert lines(ann)[-1] == "First to 2 · Bo 1 · Ann 0"
    race(world, ann, ann, bo)
    race(world, ann, bo, ann)
    assert lines(ann)[-2:] == ["Bo won the match", "First to 2 · Bo 2 · Ann 1"]


def test_a_large_field_is_still_a_few_lines(world):
    ann, *_ = world.race(*(f"Player {letter}" for letter in "ABCDEFGHIJKL"))
    ann.win()
    ann.ask(EndRace(1))
    assert (len(lines(ann)), lines(ann)[-2]) == (11, "and 4 more")


def test_a_tournament_has_them_when_it_is_over(world):
    organiser, ann, bo = gather(world, "Ann", "Bo", title="Club night", rounds=2)
    race(world, organiser, bo, ann)
    assert lines(ann) == []
    race(world, organiser, bo, ann)
    first, second = (f"{row.total:g}" for row in ann.tournament.standings)
    assert lines(organiser) == lines(ann)
    assert lines(ann) == [
        "Eight Off · Club night · Final standings",
        f"1st: Bo · {first} pt",
        f"2nd: Ann · {second} pt",
    ]


def test_a_knockout_has_places_and_no_points(world):
    organiser, ann, bo = gather(world, "Ann", "Bo", format="knockout")
    race(world, organiser, ann, bo)
    assert lines(bo) == ["Eight Off · Tournament · Final standings", "1st: Ann", "2nd: Bo"]
