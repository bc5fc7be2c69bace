"""The big screen, at a projector's size and a phone's."""

import json
import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from eightoff.shared.race.handicaps import Handicap
from tests import tournament_samples as samples
from tests.qr_codes import scanned
from tests.server.web.screen import CLOSED, PHONE, PROJECTOR, URL, Screen
from tests.tournament_samples import after, begin, correct, name, play, shown

either_size = pytest.mark.parametrize("size", [PROJECTOR, PHONE], ids=["projector", "phone"])


@pytest.fixture
def open_screen(browser):
    opened = []

    def open_screen(*args, **options):
        opened.append(Screen(browser, *args, **options))
        return opened[-1]

    yield open_screen
    for screen in opened:
        screen.page.context.close()
        assert screen.problems == []


def test_the_way_in_is_scanned_or_copied(open_screen, tmp_path):
    screen = open_screen(samples.screen(samples.series(5)))
    screen.show(samples.every_view(5)["countdown"])
    screen.page.evaluate("document.querySelector('#qr').decode()")
    screen.page.screenshot(path=tmp_path / "screen.png")
    assert (scanned(tmp_path / "screen.png"), screen.text("#invite")) == (
        f"{URL}/play",
        samples.LINK,
    )
    screen.page.context.grant_permissions(["clipboard-read"])
    screen.page.click("text=Copy link")
    assert screen.page.evaluate("navigator.clipboard.readText()") == samples.LINK


def test_names_stay_text(open_screen):
    markup = "<script>alert(1)</script><img src=x>"
    screen = open_screen(samples.screen(samples.series(5)))
    for label, state in samples.every_view(5).items():
        tournament = samples.with_row(state.tournament, 1, name=markup)
        plan = replace(tournament.plan, title=markup)
        screen.show(replace(state, tournament=replace(tournament, plan=plan, announcement=markup)))
        assert screen.text("h1") == screen.text("#announcement") == markup
        assert label == "countdown" or markup in screen.texts("main .name")
        assert screen.page.locator("body :is(script, img:not(#qr))").count() == 0


@pytest.mark.parametrize(("size", "count"), [(PROJECTOR, 5), (PROJECTOR, 60), (PHONE, 60)])
def test_every_view_shows_everyone_and_fits(open_screen, size, count):
    views = samples.every_view(count)
    screen = open_screen(views["bracket"], size)
    for label, state in views.items():
        screen.show(replace(state, tournament=replace(state.tournament, announcement="Tea! " * 20)))
        seen, views_seen = set(), set()
        for _ in screen.pages():
            views_seen.add(screen.view)
            seen.update(screen.texts("main .name"))
            assert screen.overflowing() == [], label
        assert label.partition("-")[0] in views_seen
        if label != "countdown":
            assert seen >= {row.name for row in state.tournament.standings}, label


@pytest.mark.parametrize("size", [(1280, 720), PHONE])
@pytest.mark.parametrize("locale", ["en-GB", "da"])
def test_the_cards_up_stand_clear_of_the_bar(open_screen, size, locale):
    screen = open_screen(samples.every_view(14)["live"], size, locale=locale)
    assert any(text.startswith("48 ") for text in screen.texts(".figure"))
    assert screen.overflowing() == []


def test_the_largest_series_is_paged_with_the_places_it_is_given(open_screen):
    tournament = samples.with_row(samples.series(200, 30, "finished"), 2, place=2, name="W" * 40)
    tournament = samples.with_row(tournament, -1, place=None, state="disqualified")
    screen = open_screen(samples.screen(tournament))
    rows, listed = screen.page.locator("[data-player]"), []
    for _ in screen.pages():
        listed += rows.evaluate_all("all => all.map(r => [r.dataset.player, r.dataset.place])")
        assert screen.overflowing() == []
    assert listed == [[str(row.player), str(row.place or "")] for row in tournament.standings]


# Each line's two ends, as the texts of the boxes that they touch; and the boxes that overlap.
BRACKET = """(charts) => charts.map((chart) => {
  const boxes = [...chart.querySelectorAll(".heat")], edges = (box) => box.getBoundingClientRect();
  const at = (path, length, side) => {
    const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
    const touches = (r) => Math.abs(r[side] - x) < 2 && r.top < y && y < r.bottom;
    const box = boxes.find((box) => touches(edges(box)));
    const lines = [...(box?.querySelectorAll(".line") ?? [])];
    const texts = (all) => all.map((line) => line.querySelector(".who > *").textContent);
    const level = lines.filter((line) => edges(line).top <= y && y < edges(line).bottom);
    return box && { all: texts(lines), level: texts(level)[0] };
  };
  const overlap = (a, b) => a.left === b.left && a.top < b.bottom && b.top < a.bottom;
  return {
    links: [...chart.querySelectorAll("path")].map((path) =>
      [path.classList[0], at(path, 0, "right"), at(path, path.getTotalLength(), "left")]),
    overlaps: boxes.some((a) => boxes.some((b) => a !== b && overlap(edges(a), edges(b)))),
  };
})"""


