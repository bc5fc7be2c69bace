import json
from urllib.parse import unquote

import pytest

from eightoff.shared.protocol import messages
from eightoff.shared.race.handicaps import Handicap
from tests.scenarios.club import ClubWorld


@pytest.fixture
def world():
    return ClubWorld(wrong_codes=3)


def state(world, organiser):
    return json.loads(world.get(f"/{organiser.code}/state.json").body)


def test_the_big_screen_and_the_phones_agree_on_who_is_here(world):
    def presence():
        shown = state(world, olga)["presence"]
        assert shown == {
            str(s.player): s.presence
            for s in olga.seats
            if s.name in olga.tournament.names.values()
        }
        return list(shown.values())

    olga = world.set_up("Ann", "Bo", "Cy", "Di", approval=True)
    _, bo, cy = (world.join(name, olga.code) for name in ("Ann", "Bo", "Cy"))
    world.join("Onlooker", olga.code, watcher=True)
    assert presence() == ["at_the_door", "at_the_door", "at_the_door", "not_here"]
    olga.ask(messages.Enter(("Ann", "Bo", "Cy")))
    assert presence() == ["here", "here", "here", "not_here"]
    cy.link.cut()
    olga.ask(messages.FreeSeat(bo.player))
    assert presence() == ["here", "not_here", "away", "not_here"]


def test_the_pages_have_the_season_and_handicaps_but_not_the_clubs_link(world):
    olga = world.set_up("Ann", "Bo", season="Winter")
    ann = world.join("Ann", olga.code)
    olga.ask(messages.SetHandicap(ann.player, Handicap(delay=20)))
    assert state(world, olga)["handicaps"] == {str(ann.player): {"delay": 20}}
    secret = world.hub.clubs.own.links.seasons.rpartition("/")[2]
    assert len(secret) > 10
    for page in ("state.json", "print", "results.json"):
        text = world.get(f"/{olga.code}/{page}").body.decode()
        assert "Winter" in text
        assert secret not in text


def test_downloads_are_named_by_title_and_date(world):
    olga = world.set_up("Ann", "Bo", title='Påske: "1/2"')
    for page in ("standings.csv", "results.json", "races.zip"):
        header = world.get(f"/{olga.code}/{page}").headers["Content-Disposition"]
        ending = f" 1 2 {olga.tournament.date}.{page.partition('.')[2]}"
        assert header.isascii()
        assert (
            unquote(header)
            == f"attachment; filename=\"P_ske{ending}\"; filename*=UTF-8''Påske{ending}"
        )
    assert "Content-Disposition" not in world.get(f"/{olga.code}/print").headers


def test_pages_left_open_on_a_closed_room_lock_nobody_out(world):
    closed, other = world.set_up("Ann", "Bo"), world.set_up("Cy", "Di")
    code = closed.code
    closed.ask(messages.Direct("close"))
    assert {world.get(f"/{code}/state.json").status for _ in range(20)} == {404}
    assert world.get(f"/{other.code}/state.json").status == 200
