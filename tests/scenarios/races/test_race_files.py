import io
import zipfile

from eightoff.server.core.effects import PackRace
from eightoff.shared.formats import racefiles
from eightoff.shared.formats.racefiles import parse_race, unpack
from eightoff.shared.protocol.messages import EndRace, Fetch, Rematch, Start
from tests.scenarios.steps import gather, refusal
from tests.scenarios.world import solution


def file_of(player, race=1):
    return parse_race(unpack(player.race_files[race]))


def test_everyone_gets_a_file_that_replays_to_the_servers_results(world):
    ann, bo, cy = world.race("Ann", "Bo", "Cy")
    bot = world.join("Bot", ann.code, bot=True)
    bo.play("3D-e", "undo", "redo", "2C-f AC-up 2C-up")
    bo.give_up()
    ann.win()
    ann.ask(EndRace(1))
    recording = file_of(cy)
    assert (recording.deal, bot.race_files) == (1, {})
    assert {run.name: run.place for run in recording.players} == ann.results
    assert [run.standing(p) for p, run in enumerate(recording.players, 1)] == [
        racer.standing for racer in ann.race.racers
    ]
    assert [action for _, action in recording.players[1].actions][1:3] == ["undo", "redo"]


def test_a_rematch_that_starts_at_once_loses_no_file(world):
    ann, bo = world.race("Ann", "Bo")
    ann.win()
    ann.ask(Rematch(1))
    bo.win(wait=0)
    bo.ask(Rematch(1))
    assert (ann.race.number, file_of(ann).players[1].state) == (2, "finished")


def test_one_who_is_done_can_have_the_race_so_far(world):
    ann, _ = world.race("Ann", "Bo")
    ann.win()
    ann.ask(Fetch(1))
    assert [run.state for run in file_of(ann).players] == ["finished", "racing"]
    assert refusal(ann, Fetch(7)) == "no_such_race"


def test_one_who_was_away_gets_it_on_returning_even_after_a_restart(world):
    ann, bo = world.race("Ann", "Bo")
    bo.play("3D-e")
    bo.link.cut()
    ann.win()
    ann.ask(EndRace(1))
    world.crash()
    world.restart()
    bo.connect()
    world.wait()
    assert file_of(bo) == file_of(ann)


def test_a_tournament_keeps_the_file_of_every_round_across_a_restart(world):
    organiser = world.join("Org", tournament=True)
    players = [world.join(name, organiser.code) for name in ("Ann", "Bo")]
    for _ in range(2):
        world.start(organiser)
        for player in players:
            player.win()
    world.crash()
    world.restart()
    body = world.get(f"/{organiser.code}/races.zip").body
    archive = zipfile.ZipFile(io.BytesIO(body))
    assert {name: parse_race(archive.read(name).decode()) for name in archive.namelist()} == {
        f"race-0{race}.eightoff": file_of(organiser, race) for race in (1, 2)
    }


def test_a_long_race_is_not_written_out_anew_for_every_request(world):
    ann, bo = world.race("Ann", "Bo")
    bo.play("3D-e", *["undo", "redo"] * 2000)
    ann.win()
    ann.ask(Fetch(1))
    bo.play("2C-f")
    ann.ask(Fetch(1))
    assert file_of(ann).players[1].moves == 1
    world.wait(2)
    ann.ask(Fetch(1))
    assert file_of(ann).players[1].moves == 2


def test_no_racer_can_swell_a_race_past_what_its_file_can_hold(world, monkeypatch):
    monkeypatch.setattr(racefiles, "MAX_RACE_FILE_SIZE", 40_000)
    players = world.race("Ann", "李" * 40)
    world.wait(10**6 / 100)
    for player in players:
        for seq in range(1, 620):
            player.send_raw(
                type="act", race=1, seq=seq, action="3D-e" if seq % 2 else "undo", wait=0
            )
    world.wait()
    assert {player.refusals.pop().code for player in players} == {"too_many_moves"}
    for player in players:
        player.give_up()
    world.wait()
    assert (
        min(len(run.actions) for run in parse_race(unpack(players[0].race_files[1])).players) > 500
    )


def test_a_long_race_is_packed_elsewhere_and_its_file_survives_a_crash_meanwhile(world):
    organiser, ann, bo = gather(world, "Ann", "Bo")
    world.start(organiser)
    ann.play(*[str(solution(ann.game.position)[0]), "undo"] * 1100)
    organiser.request(EndRace(1))
    organiser.request(Start())
    world.wait(0.015)
    assert (isinstance(world.jobs[-1], PackRace), ann.race_files) == (True, {})
    world.crash()
    world.restart()
    bo.connect()
    world.wait()
    assert (len(parse_race(unpack(bo.race_files[1])).players[0].actions), bo.race.number) == (
        2200,
        2,
    )
