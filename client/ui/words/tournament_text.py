"""A tournament in words."""

from math import ceil

from eightoff.client.play.session import Session
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.club.ratings import Rating
from eightoff.shared.text import format_time
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.summary import names_of
from eightoff.shared.tournament.values import Round, Tournament


def round_title(tournament: Tournament, shown: Round) -> str:
    return say(names_of(tournament, shown).title)


def start_text(tournament: Tournament) -> str:
    return tr("Start the heat") if tournament.plan.in_turns else tr("Start the round")


def end_text(tournament: Tournament | None) -> str:
    """It ends what was started, under the same name."""
    if tournament is None:
        return tr("End the race")
    return tr("End the heat") if tournament.plan.in_turns else tr("End the round")


def has_a_draw(tournament: Tournament) -> bool:
    """Whether there is more to say of the next round than that everyone races."""
    plan, coming = tournament.plan, tournament.next
    return bool(coming and (format_of(plan).eliminates or plan.in_turns or coming.kind != "round"))


def rating_text(rating: Rating | None) -> str:
    """A question mark says that it is provisional."""
    if rating is None:
        return ""
    return f"{rating.value}?" if rating.provisional else str(rating.value)


def timer_text(session: Session, now: float) -> str:
    if session.next_round_at is None:
        return ""
    return tr(
        "Starts in {time}", time=format_time(1000 * max(ceil(session.next_round_at - now), 0))
    )
