"""A club of twenty is seen whole on a small laptop."""

import pytest

from eightoff.client.ui.toolkit.scrolling import Scroller
from eightoff.client.ui.toolkit.widgets import Hotspot, Name
from tests.client.club_tour import TWENTY, twenty

MAXIMISED = 1366, 700


@pytest.mark.parametrize(
    ("size", "plan"),
    [
        (MAXIMISED, {}),
        ((800, 600), {}),
        *((MAXIMISED, {"format": "knockout", "heat_size": size}) for size in (3, 4, 5)),
        ((1366, 768), {"format": "knockout", "heat_size": 4}),
    ],
)
def test_every_name_is_shown_whole_and_is_easy_to_hit(open_window, size, plan):
    ui = open_window(size=size, language="da")
    for scene in twenty(ui, **plan):
        widgets, painter = ui.shell.widgets, ui.shell.painter
        names = [one for one in widgets if isinstance(one, Name)]
        assert sorted(name.text for name in names) == sorted(TWENTY), scene
        assert not any(one.enabled for one in widgets if isinstance(one, Scroller)), scene
        if size == MAXIMISED:
            assert all(painter.px(name.style.size) >= 17 for name in names), scene
            spots = (one for one in widgets if isinstance(one, Hotspot))
            rows = [painter.rect(one.box) for one in spots if one.id[-1].isdigit()]
            assert all(row.h >= 30 and row.w >= 350 for row in rows), scene


def test_the_desk_says_that_members_can_come_by_the_clubs_link(ui):
    next(twenty(ui))
    assert "Members can also check in from the club's link." in ui.text