def links(screen):
    charts = screen.page.locator(".chart").evaluate_all(BRACKET)
    assert not any(chart["overlaps"] for chart in charts)
    return [link for chart in charts for link in chart["links"]]


def heats(screen, selector=".chart .heat"):
    texts = "all => all.map(h => [...h.querySelectorAll('.who > *')].map(t => t.textContent))"
    return screen.page.locator(selector).evaluate_all(texts)


def pairs(count, **plan):
    return begin(count, format="knockout", heat_size=2, **plan)


@either_size
def test_the_first_draw_is_shown_before_the_start(open_screen, size):
    waiting = samples.screen(shown(pairs(6)))
    screen = open_screen(waiting, size)
    assert screen.view == "check_in"
    screen.show(replace(waiting, presence=dict.fromkeys(range(1, 7), "here")))
    assert screen.view == "bracket"
    assert screen.texts(".chart .title") == ["Round 1", "Round 2", "Final"]
    assert heats(screen) == [
        [name(3), name(6)],
        [name(4), name(5)],
        [name(1), "Winner of heat 2"],
        [name(2), "Winner of heat 1"],
        ["Winner of heat 1", "Winner of heat 2"],
    ]
    assert screen.texts(".tag") == ["Bye", "Bye"]
    assert [(start["all"][0], end["all"][0]) for _, start, end in links(screen)[:2]] == [
        (name(3), name(2)),
        (name(4), name(1)),
    ]


@pytest.mark.parametrize(
    ("size", "count", "heat_size", "races"),
    [(PROJECTOR, 23, 2, 2), (PROJECTOR, 255, 2, 1), ((1024, 768), 33, 4, 1), (PHONE, 70, 4, 1)],
)
def test_a_line_joins_each_who_goes_on_to_their_next_heat(
    open_screen, size, count, heat_size, races
):
    tournament = samples.knockout(count, races, heat_size=heat_size)
    screen, seen = open_screen(samples.screen(tournament), size), []
    for _ in screen.pages():
        assert screen.overflowing() == []
        assert screen.texts(".chart .title")[-1] == "Final"
        seen += heats(screen, ".heat.next")
        drawn = links(screen)
        assert all(start and end for _, start, end in drawn)
        taken = [start["level"] in end["all"] for kind, start, end in drawn if kind == "taken"]
        assert taken
        assert all(taken)
    coming = {tuple(name(result.player) for result in heat) for heat in tournament.next.heats}
    assert set(map(tuple, seen)) == coming


@either_size
def test_the_winners_way_is_marked_from_the_first_round(open_screen, size):
    screen = open_screen(samples.screen(samples.knockout(16, 99, heat_size=2)), size)
    gold = [s["level"] for _ in screen.pages() for kind, s, _ in links(screen) if kind == "gold"]
    assert gold == [name(1)] * 3
    screen.show(samples.screen(samples.knockout(128, 99, heat_size=2)))
    way = next(screen.texts(".way .subhead") for _ in screen.pages() if screen.texts(".way"))
    assert {"The winner's way", "Round 1 · Heat 1", "Final"} <= set(way)


def test_a_race_off_is_told_in_its_heat(open_screen):
    tied = play(pairs(4), {1: 10, 4: 10, 2: 20}.get)
    screen = open_screen(samples.screen(shown(tied)))
    assert heats(screen) == [
        [name(1), "Race-off", name(4), "Race-off"],
        [name(2), name(3), "No-show"],
        ["From the race-off", name(2)],
    ]
    screen.show(samples.screen(shown(play(tied, {4: 10, 1: 20}.get))))
    assert heats(screen)[0] == [name(4), "Won the race-off", name(1), "Race-off"]
    assert screen.texts(".entry:has(.tick) .name") == [name(4), name(2)]


def test_a_qualifying_race_and_huge_heats_are_listed(open_screen):
    screen = open_screen(
        samples.screen(
            shown(pairs(4, qualifying=True)), presence=dict.fromkeys((1, 2, 3, 4), "here")
        )
    )
    listed, drawn = ((screen.texts(".name"), heats(screen)) for _ in screen.pages())
    assert listed[0] == [name(player) for player in (1, 2, 3, 4)]
    assert drawn[1][0] == ["1st in qualifying", "4th in qualifying"]
    screen.show(samples.screen(samples.knockout(120, heat_size=60, advancing=5)))
    assert len({text for _ in screen.pages() for text in screen.texts(".name")}) == 120


