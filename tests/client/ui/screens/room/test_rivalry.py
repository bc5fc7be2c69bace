"""What two friends see and hear of each other in the window."""

import pygame
import pytest
from msgspec.structs import replace

from eightoff.client.storage.profile import Profile
from eightoff.client.ui.parts.lanes import nearest
from eightoff.client.ui.parts.standings import RacerLine
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.client.ui.screens.table.offline_race import OfflineRace
from eightoff.client.ui.toolkit.widgets import Block, Label, Paragraph
from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.challenges import format_challenge, parse_challenge
from eightoff.shared.protocol.messages import Configure, EndRace, Rematch, Say, SetWatcher, Start
from eightoff.shared.race.standings import Standing
from tests.client.rivalry_tour import play_to
from tests.client.steps import race_as_guest, win
from tests.recordings import challenge_on


@pytest.mark.parametrize(
    ("own", "shown"), [(0, [0, 1, 2, 3]), (9, [0, 8, 9, 10]), (19, [0, 1, 18, 19])]
)
def test_of_many_lanes_the_leader_the_neighbours_and_ones_own_are_shown(own, shown):
    field = [RacerLine("", Standing(n), is_me=n == own) for n in range(20)]
    assert [entry.player for entry in nearest(field, 4)] == shown


@pytest.mark.parametrize("wanted", [True, False])
def test_banners_tell_what_matters_once_and_clear_of_the_cards(open_window, monkeypatch, wanted):
    ui, sounds, told = open_window(banners=wanted), [], []
    monkeypatch.setattr(ui.shell.sounds, "play", sounds.append)
    bo = ui.world.join("Bo")
    ui.join(bo.code)
    bo.ask(Configure(deal=617, grace=90))
    bo.ask(Start())
    ui.wait(4)
    ann = ui.go.visit.session

    def watch(seconds):
        for _ in range(seconds):
            ui.wait(1, frame=1)
            if (banner := ui.table.banners.shown) and banner.text not in told[-1:]:
                told.append(banner.text)
                (box,) = (w.box for w in ui.shell.widgets if isinstance(w, Paragraph))
                assert not any(box.overlap(card) for card in ui.layout.cards.values())
                assert not any(box.overlap(control.box) for control in ui.shell.controls)

    for player, moves, seconds in ((ann, 15, 2), (bo, 25, 2), (ann, 40, 30), (bo, 62, 6)):
        play_to(player, moves)
        watch(seconds)
    play_to(bo, None)
    watch(40)
    expected = [
        "Bo takes the lead",
        "You take the lead",
        "Bo is nearly done",
        "Bo has finished 1st",
        "A minute left. Cards up decide.",
    ]
    assert (told, sounds.count("news")) == ((expected, 5) if wanted else ([], 0))
    assert "IF IT ENDED NOW" in " ".join(ui.text.split())


def test_a_speaker_has_the_same_colour_in_the_chat_as_in_the_lobby(open_window):
    ui = open_window()
    host = ui.world.join("Cy")
    bo = ui.world.join("Bo", host.code)
    ui.join(host.code)
    bo.ask(Say("Hello"))
    ui.wait(1)
    dots = [w for w in ui.shell.widgets if isinstance(w, Block) and isinstance(w.tone, int)]
    names = [w for w in ui.shell.widgets if isinstance(w, Label) and w.text == "Bo"]
    beside = [
        min(dots, key=lambda dot: abs(dot.box.x - name.box.x) + abs(dot.box.y - name.box.y)).tone
        for name in names
    ]
    colour = next(seat.colour for seat in bo.seats if seat.name == "Bo")
    assert beside == [colour, colour]
    assert [dot.tone for dot in dots].count(colour) == 2


def test_a_phrase_is_one_key_and_is_read_in_the_readers_language(open_window):
    ui = open_window(language="da")
    _, bo = race_as_guest(ui)
    ui.keys("j")
    ui.wait()
    assert bo.chat[-1].text == "So close!"
    for _ in range(2):  # also when it is said again
        ui.wait(6, frame=1)
        assert ui.table.banners.shown is None
        bo.ask(Say("Good luck!"))
        ui.wait()
        assert "Held og lykke!" in ui.table.banners.shown.text


def test_r_asks_first_and_giving_up_is_taken_back(ui):
    ann, _ = race_as_guest(ui)
    ui.keys("6 e r return")
    assert ui.played == "3D-e"
    ui.push("give up", "yes")
    ui.wait(20)
    ui.push("play on")
    ui.wait()
    assert (type(ui.table), ui.played, ann.can_play) == (RaceTable, "3D-e", True)
    ui.keys("r")
    ui.push("yes")
    assert ui.played == ""


def test_the_closest_fight_is_offered_and_followed_into_the_next_race(ui):
    bo, *others = ui.world.room("Bo", "Cy", "Di", deal=617)
    ui.join(bo.code)
    ui.world.start(bo)
    for player, moves in zip((bo, *others), (50, 12, 14), strict=True):
        play_to(player, moves)
    ui.wait()
    win(ui)
    ui.push("watch")
    fight = {player.player for player in others}
    assert set(ui.table.shown) == fight
    bo.ask(EndRace(1))
    ui.wait()
    ui.go.visit.ask(SetWatcher())
    for player in (bo, *others):
        player.ask(Rematch(1))
    ui.wait(5)
    assert (type(ui.table), set(ui.table.shown)) == (Watching, fight)


def test_the_lobby_shows_the_head_to_head_when_that_friend_walks_in(ui):
    _, bo = race_as_guest(ui)
    win(ui)
    bo.give_up()
    ui.wait()
    assert "Ann won by 52 cards" in ui.text
    ui.go.menu()
    ui.wait()
    code = ui.host().code
    assert "You lead" not in ui.text
    ui.world.join("bo", code)
    ui.wait()
    assert "You lead 1–0" in ui.text


