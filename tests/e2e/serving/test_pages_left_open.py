from playwright.sync_api import expect

from tests.e2e.processes import wait_for
from tests.e2e.raw_clients import get
from tests.support import PATIENCE

FLAGS = ["tournament", "--rounds", 1, "--break", 1, "--limit", "wrong_codes=3"]


def test_they_outlast_the_server_keep_the_standings_and_lock_nobody_out(processes, browser):
    server = processes.server(*FLAGS)
    code = server.says(r"Room code: (\w+)")[1]
    page, answers = browser.new_page(viewport={"width": 390, "height": 844}), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("response", lambda answer: answers.append(answer.status))
    page.clock.install()
    page.goto(f"http://127.0.0.1:{server.port}/{code}")
    page.wait_for_selector("body[data-view=check_in]")

    def hurry_until(condition):
        wait_for(lambda: condition() or page.clock.fast_forward(2000), "the page")

    server.terminate()
    server.wait(PATIENCE)
    hurry_until(page.get_by_text("No contact with the server").is_visible)
    server = processes.server(*FLAGS, "--auto", "--players", 2, port=server.port, data=server.data)
    hurry_until(page.locator("#offline").is_hidden)

    bots = "--room", code, "--count", 2, "--pace", 500
    processes.start("eightoff", "bot", server.url, *bots)
    hurry_until(page.get_by_text("Final standings").is_visible)
    assert server.wait(PATIENCE) == 0
    hurry_until(page.get_by_text("The room has closed.").is_visible)

    # To a server with other data, the code is simply wrong.
    server = processes.server(*FLAGS, port=server.port)
    other = server.says(r"Room code: (\w+)")[1]
    hurry_until(page.locator("#retry").is_visible)
    for _ in range(10):
        page.clock.fast_forward("10:00")
    expect(page.locator("[data-place]")).to_have_count(2)
    assert answers.count(404) == 1
    assert other in get(server, f"/{other}/state.json")
