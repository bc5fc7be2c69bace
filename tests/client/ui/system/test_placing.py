import pytest
from pygame import Rect

from eightoff.client.storage.preferences import Placement
from eightoff.client.ui.system.placing import first_place

LAPTOP, ON_THE_LEFT = Rect(0, 0, 1366, 768), Rect(-2560, -300, 2560, 1440)


@pytest.mark.parametrize(
    "place", [(100, 40, 1000, 700), (-2400, -250, 2000, 1300), (-400, 50, 900, 600)]
)
def test_it_comes_back_where_it_was(place):
    x, y, width, height = place
    assert first_place(Placement(x, y, width, height), [LAPTOP, ON_THE_LEFT]) == Rect(place)


@pytest.mark.parametrize(
    "place",
    [
        (-2400, -250, 2000, 1300),
        (1300, 100, 900, 600),
        (100, -20, 900, 600),
        (0, 30, 3000, 2000),
        (9, 760, 1, 1),
    ],
)
def test_it_comes_back_on_screen_when_that_is_out_of_reach(place):
    x, y, width, height = place
    found = first_place(Placement(x, y, width, height), [LAPTOP])
    assert (LAPTOP.contains(found), found.width >= 800) == (True, True)
