"""What the players, the big screen and the exports are told agrees, and is so."""

import json

import pytest

from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import messages
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import look_up
from tests.scenarios.steps import gather, outage, race, refusal, said
from tests.scenarios.world import solution


def page(world, organiser, name):
    return world.get(f"/{organiser.code}/{name}").body.decode()


def lanes(session):
    """Each name in order, with its place or its remark."""
    ranking, names = session.ranking, {seat.player: seat.name for seat in session.seats}
    marks = {player: said(remark) for player, remark in ranking.remarks} | dict(ranking.places)
    return [(names[player], marks.get(player)) for player in ranking.order]


def prospects(session):
    return said(*session.prospects.lines)


@pytest.mark.parametrize("has_finished", [False, True])
@pytest.mark.parametrize(
    ("kind", "word"), [("disqualify", "Disqualified"), ("withdraw", "Withdrawn")]
)
@pytest.mark.parametrize("plan", [{}, {"format": "knockout"}, {"in_turns": True}])
def test_one_who_is_taken_out_of_a_race_has_no_place_in_it(world, plan, kind, word, has_finished):
    organiser, ann, bo, cy = everyone = gather(world, "Ann", "Bo", "Cy", **plan)
    world.start(organiser)
    ann.play(*map(str, solution(ann.game.start)[: None if has_finished else 40]))
    organiser.ask(messages.Correct(Correction(kind, ann.player)))
    assert lanes(cy)[-1] == ("Ann", word)
    assert prospects(ann).startswith(word)
    bo.win()
    outage(world, everyone, 2)
    assert lanes(cy) == [("Bo", 1), ("Cy", None), ("Ann", word)]
    on_the_wall = json.loads(page(world, organiser, "state.json"))["race"]["ranking"]
    assert on_the_wall["places"] == [[bo.player, 1]]
    organiser.ask(messages.PreviewEnd(1))
    assert organiser.end_preview.ranking.places == ((bo.player, 1), (cy.player, 2))

    organiser.ask(messages.EndRace(1))
    assert [racer.place for racer in cy.racers if racer.name == "Ann"] == [None]
    (heat,) = organiser.tournament.played[0].heats
    assert [(r.place, said(r.remark)) for r in heat] == [(1, ""), (2, "Unfinished"), (None, word)]
    assert "Gave up" not in page(world, organiser, "print")
    exported = json.loads(page(world, organiser, "results.json"))["rounds"][0]["heats"][0]
    assert exported["players"][-1]["barred"] == word.lower()
    recording = parse_packed(cy.race_files[1])
    assert [one.barred for one in recording.players] == [word.lower(), None, None]
    assert (recording.places, recording.ranking) == ({1: 1, 2: 2}, [1, 2, 0])
    organiser.ask(messages.Uncorrect(0, confirmed=True))
    assert organiser.tournament.played[0].heats[0][0].player == ann.player or not has_finished
    organiser.ask(messages.Fetch(1))
    assert len(parse_packed(organiser.race_files[1]).places) == 3


