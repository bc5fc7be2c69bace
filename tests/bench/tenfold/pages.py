"""Every route and export of the web server."""

import os
from contextlib import closing

from eightoff.server.core.records import changes_token
from eightoff.server.web.page import DeferredPage, PageRequest, Site
from eightoff.server.web.routes import ROUTES, respond
from eightoff.shared.protocol import messages
from tests.bench.tenfold.requests import evening
from tests.bench.tenfold.timed_world import TimedWorld


def get(world, path):
    request = PageRequest(path, "da", world.visitor("127.0.0.1"), lambda: "http://club.example")
    counts = dict.fromkeys(("actions", "commits", "commit seconds", "messages"), 0)
    page = respond(request, Site(world.hub, world.now, 0, counts, os.getpid()))
    if isinstance(page, DeferredPage):
        page = page.finish(world.in_a_worker(page.prepare()))
    world.perform(world.hub.take_effects())
    assert page.status < 400, path


def measure(folder, scale):
    """the server's loop, and its page worker, in the last round of a club's evening"""
    world = TimedWorld(folder, scale)
    with closing(world.store):
        organiser, code = evening(world, scale)
        organiser.ask(messages.Start(), wait=messages.COUNTDOWN_SECONDS + 1)
        club = world.hub.clubs.own
        examples = {
            "/static/*": "/static/0/seat/main.js",
            "/club/changes/*": f"/club/changes/{changes_token(club.links.secret)}",
            "/club/me/KEY": club.links.of_member(club.roll.get(1)),
            "/club/organiser/KEY": club.links.organiser,
        }
        get(world, "/")  # which makes the files that all the pages share
        world.rows.clear()
        for route in ("/healthz", *ROUTES):
            path = route.replace("CODE", code).replace("SECRET", club.links.secret)
            with world.timing(route):
                get(world, examples.get(route, path.replace("NUMBER", "1")))
        with world.timing("/CODE/state.json, at the next poll"):
            get(world, f"/{code}/state.json")
    return world.rows.items()
