"""SEAT_BROWSER=firefox or webkit runs the tests that are marked `any_browser` in that one."""

import os

import pytest

from tests.e2e.seat.browsers.webdriver import Firefox, WebKit
from tests.e2e.seat.evening import Evening

_OTHERS = {"firefox": Firefox, "webkit": WebKit}


@pytest.fixture
def evening(request, processes):
    other = os.environ.get("SEAT_BROWSER")
    if other and request.node.get_closest_marker("any_browser"):
        request.getfixturevalue("desktop")
        begun = Evening(None, processes, _OTHERS[other])
    else:
        begun = Evening(request.getfixturevalue("browser"), processes)
    with begun:
        yield begun
