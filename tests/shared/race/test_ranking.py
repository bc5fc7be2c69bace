"""The lanes and the banners, on made-up fields."""

from typing import NamedTuple

from eightoff.shared.i18n.language import Phrase, language
from eightoff.shared.race.banners import Commentator, HeatState
from eightoff.shared.race.ranking import by_headway, closest_fight, ranking_of
from eightoff.shared.race.standings import Gap, Standing
from eightoff.shared.race.summing_up import in_words

ANN, BO, CY = 1, 2, 3


class Racer(NamedTuple):
    standing: Standing
    headway: int
    name: str
    heat: int = 0
    bot: bool = False


def racer(player, headway, home=0, time_ms=0, state="racing", **more):
    standing = Standing(player, home, 0, time_ms, state)
    return Racer(standing, headway, ("Ann", "Bo", "Cy", "Di")[player - 1], **more)


def finisher(player, time_ms, **more):
    return racer(player, 100, 52, time_ms, "finished", **more)


def test_lanes_go_by_headway_and_then_by_cards_but_only_a_finish_has_a_place():
    field = by_headway([racer(ANN, 45), racer(BO, 45, 2), racer(CY, 37, 9), finisher(4, 5000)])
    ranking = ranking_of(field)
    assert (ranking.order, ranking.places) == ((4, BO, ANN, CY), ((4, 1),))


def test_by_what_counts_everyone_has_a_place():
    field = by_headway([racer(ANN, 45), racer(BO, 37, 9, state="gave_up")])
    ranking = ranking_of(field, counted={one.standing.player: one.standing for one in field})
    assert (ranking.order, ranking.places) == ((BO, ANN), ((BO, 1), (ANN, 2)))
    assert (ranking.by_cards, ranking.remarks) == (True, ((BO, Phrase("Gave up")),))


def test_one_who_is_barred_comes_last_in_their_own_heat():
    field = by_headway([finisher(BO, 9000), racer(CY, 5, heat=1)])
    ranking = ranking_of(field, barred=[finisher(ANN, 5000)])
    assert (ranking.order, ranking.places) == ((BO, ANN, CY), ((BO, 1),))


def test_the_closest_fight_is_between_people_if_it_can_be():
    bots = [racer(ANN, 80, bot=True), racer(BO, 79, bot=True)]
    assert closest_fight([*bots, racer(CY, 50), racer(4, 40)]) == (CY, 4)


def heard(commentator, now, *field, last_minute=False):
    banners = commentator.follow(HeatState(by_headway(field), last_minute), now)
    return [(language("en").say(one.text), sorted(one.to)) for one in banners]


def test_each_racer_hears_once_of_the_first_rival_who_is_nearly_done():
    one = Commentator()
    assert heard(one, 0, racer(ANN, 0), racer(BO, 0), racer(CY, 0)) == []
    field = racer(ANN, 86), racer(BO, 80), racer(CY, 10)
    assert heard(one, 1, *field) == [("Ann is nearly done", [BO, CY])]
    field = racer(ANN, 86), racer(BO, 90), racer(CY, 10)
    assert heard(one, 2, *field) == [("Bo is nearly done", [ANN])]
    field = racer(ANN, 86), finisher(BO, 3000), racer(CY, 90)
    assert heard(one, 3, *field) == [("Bo has finished 1st", [ANN, CY])]
    assert heard(one, 4, *field) == []


def test_the_lead_is_news_when_it_clearly_changes_hands_in_a_quiet_moment():
    one = Commentator()
    assert heard(one, 0, racer(ANN, 30), racer(BO, 10)) == []
    assert heard(one, 1, racer(ANN, 30), racer(BO, 36)) == []
    assert heard(one, 2, racer(ANN, 30), racer(BO, 37)) == [
        ("You take the lead", [BO]),
        ("Bo takes the lead", [ANN]),
    ]
    assert heard(one, 26, racer(ANN, 60), racer(BO, 37)) == []
    assert len(heard(one, 27, racer(ANN, 60), racer(BO, 37))) == 2


def test_what_holds_at_the_first_look_is_no_news():
    one, field = Commentator(), (finisher(ANN, 3000), racer(BO, 10))
    assert [heard(one, now, *field, last_minute=True) for now in (0, 1)] == [[], []]


def test_a_margin_has_the_readers_plural_and_decimal_sign():
    gaps = Gap(0, 1), Gap(0, 3), Gap(2000, 0), Gap(7, 0), Gap(61_000, 0)
    assert [language("en").say(in_words(gap)) for gap in gaps] == [
        "1 card",
        "3 cards",
        "2.0 seconds",
        "0.007 seconds",
        "1:01",
    ]
    assert language("da").say(in_words(Gap(2500, 0))) == "2,5 sekunder"


def test_a_name_in_a_phrase_stays_text_and_a_wrong_blank_raises_nothing():
    phrase = Phrase("{name} won {x} {name:>9999}", {"name": "{place} Winner"})
    assert language("da").say(phrase) == "{place} Winner won {x} {name:>9999}"
