"""The ways into a club: from the menu, and by starting it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from eightoff.client.network import hosting
from eightoff.client.network.club_links import key_in
from eightoff.client.network.invites import Invite
from eightoff.client.play.home_session import ClubStarter
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL
from eightoff.client.ui.screens.menu.connect_form import ConnectContext
from eightoff.client.ui.screens.menu.server_form import LABEL_WIDTH, ServerForm, about_the_firewall
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import club_name, dotted
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.home_messages import LONGEST_CLUB_NAME, StartClub
from eightoff.shared.text import clean

_IN_THE_MENU = 2


def club_entries(shell: Shell, go: Navigation, clubs: Sequence[KnownClub]) -> list[Option]:
    """For the menu, which has room for two: the latest club, and the next or all the rest."""

    def entry(club: KnownClub, name: str) -> Option:
        text = club_name(club.name)
        if sum(other.name == club.name for other in clubs) > 1:  # one that has moved, perhaps
            text = dotted(text, club.server.partition("://")[2] or tr("This computer"))
        return Option(name, text, "star", partial(go.club, club))

    known = [entry(club, f"club {at + 1}" if at else "club") for at, club in enumerate(clubs)]
    if len(known) <= _IN_THE_MENU:
        return known
    rest = OptionList(shell, tr("Clubs"), known[1:])
    return [known[0], Option("clubs", tr("Other clubs"), "menu", rest.open)]


class StartClubForm(ServerForm):
    """Starts a club, and opens it as its organiser."""

    first_focus = "name"

    def __init__(
        self, shell: Shell, context: ConnectContext, restore: Callable[[], object]
    ) -> None:
        super().__init__(shell, context, "")
        self.name, self._restore = TextLine(limit=LONGEST_CLUB_NAME), restore

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Start a club"), 540, 350 if self.expanded else 298)
        form, corner = Form(rows, LABEL_WIDTH), self.beside_the_heading(rows, 300)
        yield from form.field("name", tr("Name"), self.name, tr("The Holm family"), self.submit)
        if self.expanded:
            yield from self.where(form, tr("Keep it on"))
        else:
            yield self.more_button(Cutter(rows.top(CONTROL)).right(220), "where")
        advice = tr("You get one link for the members. It has a new race every day.")
        if not self.elsewhere:
            advice = tr(
                "You get one link for the members. It works on your own Wi-Fi, while the game is "
                "open on this computer. For members who live elsewhere, use a server."
            )
        yield from self.footer(rows, advice, tr("Start the club"))
        if not self.elsewhere:
            yield about_the_firewall(rows.rest)
        yield Button(corner, "restore", tr("Restore a backup"), self._restore, "undo", "quiet")

    def connect(self) -> None:
        if not clean(self.name.text):
            self.focus.id = "name"
            raise InputError("Give the club a name first.")
        if self.elsewhere:
            self.try_in_turn(self.servers_meant(), self._start_on)
        else:
            self.with_own_server(lambda own: self._start_on(own.nearby, here=True))

    def _start_on(self, server: Invite, *, here: bool = False) -> None:
        def started() -> None:
            assert starter.started is not None  # or the form would have been told why not
            link, url = starter.started.organiser_link, ""
            if not here:
                self.remember(server, key)
                root = link.rpartition("/club/")[0]  # of one server among several
                url = server.server_url.removesuffix(root) + root
            club = KnownClub(url, key_in(starter.started.link), key_in(link), name=name, daily=True)
            self.context.open_club(self.profile.clubs.keep(club))

        name, key = clean(self.name.text), "" if here else self.key_for(server)
        starter = ClubStarter(
            StartClub(name, _time_zone(), key, hosting.owner_key() if here else "")
        )
        self.enquire(server, starter, started)


def _time_zone() -> str:
    """None, which is the server's own, if the system cannot say."""
    import tzlocal  # late, since most starts make no club

    with suppress(LookupError, OSError, ValueError):
        return tzlocal.get_localzone_name() or ""
    return ""
