"""How far the way in for friends elsewhere has come, in words for the host."""

import sys
from typing import Literal, NamedTuple

from eightoff.client.network.dialling import is_local
from eightoff.client.network.invites import Invite, invite_at
from eightoff.client.ui.art.theme import Tone
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.protocol.funnel_advice import advice_on
from eightoff.shared.protocol.messages import PublicAddress

# Each is the name of the button that takes it.
Step = Literal["router", "funnel", "get", "approve", "command", "copy", "close"]
_FUNNEL_STEPS: dict[str, Step] = {"missing": "get", "needs_approval": "approve"}


class Status(NamedTuple):
    """What is so, and the one thing to do next."""

    heading: str
    lines: tuple[str, ...] = ()
    tone: Tone = "text"
    step: Step = "close"
    command: str = ""  # for a terminal


def status_of(public_address: PublicAddress, code: str) -> Status:
    if public_address.url:
        return _of_a_link(public_address, invite_at(public_address.url, code))
    if public_address.way == "funnel":
        return _of_the_funnel(public_address.problem)
    if public_address.way == "router":
        return _of_the_router(public_address.problem)
    advice = tr("Ask your router first. If it says no, use Tailscale.")
    return Status(tr("So far, the link works only on your own network."), (advice,), step="router")


def _of_a_link(public_address: PublicAddress, invite: Invite) -> Status:
    if is_local(invite.host):
        advice = tr("That address does not reach outside your own network.")
        return Status(invite.link, (advice,), "bad", "copy")
    if public_address.way == "address":
        advice = tr("This is the link now. It works for as long as your tunnel does.")
    elif public_address.way == "router":
        advice = tr(
            "The router said yes, and this is the link now. If it does not open at home, try with "
            "the phone's Wi-Fi off. If it opens nowhere, let Eight Off through the firewall."
        )
    elif public_address.problem:
        advice = tr(
            "This is the link now. It answers on this computer, but could not be tried from "
            "outside. If it does not open for a friend, give it ten minutes."
        )
    else:
        advice = tr("This is the link now, and it answers from the internet.")
    return Status(invite.link, (advice,), "good", "copy")


def _of_the_funnel(problem: str) -> Status:
    if not problem:
        patience = tr("The first time, this can take a minute.")
        return Status(tr("Starting Tailscale…"), (patience,), "muted")
    advice = advice_on(problem, sys.platform)
    heading, lines = say(advice.heading), tuple(map(say, advice.steps))
    if problem == "waiting":
        patience = tr("You can close this. The lobby shows the new link when it works.")
        return Status(heading, (*lines, patience), "muted")
    if advice.command:
        return Status(heading, lines, step="command", command=advice.command)
    if problem in _FUNNEL_STEPS:
        return Status(heading, lines, step=_FUNNEL_STEPS[problem])
    return Status(heading, (*lines, tr("Eight Off then goes on by itself.")), "bad")


def _of_the_router(problem: str) -> Status:
    if not problem:
        return Status(tr("Asking the router…"), tone="muted")
    if problem == "behind_another":
        heading = tr("Your router is behind another one.")
        cause = tr("That is usual on mobile broadband and in blocks of flats.")
    elif problem == "refused":
        heading = tr("The router said no.")
        cause = tr("Its settings may have a switch that lets programs open ports by UPnP.")
    else:
        heading = tr("No router answered.")
        cause = tr("A VPN may be in the way, or UPnP may be off in the router's settings.")
    instead = tr("Use Tailscale instead. It needs nothing from the router.")
    return Status(heading, (cause, instead), "bad", "funnel")
