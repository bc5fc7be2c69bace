"""Checking in to a tournament, by picking one's name from those who are not here yet."""

import secrets
from collections.abc import Iterator
from functools import partial
from math import ceil, inf

from eightoff.client.network.invites import Invite
from eightoff.client.play.door import Expected, Offer
from eightoff.client.play.session import Session
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL, STRONG
from eightoff.client.ui.screens.menu.entrance import Entrance, EntranceForm
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import remark
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.messages import Door
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean

_KNOCK_SECONDS, _TYPING_SECONDS = 4, 0.25
_WIDTH, _ROW, _ROWS, _MOST_COLUMNS = 840, 62, 6, 3
# To knock again after these would count as guessing at codes.
_NO_WAY_IN = ("no_such_room", "too_many_wrong_codes")


def why_freed(session: Session) -> str:
    """Nothing, unless the organiser has taken the player's seat in a tournament away."""
    code = session.ending.code if isinstance(session.ending, RefusedError) else ""
    if not (session.tournament and session.seat and code in ("seat_freed", "seat_gone")):
        return ""
    return tr(
        "You are no longer checked in as {name}. The organiser has freed the seat, or merged two "
        "entries.",
        name=session.seat.name,
    )


class PickName(EntranceForm):
    """Its field searches the list, and takes the name of someone who is not on it."""

    first_focus = "name"

    def __init__(
        self,
        shell: Shell,
        entrance: Entrance,
        invite: Invite,
        door: Door | None = None,
        *,
        borrowed: bool = False,
        note: str = "",
    ) -> None:
        """With no `door`, someone has just left a seat here, whose name is not offered again."""
        super().__init__(shell, entrance, "")
        self._invite, self._borrowed, self._note = invite, borrowed, note
        self._owner = self.profile.preferences.name if door else ""
        self._expected, self._answered = Expected(door or Door()), door is not None
        self._knock_at = shell.now + _KNOCK_SECONDS if self._answered else shell.now
        self._scroll, self._searched, self._unanswered = Scroll(), "", False
        self._found: list[Offer] = []
        self._columns, self._tried = 1, ""
        self._asked_about, self._looked_up = "", ""  # the text of the last knock, and of its answer
        self._enter_waits = False  # for the members whom the text may mean
        self._search()

    def update(self) -> None:
        was_busy = self.busy
        super().update()
        if was_busy and not self.busy:
            self._refused()
        if self.name.text != self._searched:
            self._expected.drop_taken()
            self._scroll.first, self.problem, self._enter_waits = 0, None, False
            self._search()
            self._knock_soon()
        if self.shell.now >= self._knock_at and not (self.busy or self.is_knocking):
            self._asked_about = self._to_look_up
            self.knock(self._invite, self._owner, self._asked_about)

    @property
    def _to_look_up(self) -> str:
        """Only a club has members who are not on the list."""
        return clean(self.name.text) if self._expected.door.club else ""

    def _knock_soon(self) -> None:
        if self._to_look_up not in ("", self._looked_up) and self._knock_at < inf:
            self._knock_at = self.shell.now + _TYPING_SECONDS

    def door_opened(self, door: Door) -> None:
        if self._unanswered:
            self.problem = None
        self._answered, self._unanswered = True, False
        self._knock_at = self.shell.now + _KNOCK_SECONDS
        self._looked_up = self._asked_about
        self._expected.see(door, self._looked_up or self._owner)
        self._search()
        self._knock_soon()
        if self._enter_waits:
            self.submit()

    def knock_failed(self, why: EightOffError) -> None:
        final = isinstance(why, RefusedError) and why.code in _NO_WAY_IN
        self._knock_at = inf if final else self.shell.now + _KNOCK_SECONDS
        self.problem, self._unanswered, self._enter_waits = why, True, False

    def _refused(self) -> None:
        self._knock_at, why = self.shell.now, self.problem
        if isinstance(why, RefusedError) and why.code == "name_like_listed":
            self.name.set(self._tried)
            self._expected.note_alike(self._tried, why.texts["name"])
            self.problem = self._unsure()
        self._search()

    def _search(self) -> None:
        """As many columns as leave every name whole."""
        self._searched, self._found = self.name.text, self._expected.found(self.name.text)
        width = self.shell.painter.text_width
        needs = (width(one.name, STRONG) + width(_mark(one), SMALL) + 48 for one in self._found)
        self._columns = min(max(int(_WIDTH / max(needs, default=_WIDTH)), 1), _MOST_COLUMNS)

    def _unsure(self) -> InputError:
        return InputError("Pick your name. If it is not here, join under the one that you typed.")

    def submit(self) -> None:
        typed = self._to_look_up
        self._enter_waits = typed not in ("", self._looked_up) and not self._expected.listed(typed)
        if self._enter_waits:
            self._search()
            self._knock_at = self.shell.now
        elif name := self._expected.meant(self.name.text):
            self._join(name)
        elif clean(self.name.text):
            self._search()
            self.problem = self._unsure()
        else:
            self.problem = InputError("Pick your name, or type it.")

    def _pick(self, offer: Offer) -> None:
        """The names like it were there to be picked too."""
        self._join(offer.name, self._expected.alike(offer.name))

    def _join(self, name: str, is_not: tuple[str, ...] = ()) -> None:
        if self.busy or not self._answered:
            return
        self._search()
        self.busy, self.problem, self._tried = True, None, name
        if not self.take_own_seat(self._invite, name):
            token, device = secrets.token_urlsafe(), self.device_for(self._expected.door)
            ticket = Ticket(self._invite, name, token, [self._invite], borrowed=self._borrowed)
            self.pending = self.entrance.begin_visit(ticket, is_not=is_not, device=device)

    def leave(self) -> None:
        super().leave()
        if self.pending and (seat := self.pending.session.seat) and not self._borrowed:
            self.profile.prefer(name=seat.name)

    def build(self, area: Box) -> Iterator[Widget]:
        door = self._expected.door
        rows = yield from self.frame(area, door.title or tr("Check in"), _WIDTH, 540)
        advice = self._note or tr("Pick your name, or type it.")
        advice = tr("Connecting…") if self.busy or not self._answered else advice
        yield Field(rows.top(CONTROL), "name", self.name, tr("Your name"), self.submit)
        yield remark(rows.top(2 * BODY.line, 2), advice, self.problem, BODY)
        cancel, walk_in = Cutter(rows.bottom(CONTROL), GAP), self._walk_in_name()
        yield from self._names(rows.top(_ROWS * _ROW))
        yield Button(cancel.left(160), "cancel", tr("Cancel"), self.back)
        if walk_in:
            text = tr("Not on the list? Join as {name}", name=walk_in)
            join = partial(self._join, walk_in, self._expected.alike(walk_in))
            yield Button(cancel.rest, "go", text, join, kind="normal" if self._found else "primary")

    def _walk_in_name(self) -> str:
        name = clean(self.name.text) or ("" if self._expected.door.you else self._owner)
        return "" if self._expected.listed(name) else name

    def _names(self, box: Box) -> Iterator[Widget]:
        found, across, rows = self._found, self._columns, Cutter(box)
        if not found and self._answered:
            yield Label(box, tr("No name to pick."), tone="muted", align="centre")
        wider = box._replace(w=box.w + 14)
        for row in (yield from self._scroll.over(wider, "names", ceil(len(found) / across), _ROW)):
            places = rows.top(_ROW).inset(0, 4).columns(across, GAP)
            for place, offer in zip(places, found[row * across :], strict=False):
                free = self._expected.is_free(offer)
                first = offer.you or (offer.due and not self._expected.door.you)
                yield Button(
                    place,
                    f"pick {offer.name}",
                    offer.name,
                    partial(self._pick, offer),
                    kind="primary" if first else "normal",
                    enabled=free,
                    shortcut=(_mark(offer) if free else tr("Checked in")) or " ",
                )

    def key(self, key: Key) -> bool:
        """Up and down go through the whole list, and not just the part that shows."""
        names = [f"pick {offer.name}" for offer in self._found]
        if key.name == "down" and self.focus.id == "name":
            onward = range(len(names))
        elif key.name in ("up", "down") and self.focus.id in names:
            step = self._columns if key.name == "down" else -self._columns
            onward = range(names.index(self.focus.id) + step, len(names) if step > 0 else -1, step)
        else:
            return False
        at = next((at for at in onward if self._expected.is_free(self._found[at])), None)
        if at is None:
            self.focus.id = "name" if key.name == "up" else "cancel"
        else:
            self.focus.id = names[at]
            self._scroll.reveal(at // self._columns, _ROWS)
        return True


def _mark(offer: Offer) -> str:
    return tr("In the next heat") if offer.due else tr("Last time") if offer.you else ""
