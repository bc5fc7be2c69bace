import pygame

from eightoff.client.bots.opponents import ghosts
from eightoff.client.ui.screens.review.review import Review
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.room.results import ResultsScreen
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.client.ui.screens.table.offline_race import OfflineRace
from eightoff.client.ui.screens.table.solo_table import SoloTable
from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.racefiles import format_race
from eightoff.shared.protocol.messages import Configure, EndRace, Remove, SetHandicap, Start
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.recording import recording_of
from eightoff.shared.system.folders import documents_folder
from eightoff.shared.system.race_reading import read_race
from tests.client.steps import race_as_guest, win
from tests.recordings import LOST_GAMES, OVERRULED, RACE, run, winning

LOST = LOST_GAMES[1]
OPENING = deal(LOST["deal"])
DUEL = recording_of(
    OPENING,
    LOST["deal"],
    [run("Bo", OPENING, winning(OPENING)), run("Cy", OPENING, LOST["moves"])],
)


def kept(ui):
    return [read_race(path) for path, _ in ui.profile.library.recent()]


def test_the_fatal_move_leads_to_its_position_and_on_to_a_table(ui):
    ui.go.review(DUEL)
    ui.wait(1)
    ui.choose("tab", "overview")
    ui.push("player 1")
    ui.wait(1)
    assert "after move 19, the 6 of spades to a cell" in ui.text
    ui.push("fatal", "from here 0")
    assert ui.table.position == DUEL.players[1].moments(OPENING)[18].position


def test_a_disqualified_winner_has_no_place_in_the_list_or_the_review_but_may_be_a_ghost(ui):
    ui.profile.keep_race(OVERRULED, "overruled")
    ui.go.statistics(to_race=True)
    ui.wait()
    assert ("Disqualified" in ui.text, "1st" in ui.text) == (True, False)
    ui.keys("escape")
    ui.go.review(OVERRULED)
    ui.wait(1)
    ui.choose("tab", "overview")
    lines = ui.text.splitlines()
    assert ("Disqualified" in lines, "2" in lines) == (True, False)
    assert [ghost.barred for ghost in ghosts(OVERRULED)] == [None, None]


def test_the_replay_plays_at_its_speed_steps_and_scrubs(ui):
    ui.go.review(DUEL)
    ui.wait()
    replay = ui.shell.screen.replay
    ui.choose("tab", "replay")
    ui.keys("space")
    ui.wait(5)
    assert (replay.time_ms, replay.step_of(0), replay.step_of(1)) == (20_000, 20, 20)
    ui.keys("left left")
    assert (replay.time_ms, replay.playing) == (18_000, False)
    track = ui.control("scrubber").plot
    ui.drag((track.x, track.y), (track.right + 50, track.y))
    assert "Finished" in ui.text
    ui.push("side 0", "player 1")
    ui.wait(1)
    assert (replay.players, "Dead end" in ui.text) == ([1, 0], True)


def test_a_dropped_race_file_opens_or_says_why_not(ui, tmp_path):
    (path := tmp_path / "bo.eightoff").write_text(format_race(RACE).replace("Bo", "Me"), "utf-8")
    ui.send(pygame.DROPFILE, file=str(path))
    assert "altered since it was saved" in ui.text
    ui.keys("escape")
    path.write_text(format_race(RACE), "utf-8")
    ui.send(pygame.DROPFILE, file=str(path))
    ui.push("save", "close", "save")  # on a computer with no file chooser
    for name in ("race-on-deal-1.eightoff", "race-on-deal-1-no-2.eightoff"):
        assert read_race(documents_folder() / name) == RACE


def test_a_race_is_saved_where_the_chooser_says_and_replaces_only_what_it_asked_about(ui, tmp_path):
    (folder := tmp_path / "løb").mkdir()
    (folder / "ours.eightoff").write_text("an older one")
    ui.go.review(RACE)
    ui.wait()
    for chosen, files in ((None, 1), (folder / "ours", 2), (folder / "ours.eightoff", 2)):
        assert (folder / "ours.eightoff").read_text() == "an older one"
        ui.chosen = chosen
        ui.push("save")
        if chosen:
            ui.push("close")
        assert len(list(folder.iterdir())) == files
    assert [read_race(path) for path in folder.iterdir()] == [RACE, RACE]


