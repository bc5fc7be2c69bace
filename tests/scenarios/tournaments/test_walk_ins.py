"""Nobody who comes to a room's door can change another's result, or take another's seat."""

import json

import pytest

from eightoff.shared.formats.racefiles import parse_race, unpack
from eightoff.shared.protocol.messages import (
    Correct,
    Direct,
    EndRace,
    Enter,
    PreviewEntry,
    Remove,
    SetHandicap,
    SetPlan,
    SetWatcher,
    Start,
    Uncorrect,
)
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.tournament.values import Correction, Plan
from tests.scenarios.steps import gather, last_refusal, outage, race, standings
from tests.scenarios.world import World


def points(session):
    return {row.name: row.points for row in session.tournament.standings}


def draw(drawn, names):
    heats = [[names[result.player] for result in heat] for heat in drawn.heats]
    return drawn.kind, heats, [names[player] for player in drawn.byes]


@pytest.fixture
def series(world):
    """After a round that Cy missed."""
    organiser, ann, bo = gather(world, "Ann", "Bo", rounds=2)
    organiser.ask(Enter(("Cy",)))
    race(world, organiser, ann, bo)
    assert points(ann) == {"Ann": (1,), "Bo": (2,), "Cy": (4,)}
    return organiser, ann, bo


@pytest.fixture
def knockout(world):
    """Before the final of A and B."""
    organiser, a, b, c, d = gather(world, *"ABCD", format="knockout", heat_size=2)
    race(world, organiser, a, b, c, d)
    return organiser, a, b


GOING = {
    "leaves": lambda guest: guest.leave(),
    "closes the window": lambda guest: guest.leave(keep_seat=True),
    "hangs up": lambda guest: guest.link.cut(),
}


@pytest.mark.parametrize("go", GOING.values(), ids=GOING)
def test_passers_by_change_no_points_and_leave_no_trace(world, series, go):
    organiser, ann, _ = series
    before = ann.tournament, ann.names, world.get(f"/{ann.code}/results.json")
    for number in range(5):
        guest = world.join(f"Guest {number}", ann.code)
        assert (points(ann)["Cy"], points(ann)[guest.seat.name]) == ((4,), (4,))
        go(guest)
    world.wait()
    assert (ann.tournament, ann.names, world.get(f"/{ann.code}/results.json")) == before
    assert not organiser.refusals


@pytest.mark.parametrize("go", GOING.values(), ids=GOING)
@pytest.mark.parametrize("when", ["check-in", "countdown"])
def test_a_guest_who_never_sees_the_cards_is_not_counted_in_the_round_either(world, go, when):
    organiser, ann, guest = gather(world, "Ann", "Guest")
    organiser.ask(Enter(("Cy",)))
    for stage, wait in (("check-in", 0), ("countdown", 4)):
        if stage == when:
            go(guest)
        if stage == "check-in":
            organiser.ask(Start())
        world.wait(wait)
    ann.win()
    organiser.ask(EndRace(1))
    assert points(ann) == {"Ann": (1,), "Cy": (3,)}
    assert [run.name for run in parse_race(unpack(ann.race_files[1])).players] == ["Ann"]


@pytest.mark.parametrize("go", GOING.values(), ids=GOING)
@pytest.mark.parametrize("restarted", [False, True])
def test_whoever_was_dealt_the_cards_stays_in_the_results(world, go, restarted):
    organiser, ann, second_tab = gather(world, "Ann", "Second tab")
    world.start(organiser)
    go(second_tab)
    world.wait()
    if restarted:
        world.crash()
        world.restart()
        organiser.connect()
        ann.connect()
        world.wait()
    ann.win()
    organiser.ask(EndRace(1))
    assert points(ann) == {"Ann": (1,), "Second tab": (2,)}
    assert [run.name for run in parse_race(unpack(ann.race_files[1])).players] == list(points(ann))


def test_a_round_does_not_wait_for_a_walk_in_who_left_without_a_move(world):
    organiser, ann, guest = gather(world, "Ann", "Guest")
    world.start(organiser)
    guest.leave()
    ann.win()
    assert ann.results == {"Ann": 1, "Guest": 2}


def test_moves_outlast_a_restart_though_the_one_who_kept_the_race_open_is_struck_off(world):
    organiser, ann, guest = gather(world, "Ann", "Guest", rounds=2)
    organiser.ask(SetHandicap(guest.player, Handicap(delay=300)))
    world.start(organiser)
    ann.give_up()
    world.wait()
    ann.play_on(world.now)
    world.wait()
    ann.win()
    guest.leave()
    world.wait()
    assert (ann.room.phase, ann.results) == ("results", {"Ann": 1})
    outage(world, [organiser, ann], 1)
    race = world.hub.rooms[ann.code].state.race
    assert (race.lacks_moves, race.racers[ann.player].game.position.home) == (set(), 52)