@either_size
def test_long_names_are_whole_on_every_page(open_screen, size):
    alike = [f"Anne-Marie Christiansen-Østergaard {end}" for end in ("sr.", "jr.")]
    names = [*alike, "W" * 39 + "A", "W" * 39 + "B", *map(name, range(5, 17))]
    cup = replace(pairs(16), entered=tuple(enumerate(names, 1)))
    series = replace(cup, plan=replace(cup.plan, format="series", title="W" * 60))
    screen = open_screen(samples.screen(shown(series)), size)
    later = samples.racing(shown(cup)), *(samples.screen(shown(play(b))) for b in (series, cup))
    for state in (screen.state, *later):
        screen.show(state)
        seen = set()
        for _ in screen.pages():
            seen.update(screen.texts(".name"))
            assert screen.overflowing() == []
        assert seen == set(names)


@either_size
def test_a_corrected_result_says_why_and_the_tick_is_explained(open_screen, size):
    book = play(pairs(4))
    screen = open_screen(samples.screen(shown(book)), size)
    width = screen.page.locator(".chart .name", has_text=name(1)).first.bounding_box()["width"]
    book = correct(correct(book, "disqualify", 1), "place", 3, race=1, place=1)
    screen.show(samples.screen(shown(book)))
    assert heats(screen)[:2] == [
        [name(4), "Moved up by a correction", name(1), "Disqualified"],
        [name(3), "Corrected", name(2)],
    ]
    assert screen.page.locator(".chart .name", has_text=name(1)).bounding_box()["width"] >= width
    assert screen.texts(".meaning:has(.tick):visible") == ["Goes on"]


def test_a_phone_puts_its_owners_row_first_with_labelled_rounds(open_screen):
    tournament = samples.series(60)
    seated, tapped = tournament.standings[49], tournament.standings[20]
    screen = open_screen(samples.screen(tournament), PHONE)
    page, own = screen.page, screen.page.locator("main [aria-pressed=true]")
    expect(page.locator("#hint")).to_be_visible()
    ticket = json.dumps({"token": "t", "name": seated.name, "at": 3_600_000})
    page.evaluate("ticket => localStorage.setItem('eightoff seat KMQRW', ticket)", ticket)
    screen.show(screen.state)
    expect(own.first).to_be_in_viewport(ratio=1)
    said = re.sub(r"\s+", " ", own.first.aria_snapshot())
    rounds = " ".join(f"R{n} {points:.0f}" for n, points in enumerate(seated.points, 1))
    assert f"50 {seated.name} {rounds} {seated.total:.0f}".replace(" ", "") in said.replace(" ", "")

    page.click(f"[data-player='{tapped.player}']")
    screen.show(screen.state)
    assert own.locator(".name").all_text_contents() == [tapped.name] * 2
    own.first.press("Enter")
    assert own.locator(".name").all_text_contents() == [seated.name] * 2


def test_a_phone_leads_with_its_owners_heats_and_keeps_its_place(open_screen):
    state = samples.screen(samples.knockout(64, 1, heat_size=2))
    screen = open_screen(state, PHONE)
    screen.page.locator("[data-entrant='20']").first.click()
    assert screen.texts(".way .name") == [name(13), name(20), name(20), name(45)]
    assert [start["level"] for kind, start, _ in links(screen) if kind == "own"] == [name(20)]
    chart = screen.page.locator(".bracket").first
    chart.evaluate("chart => { chart.scrollLeft = 200; }")
    screen.state = replace(state, tournament=replace(state.tournament, announcement="Tea"))
    screen.wait_for(screen.page.locator("#announcement").is_visible)
    assert chart.evaluate("chart => chart.scrollLeft") == 200


@either_size
def test_heats_in_turns_say_who_races_now_and_next(open_screen, size):
    tournament = shown(play(begin(6, heat_size=2, in_turns=True)))
    screen = open_screen(samples.screen(tournament, presence={2: "here"}), size)
    assert screen.texts(".draw .subhead") == [
        "Result: Heat 1 of 3",
        "Next: Heat 2 of 3",
        "Heat 3 of 3",
    ]
    assert screen.texts(".draw .line:has(.ring) .name") == [name(5)]
    screen.show(samples.racing(tournament))
    assert screen.texts("main .who") == [
        *("Racing now: Heat 2 of 3", name(2), name(5)),
        *("Next: Heat 3 of 3", name(3), name(4)),
    ]


def test_a_series_says_who_is_in_its_final(open_screen):
    book = play(begin(5, format="series-final", rounds=2, finalists=2))
    screen = open_screen(samples.screen(shown(book)))
    assert screen.texts(".line:has(.tick) .name") == [name(1), name(2)]
    assert screen.text("#key") == "In the final, as it stands"
    screen.show(samples.screen(shown(play(book))))
    assert screen.texts("main .who") == ["Next: Final", name(1), name(2)]


