"""Friends with only phones, on a server as the installer sets it up."""

import pytest

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.race_settings import MATCH, TIME_LIMIT, UNDO, VARIANT
from eightoff.shared.solver.solving import solve
from tests.browser import LAN_NAME
from tests.e2e.caddy import server_behind_caddy
from tests.e2e.processes import wait_for
from tests.e2e.seat.samples import RARE_SETTINGS, SETTINGS
from tests.e2e.window import Window

# As Safari's, it is given only after a touch, and here the test can take it away.
WAKE_LOCK = """
window.locks = [];
addEventListener("pointerdown", () => { window.touched = true }, true);
Object.defineProperty(navigator, "wakeLock", {value: {request: async () => {
  if (!window.touched) throw new DOMException("", "NotAllowedError");
  const lock = {released: false, release: async () => { lock.released = true }};
  locks.push(lock);
  return lock }}})"""


@pytest.fixture
def address(evening, tmp_path, monkeypatch):
    with server_behind_caddy(evening.processes, tmp_path, monkeypatch) as evening.server:
        yield evening.server.public_url


def test_two_phones_host_join_change_the_rules_and_play_a_match(evening, address):
    ann = evening.phone_host(link=address, ignore_https_errors=True)
    link = f"{address}/{evening.code}/play"
    ann.shows(link)
    bo = evening.guest(link=link, code="da", ignore_https_errors=True)
    ann.shows("Players: {count}", count=2)  # which moves what is below it
    ann.unfold(SETTINGS, RARE_SETTINGS)
    for setting, value in ((MATCH, 2), (TIME_LIMIT, 600), (UNDO, False), (VARIANT[0], 7)):
        ann.choose(setting, value)
    bo.shows("Time limit {time}", time="10:00")
    bo.shows("no undo")
    ann.page.fill("#deal", "617")
    ann.press("Start the race")
    opening = deal(617, Rules(7))
    bo.has(opening)
    bo.at_the_table()
    bo.play(solve(opening).moves[:-1])
    bo.press("Finish")
    ann.press("Menu", "Give up", "Give up")
    bo.press("Next race")
    ann.shows("Match point")
    ann.shows("Ready for more: {names}", names="Bo")
    ann.unfold(SETTINGS, RARE_SETTINGS)
    ann.page.fill("#deal", "618")
    ann.press("Next race")
    bo.has(opening := deal(618, Rules(7)))
    for phone in (ann, bo):
        phone.at_the_table()
    ann.press("Menu", "Give up", "Give up")
    bo.play(solve(opening).moves[:-1])
    bo.press("Finish")
    bo.shows("You won the match!")
    ann.shows("{name} won the match", name="Bo")


@pytest.mark.usefixtures("desktop")
def test_a_window_hosts_there_too_and_the_next_time_knows_the_way(evening, address):
    """It cannot look the tests' name up, so it is given the address."""
    window = Window(evening.processes)
    window.shows("^Eight Off$")
    window.keys("Right", "Return", "Tab", "Return", "Right", "Tab")
    window.type(address.replace(LAN_NAME, "127.0.0.1"))
    window.keys("Return")
    code = window.shows(r"Lobby \S+/(\w+)")[1]
    bo = evening.guest(link=f"{address}/{code}/play", ignore_https_errors=True)
    window.keys("Return")
    bo.has(deal(int(window.shows(r"Deal (\d+)")[1])))
    ann = evening.phone_host("Cy", link=address, ignore_https_errors=True)
    Window(evening.processes, "join", evening.code.lower(), "--name", "Di").shows("Lobby")
    ann.shows("Players: {count}", count=2)


def test_the_screen_stays_on_while_one_is_in_a_room(evening, address):
    ann = evening.phone_host(link=address, ignore_https_errors=True, script=WAKE_LOCK)

    def holds(*locks):
        held = "() => locks.map((lock) => !lock.released)"
        wait_for(lambda: tuple(ann.evaluate(held)) == locks, lambda: ann.evaluate(held))

    ann.press("Start the race", "Start")  # alone
    ann.at_the_table()
    holds(True)
    ann.evaluate("() => locks[0].release()")  # as when the page is hidden
    ann.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    holds(False, True)
    ann.press("Menu", "Leave the room", "Leave")
    holds(False, False)