def test_a_walk_in_who_races_counts_from_that_round_on_and_stays(world, series):
    organiser, ann, bo = series
    late = world.join("Late", ann.code)
    race(world, organiser, late, ann, bo)
    late.leave()
    world.wait()
    assert (points(ann)["Cy"], points(ann)["Late"]) == ((4, 5), (4, 1))


def test_one_whom_the_organiser_adds_counts_in_every_round(series):
    series[0].ask(Enter(("Late",)))
    assert points(series[0])["Cy"] == (5,)


def test_a_walk_in_during_the_last_round_is_not_in_the_final_standings(world, series):
    organiser, ann, bo = series
    race(world, organiser, ann)
    late = world.join("Late", ann.code)
    bo.win()
    assert (standings(late), late.seat.watcher) == ([("Ann", 1), ("Bo", 2), ("Cy", 3)], True)


def test_a_walk_in_is_seeded_as_before_after_a_lost_connection_and_a_restart(world):
    everyone = _, ann, _, cy = gather(world, "Ann", "Bo", "Cy")
    ann.link.cut()
    ann.connect()
    world.wait()
    world.crash()
    world.restart()
    cy.connect()
    world.wait()
    assert [name for name, _ in standings(cy)] == ["Ann", "Bo", "Cy"]
    for session in everyone[:2]:
        session.connect()
    world.wait()
    world.start(everyone[0])
    assert [name for name, _ in standings(cy)] == ["Ann", "Cy"]


def test_a_guest_who_goes_moves_no_correction_from_under_the_organisers_finger(world, series):
    organiser, ann, bo = series
    guest = world.join("Guest", ann.code)
    organiser.ask(Correct(Correction("withdraw", bo.player)))
    organiser.ask(Correct(Correction("withdraw", ann.player)))
    index = [c.player for c in organiser.tournament.corrections].index(bo.player)
    guest.leave()
    organiser.ask(Uncorrect(index))
    assert [row.state for row in ann.tournament.standings] == ["withdrawn", "in", "in"]


def test_the_organiser_can_send_a_guest_away_between_rounds(world, series):
    organiser, ann, _ = series
    before, guest = ann.tournament, world.join("Guest", ann.code)
    organiser.ask(Remove(guest.player))
    assert (guest.ending.code, ann.tournament) == ("removed", before)


def test_a_latecomer_to_a_knockout_watches_until_the_organiser_has_seen_the_draw(world, knockout):
    organiser, a, _ = knockout
    before, late = a.tournament, world.join("Late", a.code)
    assert (late.seat.watcher, late.seat.asks_to_enter) == (True, True)
    organiser.ask(PreviewEntry(("Late",)))
    preview = organiser.entry_preview
    names = before.names | dict(preview.newcomers)
    assert (a.tournament, a.entry_preview) == (before, None)
    assert draw(preview.before, names) == ("final", [["A", "B"]], [])
    assert draw(preview.after, names) == ("round", [["B", "Late"]], ["A"])
    organiser.ask(Enter(("Late",)))
    assert (a.tournament.next, late.seat.watcher) == (preview.after, False)


def test_the_preview_is_true_of_one_who_has_yet_to_come(knockout):
    organiser = knockout[0]
    organiser.ask(PreviewEntry(("X", "Y")))
    organiser.ask(Enter(("X", "Y")))
    assert organiser.tournament.next == organiser.entry_preview.after


def test_a_latecomer_gets_no_bye_into_the_final(world):
    organiser, a, b, c, d, e = gather(world, *"ABCDE", format="knockout", heat_size=2)
    race(world, organiser, d, e)
    for gone in (c, d):
        organiser.ask(Correct(Correction("withdraw", gone.player)))
    organiser.ask(Enter(("Late",)))
    assert draw(b.tournament.next, a.tournament.names) == ("round", [["B", "Late"]], ["A"])


def test_no_draw_is_shown_while_the_round_before_it_is_undecided(world, knockout):
    organiser = knockout[0]
    world.start(organiser)
    organiser.ask(PreviewEntry(("Late",)))
    assert last_refusal(organiser) == "draw_not_known"


def test_with_no_organiser_a_latecomer_only_ever_watches(world, knockout):
    organiser, a, b = knockout
    world.hub.rooms[a.code].event.register.start_with = 4
    late = world.join("Late", a.code)
    organiser.ask(Enter(("Late",)))
    race(world, organiser, a, b)
    assert (last_refusal(organiser), late.game, len(standings(late))) == ("already_begun", None, 4)