def test_one_who_withdraws_in_the_break_keeps_the_round(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    race(world, organiser, ann, bo)
    organiser.ask(messages.Correct(Correction("withdraw", ann.player)))
    assert [result.place for result in organiser.tournament.played[0].heats[0]] == [1, 2]


def test_no_place_is_shown_that_would_not_count_and_the_preview_is_what_comes(world):
    organiser, *players = gather(world, "Ann", "Bo", "Cy", "Di")
    world.start(organiser)
    for player, moves in zip(players, (5, 12, 20, 31), strict=True):
        player.play(*map(str, solution(player.game.start)[:moves]))
    assert organiser.ranking.places == ()
    assert refusal(players[0], messages.PreviewEnd(1)) == "not_host"
    organiser.ask(messages.PreviewEnd(1))
    organiser.ask(messages.EndRace(1))
    assert organiser.end_preview.ranking.places == organiser.ranking.places
    assert [s.home for s in organiser.end_preview.standings] == [
        r.standing.home for r in organiser.racers
    ]
    assert refusal(organiser, messages.PreviewEnd(1)) == "no_such_race"


def test_while_a_heat_runs_the_door_marks_those_in_the_next(world):
    organiser, *players = gather(world, "Ann", "Bo", "Cy", "Di", in_turns=True, heat_size=2)
    first, waiting = (
        [p for p in players if (p.player in organiser.tournament.next.players) == on]
        for on in (True, False)
    )
    names = sorted(player.seat.name for player in waiting)
    for player in waiting:
        player.leave()
    race(world, organiser, first[0])
    assert first[0].prospects.can_pass_on
    first[0].leave()
    world.wait()
    check_in_list = look_up(world, organiser.code).check_in_list
    assert (list(check_in_list.names[: check_in_list.due]), len(check_in_list.names)) == (names, 3)


def test_a_heat_says_why_someone_is_not_in_it(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    organiser.ask(messages.Enter(("Bo", "Cy")))
    bo.link.cut()
    world.wait(20)
    world.start(organiser)
    assert [said(one.why) for one in ann.ranking.missing] == ["Not connected", "Not checked in"]


def test_a_knockout_tells_each_their_part_and_no_standing_while_they_are_in(world):
    organiser, *players = gather(
        world, "Ann", "Bo", "Cy", "Di", "Ed", format="knockout", heat_size=2
    )
    ann, _, _, di, ed = players
    assert prospects(ann) == "You are checked in · You go on without racing this round"
    assert prospects(di) == "You are checked in · You race in this round"
    world.start(organiser)
    late = world.join("Late", organiser.code)
    organiser.ask(messages.Enter(("Late",)))
    assert prospects(late) == "You race in the next round"
    organiser.ask(messages.EndRace(1))
    assert [prospects(one) for one in (ann, di, late)] == [
        "You race in the next round",
        "You are in the race-off",
        "You race in the next round",
    ]
    race(world, organiser, di, ed)
    assert prospects(ed) == "Knocked out · Your standing: 6th"


def test_a_bye_is_marked_only_while_it_is_being_sat_out(world):
    def sitting_out():
        stages = json.loads(page(world, organiser, "state.json"))["stages"]
        slots = (slot for stage in stages for heat in stage["heats"] for slot in heat["slots"])
        return [slot["player"] for slot in slots if slot.get("sits_out")]

    organiser, ann, bo, cy = gather(world, "Ann", "Bo", "Cy", format="knockout", heat_size=2)
    assert sitting_out() == [ann.player]
    race(world, organiser, bo, cy)
    assert sitting_out() == []


def test_a_race_off_for_the_final_is_told_and_goes_on_without_the_absent(world):
    organiser, ann, bo, cy = gather(
        world, "Ann", "Bo", "Cy", format="series-final", rounds=1, finalists=2
    )
    race(world, organiser, ann)
    organiser.ask(messages.EndRace(1))
    assert said(ann.summary.headline) == "Next: Race-off for the final"
    assert prospects(ann).startswith("You are in the final")
    assert prospects(cy).startswith("You are in the race-off")
    bo.leave()
    race(world, organiser, cy)
    assert organiser.tournament.next.players == [ann.player, cy.player]
    race(world, organiser, cy, ann)
    assert said(ann.summary.headline, ann.prospects.waiting) == "Cy won · The tournament is over."
    assert not ann.prospects.races_again


def test_a_room_that_closes_in_a_round_leaves_everyone_its_result(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    race(world, organiser, ann)
    organiser.ask(messages.Direct("close"))
    assert (bo.ending.code, [row.place for row in bo.tournament.standings]) == (
        "room_closed",
        [1, 2],
    )
    last = world.get(f"/{organiser.code}/state.json")
    assert (last.status, json.loads(last.body)["summary"]["places"]) == (404, [1, 2])
    world.wait(20)
    assert b"Ann" not in world.get(f"/{organiser.code}/state.json").body


def test_news_goes_to_the_racers_of_its_own_heat(world):
    organiser, *players = gather(world, "Ann", "Bo", "Cy", "Di", format="knockout", heat_size=2)
    race(world, organiser, players[0])
    assert [[said(news.text) for news in one.news] for one in (organiser, *players)] == [
        [],
        [],
        [],
        [],
        ["Ann has finished 1st"],
    ]


def test_nobody_is_moved_into_a_final_that_is_on(world):
    organiser, ann, bo, cy = gather(
        world, "Ann", "Bo", "Cy", format="series-final", rounds=1, finalists=2
    )
    race(world, organiser, ann, bo, cy)
    world.start(organiser)
    organiser.ask(messages.Correct(Correction("withdraw", ann.player)))
    assert cy.summary.finalists == (bo.player,)
    bo.win()
    assert said(cy.summary.headline) == "Bo won"


def test_a_heat_that_has_withdrawn_is_not_next(world):
    organiser, *_ = gather(world, *"ABCDEF", in_turns=True, heat_size=2)
    world.start(organiser)
    second, third = organiser.tournament.later
    for player in second.players:
        organiser.ask(messages.Correct(Correction("withdraw", player)))
    assert organiser.tournament.later == (third,)


@pytest.mark.parametrize("restart", [False, True])
def test_a_finish_that_does_not_count_cuts_nobodys_time(world, restart):
    organiser, ann, bo, cy = everyone = gather(world, "Ann", "Bo", "Cy")
    race(world, organiser, ann)
    assert cy.race.ends_at_ms < 310_000
    organiser.ask(messages.Correct(Correction("disqualify", ann.player)))
    assert cy.race.ends_at_ms == 1_200_000
    if restart:
        outage(world, everyone, 2)
    bo.win()
    assert cy.race.ends_at_ms < 310_000