def test_a_challenge_goes_there_and_its_answer_back(open_window, monkeypatch, tmp_path):
    ann = open_window()
    ann.play(5)
    win(ann, 1)
    ann.push("share", "copy")
    message = pygame.scrap.get_text()
    ann.app.close()
    with monkeypatch.context() as patch:
        patch.setenv("EIGHTOFF_HOME", str(tmp_path / "bo"))
        bo = open_window(name="Bo")
        pygame.scrap.put_text(message.replace("\n", "\n> "))
        bo.keys("ctrl+v")
        assert "Ann" in bo.text
        assert (bo.drawn, "Deal 5" in bo.text) == ([], False)
        bo.push("start")
        bo.wait(4)
        win(bo, 0.25)
        bo.push("again", "copy")
        answer = pygame.scrap.get_text()
        assert bo.profile.rivals.against("Ann").wins == 1
        bo.app.close()
    ann = open_window()
    for again in (False, True):
        pygame.scrap.put_text(f"{answer}\n{message}")
        ann.keys("ctrl+v")
        assert ("0–1" in ann.text, "counted before" in ann.text) == (True, again)
        ann.keys("escape")
    ann.push("friends")
    ann.choose("tab", "challenges")
    ann.push("see 0")
    assert "counted before" in ann.text
    ann.push("close", "send 1", "copy")
    assert parse_challenge(pygame.scrap.get_text()) == parse_challenge(message)


@pytest.mark.parametrize(("language", "said"), [("en", "installed"), ("da", "installeret")])
def test_a_challenges_message_says_that_it_needs_the_game(open_window, language, said):
    ui = open_window(language=language)
    ui.play(5)
    win(ui, 1)
    ui.push("share", "copy")
    assert said in (message := pygame.scrap.get_text())
    assert parse_challenge(message).challenger.name == "Ann"


def test_a_try_that_is_left_goes_on_and_the_next_is_marked(ui, tmp_path, home):
    (path := tmp_path / "søren.eightoff").write_text(format_challenge(challenge_on(1, "Søren")))
    ui.go.open_file(path)
    ui.wait()
    ui.push("start")
    ui.wait(4)
    ui.keys("6 e")
    ui.go.menu()
    ui.go.open_file(path)
    ui.wait()
    ui.push("start")
    ui.wait(4)
    assert (type(ui.table), ui.played, ui.table.solitaire.try_number) == (OfflineRace, "3D-e", 1)
    ui.push("give up", "yes", "same")
    assert "your 2nd try" in ui.text
    ui.push("start")
    ui.wait(4)
    assert ui.table.position == deal(1)
    win(ui)
    ui.push("again", "copy")
    assert "(2nd try)" in pygame.scrap.get_text()
    assert parse_challenge(pygame.scrap.get_text()).try_number == 2
    rivalry = Profile(home).rivals.against("Søren")
    assert (rivalry.wins, rivalry.losses) == (0, 1)


def test_a_review_offers_a_challenge_only_of_ones_own_win(ui):
    a_friends = replace(challenge_on(1, "Annie").recording, owner=0)
    for recording, offered in (
        (a_friends, False),
        (ui.profile.library.keep(replace(challenge_on(2, "Annie").recording, owner=0)), True),
    ):
        ui.go.review(recording)
        ui.wait()
        assert bool(ui.control("share")) == offered


@pytest.mark.parametrize("role", ["challenger", "friend"])
def test_a_name_is_asked_for_once_before_it_goes_to_a_friend(open_window, role):
    ui = open_window(name="")
    if role == "challenger":
        ui.play(5)
        win(ui, 1)
        ui.push("review")
        ui.wait()
        ui.push("share")
    else:
        ui.go.challenged(challenge_on(1, "Søren"))
        ui.wait()
        ui.push("start")
    ui.type(" Åse")
    ui.keys("return")
    if role == "friend":
        ui.wait(4)
        win(ui)
        ui.push("again")
    ui.push("copy")
    assert parse_challenge(pygame.scrap.get_text()).recording.players[-1].name == "Åse"
    ui.push("close", "again" if role == "friend" else "share")
    assert ("Åse" in ui.text, ui.control("text")) == (True, None)


def test_the_last_one_racing_is_told_that_giving_up_ends_the_race(ui):
    bo = ui.world.join("Bo")
    ui.join(bo.code)
    bo.ask(Start())
    ui.wait(4)
    ui.push("give up")
    assert "You can take it back" in ui.text
    bo.give_up()
    ui.keys("escape")
    ui.wait()
    ui.push("give up")
    assert ("take it back" in ui.text, "this ends the race" in ui.text) == (False, True)


def test_ending_a_race_first_shows_the_order_that_would_count(ui):
    ann = ui.host()
    bo = ui.world.join("Bo", ann.code)
    ann.ask(Configure(deal=1))
    ui.world.start(ann)
    bo.play("3D-e", "2C-f")
    ui.wait()
    ui.keys("escape")
    ui.push("hosting", "end")
    ui.wait()
    foreseen = ui.text.partition("IF  IT  ENDED  NOW")[2]
    ui.push("yes")
    ui.wait()
    first, second = sorted(ann.racers, key=lambda racer: racer.place)
    assert (first.name, first.standing.home > second.standing.home) == ("Bo", True)
    assert (
        f"1\n{first.standing.home} cards up\nBo\n2\n{second.standing.home} cards up\nAnn"
        in foreseen
    )
