"""A phone and a projector at the same evening say the same."""

import pytest

from eightoff.shared.protocol import messages
from eightoff.shared.solver.solving import solve
from eightoff.shared.tournament.values import Correction, Plan
from tests.e2e.processes import wait_for

PROJECTOR = (1920, 1080)


class Hall:
    """Åse is on a phone, and the other entrants are friends."""

    def __init__(self, evening, *friends, **plan):
        self.organiser = evening.host(tournament=True)
        self.organiser.ask(messages.SetPlan(Plan("Club night", **plan)))
        self.organiser.ask(messages.Enter(("Åse", *friends)))
        self.organiser.seat_of("Åse")
        self.friends = [evening.friend(name) for name in friends]
        self.phone = evening.phone().pick("Åse")
        self.wall = evening.phone(evening.link().removesuffix("/play"), size=PROJECTOR, touch=False)

    def both_show(self, text):
        self.phone.shows(text)
        self.wall_shows(text)

    def wall_shows(self, text):
        wait_for(lambda: text in self.wall.page.text_content("body"), text)

    def on_the_wall(self, selector):
        return self.wall.page.locator(selector).all_text_contents()

    def start(self, *racers):
        self.organiser.start()
        for racer in racers:
            racer.sees(lambda racer=racer: racer.race_number == self.organiser.race_number)

    def end(self):
        self.organiser.sees(lambda: self.organiser.room.phase == "racing")
        self.organiser.ask(messages.EndRace(self.organiser.race_number))
        self.organiser.sees(lambda: self.organiser.room.phase == "results")


def win(friend):
    friend.win()
    friend.sees(lambda: friend.standings[friend.player].state == "finished")


@pytest.fixture
def hall(evening):
    return lambda *friends, **plan: Hall(evening, *friends, **plan)


def test_the_disqualified_and_the_absent_have_a_reason_and_no_place(hall):
    hall = hall("Bo", "Cy", "Di")
    bo, cy, di = hall.friends
    di.leave(keep_seat=True)
    hall.both_show("Not connected")
    hall.start(bo, cy)
    win(bo)
    cy.sees(lambda: cy.game)
    cy.play(solve(cy.game.start).moves[:30])
    hall.wall_shows("1 of 3 finished")
    hall.organiser.ask(messages.Correct(Correction("disqualify", bo.player)))
    hall.both_show("Disqualified")
    hall.phone.press("Menu", "Give up", "Give up")
    hall.both_show("Gave up")
    hall.both_show("Not connected")
    assert set(hall.on_the_wall("#stage .place")) == {""}
    assert [line.split()[0][:2] for line in hall.on_the_wall("#stage .name")] == [
        "Cy",
        "Ås",
        "Bo",
        "Di",
    ]


def test_between_turns_the_wall_has_the_last_heats_result(hall):
    hall = hall("Bo", "Cy", "Di", in_turns=True, heat_size=2)
    due = [one for one in hall.friends if one.player in hall.organiser.tournament.next.players]
    hall.start(*due)
    win(due[0])
    hall.end()
    hall.wall_shows("Result: Heat 1 of 2")
    assert hall.on_the_wall("#stage .name")[0] == due[0].seat.name


def test_a_bye_is_only_for_whoever_sits_out(hall):
    hall = hall("Bo", "Cy", "Di", "Ed", format="knockout", heat_size=2)
    *_, di, ed = hall.friends
    hall.phone.shows("You go on without racing this round")
    wait_for(lambda: hall.on_the_wall(".tag") == ["Bye"] * 3, "three byes")
    hall.start(di, ed)
    win(di)
    hall.end()
    hall.both_show("Next: Round 2")
    assert hall.on_the_wall(".tag") == []


def test_it_ends_on_the_final_table(hall):
    hall = hall("Bo", "Cy", format="series-final", rounds=1, finalists=2)
    bo, cy = hall.friends
    hall.start(bo)
    win(bo)
    hall.end()
    hall.phone.shows("You are in the race-off")
    hall.both_show("Next: Race-off for the final")
    for _ in ("race-off", "final"):
        hall.start(cy)
        win(cy)
        hall.end()
    hall.phone.shows("Cy won")
    hall.phone.shows("The tournament is over.")
    page = hall.phone.page
    assert page.locator("main h2").first.text_content() == "Final standings"
    assert page.locator(".headings span").all_text_contents() == ["Total", "Final"]
    assert "Keep this page open" not in page.text_content("main")
    hall.wall_shows("Cy")


def test_when_the_room_closes_in_a_round_no_clock_runs_on(hall):
    hall = hall("Bo")
    hall.start(*hall.friends)
    win(hall.friends[0])
    hall.wall_shows("1 of 2 finished")
    hall.organiser.ask(messages.Direct("close"))
    hall.phone.shows("The room has closed.")
    wait_for(lambda: hall.on_the_wall("#trouble") == ["The room has closed."], "the notice")
    wait_for(lambda: hall.on_the_wall("#timer-value") == [""], "the clock to go")
    assert hall.phone.page.locator("main h2").first.text_content() == "Standings"
    assert hall.on_the_wall("#stage [data-player] .place") == ["1", "2"]


def test_a_host_on_a_phone_sees_the_order_before_ending_a_race(evening):
    ann = evening.host()
    bo, cy = evening.guest(), evening.friend("Cy")
    _, moves = evening.race(ann, bo)
    cy.play(moves[:30])
    ann.leave()
    bo.shows("You are the host now.")
    bo.press("Menu", "End the race")
    bo.waits_for(".end-preview li")
    assert bo.page.locator(".end-preview bdi").first.text_content() == "Cy"
    assert bo.page.locator(".end-preview .place").first.text_content() == "1"
    bo.press("End the race")
    bo.shows("Cy won.")
