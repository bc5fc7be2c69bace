import pytest

from eightoff.server.core.seats import hash_token
from eightoff.server.events.tournament.tournament import TournamentEvent
from eightoff.shared.protocol.messages import (
    Announce,
    Configure,
    Correct,
    Direct,
    EndRace,
    Enter,
    FreeSeat,
    Rematch,
    Remove,
    SetPlan,
    Start,
    Uncorrect,
)
from eightoff.shared.tournament.values import Correction, Plan
from tests.scenarios.steps import gather, last_refusal, race, standings


def test_a_listed_name_claims_its_seat_and_walk_ins_can_be_shut_out(world):
    (organiser,) = gather(world, walk_ins=False)
    organiser.ask(Enter(("Åse Holm", "Bo", "Organiser")))
    ase = world.join(" åse  HOLM", organiser.code)
    assert world.join("Åse Holm", organiser.code).ending.code == "name_taken"
    assert world.join("Eve", organiser.code).ending.code == "not_an_entrant"
    assert [(s.name, s.expected) for s in ase.room.seats[1:]] == [("Åse Holm", False), ("Bo", True)]
    organiser.ask(Remove(3))
    assert standings(ase) == [("Åse Holm", None), ("Organiser", None)]


def test_a_series_on_a_timer_with_a_pause_and_a_restart_on_another_day(world):
    everyone = organiser, ann, bo = gather(world, "Ann", "Bo", rounds=2, break_seconds=60)
    race(world, organiser, ann)
    assert (organiser.game, ann.tournament.status, ann.tournament.played) == (None, "running", ())
    first_deal = ann.race.deal
    bo.win()
    assert bo.next_round_at == pytest.approx(world.now + 60, abs=1)
    organiser.ask(Direct("pause"))
    world.crash()
    world.wait(3 * 86400)
    world.restart()
    world.wait(86400)
    for session in everyone:
        session.connect()
    world.wait(100)
    assert (bo.tournament.status, organiser.is_host) == ("paused", True)
    organiser.ask(Direct("resume"))
    world.wait(64)
    assert bo.race.deal != first_deal
    bo.win()
    ann.win()
    for session in everyone:
        assert (session.tournament.status, standings(session)) == (
            "finished",
            [("Bo", 1), ("Ann", 2)],
        )


def test_heats_run_together_and_a_quick_one_does_not_cut_a_slow_one_short(world):
    everyone = organiser, a, b, c, d = gather(world, *"ABCD", format="knockout", heat_size=2)
    race(world, organiser, a, d)
    world.crash()
    world.restart()
    for session in everyone:
        session.connect()
    world.wait(600)
    c.win()
    assert b.game.start == a.game.start
    b.give_up()
    world.wait()
    assert [racer.place for racer in a.race.racers] == [1, 2, 2, 1]
    race(world, organiser, c, a)
    assert (b.game, standings(b)) == (None, [("C", 1), ("A", 2), ("B", 3), ("D", 3)])


def test_it_asks_before_a_correction_touches_a_played_round(world):
    organiser, a, b, c, d = gather(world, *"ABCD", format="knockout", heat_size=2)
    race(world, organiser, a, b, c, d)
    race(world, organiser, a, b)
    before, upset = a.tournament, Correction("place", d.player, race=1, place=1)
    organiser.ask(Correct(upset))
    assert (last_refusal(organiser), a.tournament) == ("touches_played_rounds", before)
    organiser.ask(Correct(upset, confirmed=True))
    assert [result.player for result in a.tournament.next.heats[0]] == [d.player, b.player]
    organiser.ask(Uncorrect(0))
    assert (a.tournament.standings, a.tournament.corrections[0].undone) == (before.standings, True)


def test_a_seat_moves_to_another_laptop_in_mid_race(world):
    organiser, ann, _ = gather(world, "Ann", "Bo")
    world.start(organiser)
    ann.act((next(ann.game.position.legal_moves()),))
    organiser.ask(FreeSeat(ann.player))
    again = world.join("Ann", organiser.code)
    assert (ann.ending.code, again.game, again.can_play) == ("seat_freed", ann.game, True)