def test_a_ghost_race_can_be_paused_left_and_carried_on(ui, open_window):
    ui.go.review(DUEL)
    ui.wait()
    ui.push("ghosts")
    ui.keys("1 e")
    assert (ui.drawn, ui.played) == ([], "")
    ui.wait(13.5)
    ui.keys("t p")
    ui.wait(60)
    assert (ui.drawn, ui.table.solitaire.helped) == ([], False)
    ui.keys("p")
    assert "36% done\nBo\n32% done\nCy" in ui.text
    ui.app.close()
    ui = open_window()
    ui.push("carry on")
    ui.wait(3)
    assert (type(ui.table), "36% done\nBo\n32% done\nCy" in ui.text) == (
        OfflineRace,
        True,
    )
    win(ui)
    assert "You won!" in ui.text
    assert [(r.name, r.ghost, r.place) for r in kept(ui)[0].players] == [
        ("Ann", False, 1),
        ("Bo", True, 2),
        ("Cy", True, 3),
    ]


def test_a_game_with_hints_and_a_rescue_is_recorded_as_it_was_played(ui):
    ui.play(1)
    ui.keys("1 e 1 f 1 g 2 h w")
    ui.wait()
    win(ui)
    (recording,) = kept(ui)
    assert (recording.players[0].helped, recording.players[0].state) == (True, "finished")
    assert ui.control("ghost").text == "Race a replay"


def test_reviewing_a_game_in_progress_counts_as_help_and_comes_back_to_it(ui):
    ui.play(1)
    ui.keys("6 e p")
    ui.push("review", "yes")
    ui.wait(30, frame=1)
    ui.keys("escape")
    solitaire = ui.table.solitaire
    assert (type(ui.table), solitaire.helped, ui.played) == (SoloTable, True, "3D-e")
    assert solitaire.seconds < 1


def test_one_who_leaves_before_the_others_are_done_keeps_the_race(ui):
    race_as_guest(ui)
    win(ui)
    ui.push("leave", "yes")
    (recording,) = kept(ui)
    assert (recording.owner, [r.state for r in recording.players]) == (1, ["racing", "finished"])


def test_one_who_steps_aside_stays_in_the_room_and_is_fetched_for_the_next_race(ui):
    ann, bo = race_as_guest(ui)
    win(ui)
    ui.push("watch")
    bo.win()
    ui.wait()
    assert (type(ui.table), len(kept(ui))) == (ResultsScreen, 1)
    ui.push("review")
    ui.wait()
    ui.choose("tab", "replay")
    ui.push("from here 0")
    ui.keys("6 e p")
    ui.push("main")
    assert type(ui.table) is ResultsScreen
    ui.push("review")
    ui.wait()
    bo.ask(Start())
    ui.wait(4)
    assert (type(ui.table), ann.can_play) == (RaceTable, True)


def test_a_review_stays_open_when_the_room_goes(ui):
    ann, bo = race_as_guest(ui)
    win(ui)
    ui.push("review")
    ui.wait()
    bo.ask(Remove(ann.player))
    ui.wait()
    assert (type(ui.table), ui.go.visit, "removed you" in ui.text) == (Review, None, True)


def test_a_watcher_is_taken_to_the_boards_a_page_at_a_time(ui):
    players = ui.world.room(*"ABCDEFGH", deal=1)
    ui.push("join")
    ui.type(f"club.example/{players[0].code}")
    ui.push("more options")
    ui.control("role").change(True)
    ui.push("go")
    ui.wait()
    ui.world.start(players[0])
    ui.wait(1)
    assert (type(ui.table), ui.text.count("Can be won")) == (Watching, 6)
    ui.push("later")
    ui.wait(1)
    assert sorted(ui.go.visit.session.boards) == [7, 8]
    players[0].ask(Configure(open_boards=False))
    ui.wait()
    assert (type(ui.table), "Watchers see no cards" in ui.text) == (ResultsScreen, True)


def test_a_late_starter_counts_down_to_their_own_start(ui):
    bo = ui.world.join("Bo")
    ui.join(bo.code)
    bo.ask(SetHandicap(ui.go.visit.session.player, Handicap(6, 30)))
    bo.ask(Start())
    ui.wait(13)
    assert (ui.drawn, "20\n6 cells, starts 0:30 late" in ui.text) == ([], True)
    ui.wait(21, frame=1)
    assert (len(ui.drawn), len(ui.table.position.cells)) == (52, 6)