def test_a_clubs_evening_shows_classes_guests_handicaps_and_merges(open_screen):
    book = replace(begin(5), classes={1: "A", 2: "B", 3: "A"}, guests=frozenset({4}))
    book = correct(correct(after(book, 2), "withdraw", 5, into=3), "place", 2, race=2, place=1)
    tournament = replace(shown(book), season="Winter")
    screen = open_screen(samples.screen(tournament, handicaps={1: Handicap(6, 20)}), locale="da")
    assert screen.text("#occasion") == "25. december 2026 · Sæson: Winter"
    assert screen.texts(".note") == [
        "Handicap: 6 reserver, starter 0:20 senere",
        "To tilmeldinger slået sammen",
        "Gæst",
    ]
    assert screen.texts("[data-player='2'] .corrected") == ["1"]
    _, classes = (screen.texts(".line > .place, .name, .subhead") for _ in screen.pages())
    by_class = ["Klasse: A", "1", name(1), "2", name(3), "Klasse: B", "1", name(2)]
    assert [text for text in classes if text] == by_class


@either_size
def test_a_closed_room_is_asked_no_more_and_its_standings_stay(open_screen, size):
    screen = open_screen(samples.racing(samples.series(5)), size)
    screen.state = CLOSED
    screen.wait_for(screen.page.locator("#retry").is_visible)
    assert (screen.view, screen.text("#timer-value")) == ("standings", "")
    assert (screen.text("#trouble"), screen.overflowing()) == ("The room has closed.", [])
    polls = screen.polls
    screen.page.clock.fast_forward("24:00:00")
    screen.state = samples.screen(samples.series(5))
    screen.page.click("#retry")
    expect(screen.page.locator("#offline")).to_be_hidden()
    assert screen.polls == polls + 1


@pytest.mark.parametrize("hangs", [False, True])
def test_clocks_run_while_the_server_is_gone_and_the_page_recovers(open_screen, hangs):
    screen = open_screen(samples.racing(samples.series(5), -3000))
    assert (screen.view, screen.text(".count")) == ("countdown", "3")
    screen.state, screen.hangs = None, hangs
    screen.page.clock.fast_forward(68_500)
    assert screen.view == "live"
    assert (screen.text("#timer-value"), screen.text("#timer-label")) == ("1:05", "8:55 left")
    screen.wait_for(screen.page.locator("#offline").is_visible)
    screen.state = samples.screen(samples.series(5, status="too_few"))
    screen.wait_for(lambda: screen.view == "standings")
    expect(screen.page.locator("#offline")).to_be_hidden()
    assert "too few players" in screen.text("#subtitle")


def test_danish_comes_from_the_browser_the_switch_or_the_address(open_screen):
    tournament = samples.with_row(samples.series(5), 0, points=(1, 2.5, 4), discarded=(2,))
    screen = open_screen(samples.screen(tournament), locale="da-DK")
    assert screen.text("#subtitle") == "Stilling · Næste: Runde 4 af 5"
    assert screen.texts("[data-place='1'] .points > span") == ["1", "2,5"]
    assert screen.texts("[data-place='1'] s") == ["4"]
    assert screen.page.get_attribute("text=CSV", "href") == "/KMQRW/standings.csv?lang=da"
    screen.page.dispatch_event("button[lang=en]", "click")
    assert screen.text("#subtitle") == "Standings · Next: Round 4 of 5"
    screen.page.reload()
    expect(screen.page.locator("h2")).to_have_text("Join in")


def test_a_count_takes_its_plural_form(open_screen):
    tournament = samples.series(3, status="finished")
    screen = open_screen(samples.screen(tournament), query="?lang=da")
    assert "Vinder: " in screen.text("#subtitle")
    screen.show(samples.screen(samples.with_row(tournament, 1, place=1)))
    assert "Vindere: " in screen.text("#subtitle")


LEFT_EDGES = """(box, words) => words.map((word) => {
  const text = (box.lastElementChild ?? box).firstChild, range = document.createRange();
  range.setStart(text, text.data.indexOf(word));
  range.setEnd(text, text.data.indexOf(word) + word.length);
  return range.getBoundingClientRect().left;
})"""


def test_right_to_left_names_read_their_own_way_and_keep_their_order(open_screen):
    tournament = samples.with_row(samples.series(3, status="finished"), 0, name="דנה Smith")
    screen = open_screen(samples.screen(samples.with_row(tournament, 1, place=1, name="علي")))
    for selector, from_the_left in (
        ("#subtitle", ["Winners", "Smith", "דנה", "علي"]),
        ("[data-player] .name", ["Smith", "דנה"]),
    ):
        edges = screen.page.locator(selector).first.evaluate(LEFT_EDGES, from_the_left)
        assert edges == sorted(set(edges)), selector