@pytest.mark.parametrize(
    ("listed", "typed", "asked"),
    [
        ("Joe", "Jo", True),
        ("Åse", "Aase", True),
        ("Søren Kjærgaard", "soren kjaergård", True),
        ("Anne-Marie Renée", "Anne Marie Renee", True),
        ("Bo", "Bob", False),
        ("राम", "रमा", False),
    ],
)
def test_a_name_that_is_only_like_a_listed_one_is_asked_about(world, listed, typed, asked):
    (organiser,) = gather(world)
    organiser.ask(Enter((listed,)))
    comer = world.join(typed, organiser.code)
    if asked:
        # A 0.1.0 client shows this sentence as it is.
        assert str(comer.ending).startswith(f"Are you {listed}? Then spell it so.")
        comer = world.join(typed, organiser.code, is_not=(listed,))
    assert (comer.seat.name, world.join(listed, organiser.code).player) == (typed, 2)


def test_each_name_that_it_is_like_is_asked_about_in_turn(world):
    (organiser,) = gather(world, walk_ins=False)
    organiser.ask(Enter(("Åse", "Aase")))
    answers = [(), ("Åse",), ("Åse", "Aase")]
    endings = [world.join("Ase", organiser.code, is_not=no).ending for no in answers]
    assert [ending.texts["name"] for ending in endings] == ["Åse", "Aase", "Ase"]
    assert endings[-1].code == "not_an_entrant"


def test_a_renamed_entrant_who_comes_back_under_the_old_name_is_told_the_new(world):
    organiser, bo = gather(world, "Bo")
    organiser.ask(Correct(Correction("rename", bo.player, name="Bo Holm")))
    bo.leave()
    world.wait()
    assert world.join("Bo", organiser.code).ending.texts == {"name": "Bo Holm"}


def test_an_entrant_whose_laptop_died_is_sent_to_the_organiser_and_not_to_another_name(
    world, series
):
    series[2].link.cut()
    assert world.join("bo", series[0].code, any_name=True).ending.code == "name_checked_in"


def test_a_walk_in_whose_laptop_died_before_any_race_just_comes_again(world):
    organiser, bo = gather(world, "Bo")
    bo.link.cut()
    assert standings(world.join("Bo", organiser.code, any_name=True)) == [("Bo", None)]


@pytest.mark.parametrize("tournament", [False, True])
@pytest.mark.parametrize("hung_up", [False, True])
def test_onlookers_cost_no_player_a_seat(tournament, hung_up):
    world = World(players_per_room=3)
    host = world.join("Host", tournament=tournament)
    watchers = [world.join(f"W{number}", host.code, watcher=True) for number in range(3)]
    if hung_up:
        for watcher in watchers:
            watcher.link.cut()
    one_more = world.join("W3", host.code, watcher=True)
    players = [world.join(name, host.code) for name in ("Ann", "Bo", "Cy")]
    assert [player.status for player in players] == ["online", "online", "ended"]
    assert (one_more.status == "online", len(host.seats)) == (hung_up, 6)


def test_a_watcher_who_has_gone_keeps_no_name_from_a_player(world):
    (host,) = world.room("Host")
    world.join("Ann", host.code, watcher=True).link.cut()
    assert world.join("Ann", host.code).names == ["Host", "Ann"]


def test_a_watcher_cannot_come_into_a_full_race():
    world = World(players_per_room=1)
    watcher = world.join("W", world.join("Host").code, watcher=True)
    watcher.ask(SetWatcher(False))
    assert (last_refusal(watcher), watcher.seat.watcher) == ("room_full", True)


def test_more_time_is_refused_where_none_is_running_out(world, series):
    series[0].ask(Direct("extend"))
    assert last_refusal(series[0]) == "no_deadline"


def test_a_latecomer_is_in_no_export(world, knockout):
    world.join("Late", knockout[0].code)
    shown = json.loads(world.get(f"/{knockout[0].code}/results.json").body)
    assert [row["name"] for row in shown["standings"]] == [*"ABCD"]


@pytest.mark.parametrize("kind", ["series", "knockout"])
def test_an_entrant_whose_phone_was_locked_at_the_start_races_on_the_running_clock(world, kind):
    organiser = world.join("Olga", tournament=True)
    organiser.ask(SetPlan(Plan(format=kind, rounds=1)))
    organiser.ask(Enter(("Ann", "Bo", "Cy", "Di")))
    ann, bo, cy = (world.join(name, organiser.code) for name in ("Ann", "Bo", "Cy"))
    cy.link.cut()
    world.wait(60)
    world.start(organiser)
    world.wait(20)
    cy.connect()
    (di := world.join("Di", organiser.code)).link.cut()  # who came late, and may have looked on
    di.connect()
    world.wait()
    assert (cy.can_play, di.can_play) == (True, False)
    cy.win()
    world.crash()
    world.restart()
    for player in (organiser, ann, bo):
        world.wait()
        player.connect()
        world.wait()
        player.give_up()
    world.wait()
    best = organiser.tournament.played[0].heats[0][0]
    assert (best.player, best.standing.time_ms >= 20_000) == (cy.player, True)