def test_one_who_leaves_in_mid_race_keeps_their_own_game(ui):
    race_as_guest(ui)
    ui.keys("6 e z y escape")
    ui.push("leave", "yes")
    ((run,),) = (recording.players for recording in kept(ui))
    assert ([action for _, action in run.actions], run.state) == (
        ["3D-e", "undo", "redo"],
        "gave_up",
    )


def test_a_race_that_was_over_before_one_came_is_not_kept_as_ones_own(ui):
    namesake, bo = ui.world.race("Ann", "Bo")
    namesake.win()
    namesake.leave()
    bo.win()
    ui.join(bo.code)
    assert (ui.go.visit.session.seat.name, kept(ui)) == ("Ann", [])


def test_a_watcher_who_misses_the_break_is_shown_the_new_races_players(ui):
    bo, cy = ui.world.race("Bo", "Cy")
    ui.join(bo.code)
    ui.push("watch")
    (ann := ui.go.visit.session).link.cut()
    cy.leave()
    bo.win()
    ui.world.wait(20)
    ui.world.start(bo)
    ann.connect()
    ui.world.wait()
    ui.wait()
    ui.push("watch")
    assert ui.table.shown == [bo.player]


def test_no_game_is_hidden_by_one_that_is_begun_on_top_of_it(ui):
    ui.play(1)
    ui.keys("6 e p")
    ui.push("review", "yes")
    ui.choose("tab", "replay")
    ui.push("from here 0")
    ui.keys("1 e")
    ui.push("back")
    assert type(ui.table) is Review
    ui.go.menu()
    ui.wait()
    ui.push("carry on")
    assert "Practice board" in ui.text
    ui.keys("down return")
    assert (ui.table.solitaire.number, ui.played) == (1, "3D-e")


def test_a_review_of_the_race_so_far_says_so_and_is_completed_when_the_race_ends(ui):
    _, bo = race_as_guest(ui)
    win(ui)
    ui.push("review")
    ui.wait()
    assert "The race so far" in ui.text
    ui.choose("tab", "overview")
    bo.win()
    ui.wait()
    assert ui.table.tab == "overview"
    assert [run.state for run in ui.table.analysis.recording.players] == ["finished"] * 2


def test_a_racing_hosts_menu_is_short_and_has_the_keys_one_step_in(ui):
    ui.world.join("Bo", ui.host().code)
    ui.push("start")
    ui.wait(4)
    ui.keys("escape")
    names = [
        control.id for control in ui.shell.controls if control.id not in ("dismiss", "options")
    ]
    assert names == ["resume", "restart", "rules", "settings", "hosting", "leave"]
    ui.push("rules", "keys")
    assert "Put the card in a free cell" in ui.text


def test_a_racing_host_can_close_the_boards_and_is_not_asked_about_a_race_that_has_ended(ui):
    ann = ui.host()
    bo = ui.world.join("Bo", ann.code)
    ui.push("start")
    ui.wait(4)
    ui.keys("escape")
    ui.push("hosting", "setup")
    ui.choose("open_boards", False)
    ui.push("close")
    ann.give_up()
    ui.wait()
    ui.push("end")
    bo.win()
    ui.wait()
    assert (bo.room.settings.open_boards, ui.shell.dialogs) == (False, [])


def test_a_quicker_win_is_hailed_as_a_new_best(ui):
    hailed = []
    for seconds_a_move in (1, 0.5, 1):
        ui.play(2)
        win(ui, seconds_a_move)
        hailed.append("A new best" in ui.text)
    assert hailed == [False, True, False]


def test_one_who_is_cut_off_until_the_next_race_gets_the_last_and_hears_how_it_ended(ui):
    ann, bo = race_as_guest(ui)
    ann.link.cut()
    bo.win()
    bo.ask(EndRace(1))
    ui.world.wait(20)
    ui.world.start(bo)
    ann.connect()
    ui.wait()
    assert ([r.race for r in kept(ui)], "Race 1: Bo won. You came 2nd." in ui.text) == ([1], True)


def test_the_menu_resumes_the_deal_of_the_day_and_gives_up_no_other_game_for_it(ui):
    ui.push("daily", "play")
    ui.keys("1 e")
    daily = ui.table.solitaire.number
    ui.play(1)
    ui.keys("6 e p")
    ui.push("main", "daily", "play")
    assert (ui.table.solitaire.number, ui.table.game.moves) == (daily, 1)
    assert (len(ui.profile.saved_games()), ui.profile.history.results()) == (2, [])