def test_latecomers_drop_outs_renaming_and_too_few(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    race(world, organiser, ann)
    limit = ann.race.ends_at_ms
    organiser.ask(Direct("extend"))
    organiser.ask(Announce("Coffee\x1b at nine"))
    assert (bo.race.ends_at_ms - limit, bo.tournament.announcement) == (120_000, "Coffee at nine")
    organiser.ask(Correct(Correction("withdraw", bo.player)))
    organiser.ask(Start())
    assert (ann.tournament.status, last_refusal(organiser)) == ("too_few", "too_few_players")
    cy = world.join("Cy", organiser.code)
    organiser.ask(Correct(Correction("rename", cy.player, name="ann")))
    assert last_refusal(organiser) == "name_taken"
    organiser.ask(Correct(Correction("rename", cy.player, name="Cyril")))
    world.start(organiser)
    assert [racer.name for racer in ann.race.racers] == ["Ann", "Cyril"]
    organiser.ask(EndRace(2))
    organiser.ask(Correct(Correction("void", race=2)))
    assert ann.tournament.next.number == 2


@pytest.mark.parametrize(
    "order",
    [
        SetPlan(Plan()),
        Enter(("X",)),
        Correct(Correction("finish")),
        Uncorrect(0),
        FreeSeat(2),
        Announce("x"),
        Direct("close"),
        Start(),
    ],
)
def test_only_the_organiser_gives_orders_even_when_away(world, order):
    organiser, ann, _ = gather(world, "Ann", "Bo")
    organiser.link.cut()
    world.wait(2000)
    ann.ask(order)
    assert last_refusal(ann) == "not_host"


def test_the_organiser_cannot_choose_or_see_the_deal(world):
    organiser, _, _ = gather(world, "Ann", "Bo")
    organiser.ask(Configure(deal=1))
    assert last_refusal(organiser) == "bad_message"
    organiser.ask(Start())
    assert (organiser.race.deal, organiser.tournament.next.deal) == (None, None)


def test_an_extension_outlasts_the_next_finisher(world):
    organiser, a, b, c = gather(world, *"ABC")
    race(world, organiser, a)
    organiser.ask(Direct("extend"))
    extended = c.race.ends_at_ms
    b.win()
    assert c.race.ends_at_ms == extended


def test_an_absent_finalist_does_not_stall_the_timer(world):
    organiser, a, b, c, d = gather(world, *"ABCD", format="knockout", heat_size=2, break_seconds=10)
    race(world, organiser, a, b, c, d)
    b.link.cut()
    world.wait(60)
    assert a.tournament.status == "too_few"
    world.wait(65)
    a.win()
    assert (a.tournament.status, standings(a)[:2]) == ("finished", [("A", 1), ("B", 2)])


@pytest.mark.parametrize("mid_round", [False, True])
def test_on_another_day_nothing_starts_or_runs_out_by_itself(world, mid_round):
    organiser, a, b, c = gather(world, *"ABC", break_seconds=60)
    race(world, organiser, *([] if mid_round else [a, b, c]))
    world.crash()
    world.wait(86400)
    world.restart()
    a.connect()
    b.connect()
    world.wait(5000)
    assert (a.race.number, a.tournament.status) == (1, "running" if mid_round else "paused")


def test_after_a_short_outage_the_timer_waits_for_those_on_their_way_back(world):
    everyone = organiser, a, b, c = gather(world, *"ABC", break_seconds=2)
    race(world, organiser, a, b, c)
    world.crash()
    world.restart()
    for session in everyone:
        session.connect()
        world.wait(20)
    assert (c.race.number, c.can_play) == (2, True)


def test_bots_take_the_seats_that_are_listed_for_them(world):
    (organiser,) = gather(world, walk_ins=False)
    organiser.ask(Enter(("Bot", "Bot 2", "Botha")))
    bots = [world.join("Bot", organiser.code, bot=True, any_name=True) for _ in range(3)]
    assert [bot.player for bot in bots] == [2, 3, None]


def test_final_standings_take_no_more_entrants_and_corrections_name_their_round(world):
    organiser, a, b = gather(world, "A", "B", rounds=1)
    race(world, organiser, a, b)
    organiser.ask(Correct(Correction("void", race=1)))
    race(world, organiser, a, b)
    organiser.ask(Correct(Correction("place", b.player, race=2, place=1)))
    assert [correction.round for correction in a.tournament.corrections] == [1, 1]
    organiser.ask(Enter(("Late",)))
    assert last_refusal(organiser) == world.join("Late", a.code).ending.code == "tournament_over"


def test_a_heat_that_all_gave_up_does_not_hold_back_the_grace(world):
    organiser, a, b, c, d = gather(world, *"ABCD", format="knockout", heat_size=2)
    world.start(organiser)
    b.give_up()
    c.give_up()
    a.win()
    assert d.race.ends_at_ms == d.standings[a.player].time_ms + 300_000


def test_players_cannot_start_a_round_by_asking_for_a_rematch(world):
    organiser, a, b = gather(world, "A", "B")
    race(world, organiser, a, b)
    a.ask(Rematch(1))
    assert last_refusal(a) == "bad_message"


def test_no_deal_is_played_twice(world):
    organiser, a, b = gather(world, "A", "B")
    for _ in range(2):
        world.rng.seed(1)
        race(world, organiser, a, b)
    assert len({one.deal for one in a.tournament.played}) == 2


def test_someone_disqualified_in_the_countdown_does_not_race(world):
    organiser, a, b = gather(world, "A", "B")
    organiser.ask(Start())
    organiser.ask(Correct(Correction("disqualify", b.player)))
    b.link.cut()
    b.connect()
    world.wait(3)
    assert (a.can_play, b.can_play) == (True, False)


def test_neither_the_organisers_name_nor_a_made_up_key_gives_the_controls(world):
    (organiser,) = gather(world)
    assert world.join("Organiser", organiser.code).ending.code == "name_taken"
    assert world.join("Eve", organiser.code, key="GUESS").ending.code == "wrong_key"
    assert organiser.is_host


def test_the_name_of_an_organiser_who_left_gives_the_seat_but_not_the_controls(world):
    organiser, _ = gather(world, "Ann")
    organiser.ask(Enter(("Organiser",)))
    organiser.leave()
    world.wait()
    namesake = world.join("Organiser", organiser.code)
    assert (namesake.player, namesake.is_host) == (1, False)


def test_the_key_passes_a_closed_door_and_moves_no_seat_but_the_organisers(world):
    room = world.hub.open_room(TournamentEvent, world.hub.clubs.own, world.now)
    room.state.key_hash = hash_token("KEY")
    ann = world.join("Ann", room.code)
    olga = world.join("Olga", room.code, key="key")
    olga.ask(SetPlan(Plan(walk_ins=False)))
    assert world.join("Ann", room.code, key="key").ending.code == "name_taken"
    moved = world.join("Olga", room.code, key="key")
    assert (moved.player, moved.is_host, olga.ending.code) == (olga.player, True, "replaced")
    assert world.join("Deputy", room.code, key="key").is_host
    assert ann.status == "online"


@pytest.mark.parametrize(("name", "options"), [("B.*", {}), ("Bo", {"any_name": True})])
def test_a_listed_seat_goes_to_no_other_name(world, name, options):
    (organiser,) = gather(world, walk_ins=False)
    organiser.ask(Enter(("Bo 2",)))
    assert world.join(name, organiser.code, **options).ending.code == "not_an_entrant"


def test_the_old_laptop_does_not_take_back_a_freed_seat(world):
    organiser, ann = gather(world, "Ann")
    organiser.ask(Enter(("Ann",)))
    ann.link.cut()
    organiser.ask(FreeSeat(ann.player))
    ann.connect()
    world.wait()
    assert ann.ending.code == "seat_gone"


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (FreeSeat(1), "bad_message"),
        (Remove(2), "already_begun"),
        (SetPlan(Plan(advancing=1)), "already_begun"),
        (Correct(Correction("add", 2)), "bad_message"),
        (Correct(Correction("withdraw", 1)), "no_such_player"),  # the organiser is no entrant
        (Correct(Correction("place", 4, race=1, place=1)), "no_such_result"),
        (Uncorrect(1), "no_such_result"),
    ],
)
def test_orders_that_make_no_sense_after_a_round_change_nothing(world, order, code):
    organiser, a, b = gather(world, "A", "B")
    race(world, organiser, a, b)
    world.join("Late", a.code)
    before = a.tournament
    organiser.ask(order)
    assert (last_refusal(organiser), a.tournament) == (code, before)


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (SetPlan(Plan(rounds=1)), "already_begun"),
        (Correct(Correction("finish")), "race_running"),
        (Uncorrect(0), "race_running"),
    ],
)
def test_orders_that_would_undercut_a_running_round_change_nothing(world, order, code):
    organiser, a, b = gather(world, "A", "B")
    race(world, organiser, a, b)
    organiser.ask(Correct(Correction("place", b.player, race=1, place=1)))
    world.start(organiser)
    before = a.tournament
    organiser.ask(order)
    assert (last_refusal(organiser), a.tournament) == (code, before)


def test_a_renaming_cannot_be_undone_once_another_has_the_old_name(world):
    organiser, ann = gather(world, "Ann")
    organiser.ask(Correct(Correction("rename", ann.player, name="Anne")))
    world.join("Ann", ann.code)
    organiser.ask(Uncorrect(0))
    assert (last_refusal(organiser), ann.names) == ("name_taken", ["Organiser", "Anne", "Ann"])


def test_one_who_is_stopped_in_mid_move_is_shown_no_board_that_never_was(world):
    organiser, ann, _ = gather(world, "Ann", "Bo")
    world.start(organiser)
    organiser.ask(Announce("so that the next news has to wait for the room's beat"))
    organiser.request(Announce(""))
    organiser.request(Correct(Correction("withdraw", ann.player)))
    ann.win(wait=0.03)
    assert (ann.standings[ann.player].state, ann.can_play) == ("racing", False)
    assert ann.game == ann.on_server
