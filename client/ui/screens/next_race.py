"""The button by which a player among friends asks for the next race, or starts it."""

from collections.abc import Callable
from functools import partial

from eightoff.client.play.session import Session
from eightoff.client.ui.toolkit.dialogs import Option
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.protocol.messages import Ready, Rematch, Request, Start


def step_to_the_next_race(session: Session, ask: Callable[[Request], object]) -> Option | None:
    """A host starts the first race, and asks for the others as all do."""
    seat = session.seat
    if session.tournament or seat is None:
        return None
    if session.friendly.can_start and (seat.ready or seat.watcher or not session.race):
        text = tr("Start now") if session.race else tr("Start the race")
        return Option("start", text, "play", partial(ask, Start()))
    if seat.watcher or (session.is_host and not session.race):
        return None
    if seat.ready:
        return Option("unready", tr("Not ready after all"), "", partial(ask, Ready(False)))
    again = say(session.friendly.again)
    if session.race:
        return Option("rematch", again, "restart", partial(ask, Rematch(session.race_number)))
    return Option("ready", again, "check", partial(ask, Ready()))
