"""Words for what races have: levels, handicaps, moves and the solver's verdicts."""

from eightoff.client.language import tr
from eightoff.client.pacing import MINUTES_A_DEAL, Level
from eightoff.client.ui.forms import describe_variant
from eightoff.client.ui.theme import Tone
from eightoff.shared.cards import ACE, JACK, KING, QUEEN
from eightoff.shared.handicaps import Handicap
from eightoff.shared.moves import UP, Move
from eightoff.shared.recording import Recording
from eightoff.shared.rules import Rules
from eightoff.shared.solver import Verdict
from eightoff.shared.standings import format_time


def level_names() -> dict[Level, str]:
    return {
        "beginner": tr("Beginner"),
        "casual": tr("Casual"),
        "strong": tr("Strong"),
        "expert": tr("Expert"),
    }


def level_time(level: Level) -> str:
    return tr("about {n} minutes a deal", n=MINUTES_A_DEAL[level])


def describe_handicap(handicap: Handicap, rules: Rules) -> str:
    parts = (
        handicap.cells < rules.cells and tr("{count} cells", count=handicap.cells),
        handicap.delay and tr("starts {time} late", time=format_time(1000 * handicap.delay)),
    )
    return ", ".join(part for part in parts if part)


def describe_move(move: Move) -> str:
    ranks = {ACE: tr("ace"), JACK: tr("jack"), QUEEN: tr("queen"), KING: tr("king")}
    suits = (tr("clubs"), tr("diamonds"), tr("hearts"), tr("spades"))
    rank = move.card.rank
    card = tr("the {rank} of {suit}", rank=ranks.get(rank, rank), suit=suits[move.card.suit])
    if move.to == UP:
        return tr("{card} up", card=card)
    if move.to.is_cell:
        return tr("{card} to a cell", card=card)
    return tr("{card} to column {number}", card=card, number=move.to)


def describe_verdict(verdict: Verdict) -> tuple[str, Tone]:
    if verdict == "unknown":
        return "", "muted"
    return (tr("Dead end"), "bad") if verdict == "lost" else (tr("Can be won"), "good")


def deal_name(number: int | None) -> str:
    return tr("Deal {number}", number=number) if number else tr("Your own board")


def describe_recording(recording: Recording) -> str:
    when = recording.date[:16].replace("T", " ")
    facts = (recording.title, deal_name(recording.deal), describe_variant(recording.rules), when)
    return "  ·  ".join(filter(None, facts))
