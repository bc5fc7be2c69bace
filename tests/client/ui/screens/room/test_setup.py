"""The form in which the next race is set."""

from eightoff.shared.protocol.messages import Configure, SetHandicap
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.protocol.race_settings import COMMON, RARE
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap


def test_every_choice_of_every_setting_reaches_the_room(ui):
    bo = ui.world.join("Bo", ui.host().code)
    ui.push("setup")
    for setting in (one for one in (*COMMON, *RARE) if one.choices):
        usual = setting.value_in(bo.room)
        for value in (*dict(setting.choices), usual):
            ui.choose(setting.name, value)
            ui.wait()
            assert setting.value_in(bo.room) == value


def test_the_summary_has_all_that_is_unusual_until_it_is_a_standard_race(ui):
    ann = ui.host()
    ann.ask(Configure(grade="easy", undo=False, time_limit=450, grace=45, open_boards=False))
    ann.ask(SetHandicap(ann.player, Handicap(delay=20)))
    ui.wait()
    facts = (
        "Easy",
        "no undo",
        "Time limit 7:30",
        "Ends 0:45 after the winner",
        "Watchers see no cards",
    )
    assert "  ·  ".join((*facts, "Handicaps")) in ui.text
    ui.push("setup", "deal")
    assert list(ui.control("time_limit").options.values())[1:4] == ["5 min", "7:30", "10 min"]
    ui.type("617")
    ui.wait(1.5)
    assert ann.room.deal_check == "winnable"
    ui.push("standard")
    ui.wait(1.5)
    assert (ann.room.settings, ann.room.deal_check) == (Settings(), "random")
    assert (ann.seat.handicap, ui.control("standard")) == (NO_HANDICAP, None)
