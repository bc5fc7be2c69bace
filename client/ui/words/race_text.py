"""Words for what races have: levels, variants, handicaps, moves and the solver's verdicts."""

from eightoff.client.bots.pacing import MINUTES_A_DEAL, Level
from eightoff.client.play.rivalry import Rivalry
from eightoff.client.play.session import Session
from eightoff.client.ui.art.theme import Tone
from eightoff.client.ui.words.language import current_language, ordinal, say, tr, trn
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.messages import Said
from eightoff.shared.protocol.race_settings import GRADE_NAMES
from eightoff.shared.race.handicaps import Handicap, variant_in_words
from eightoff.shared.race.recording import Attempt, Recording
from eightoff.shared.race.standings import Gap
from eightoff.shared.race.summing_up import in_words
from eightoff.shared.solver.grades import Grade
from eightoff.shared.solver.solving import Verdict
from eightoff.shared.text import format_time, listed

_HURRY_MS = 30_000


def dotted(*facts: str) -> str:
    return listed(filter(None, facts), "  ·  ")


def level_names() -> dict[Level, str]:
    return {
        "beginner": tr("Beginner"),
        "casual": tr("Casual"),
        "strong": tr("Strong"),
        "expert": tr("Expert"),
    }


def level_time(level: Level) -> str:
    return trn("about {count} minute a deal", "about {count} minutes a deal", MINUTES_A_DEAL[level])


def describe_handicap(handicap: Handicap, rules: Rules) -> str:
    return ", ".join(map(say, handicap.in_words(rules)))


def describe_gap(gap: Gap) -> str:
    return say(in_words(gap))


def describe_try(number: int) -> str:
    """Nothing for a first."""
    return tr("{nth} try", nth=ordinal(number)) if number > 1 else ""


def first_to(wins: int) -> str:
    return tr("First to {count}", count=wins)


def head_to_head(rivalry: Rivalry) -> str:
    score = {"wins": rivalry.wins, "losses": rivalry.losses}
    if rivalry.wins == rivalry.losses:
        return tr("You are level, {wins}–{losses}", **score)
    if rivalry.wins > rivalry.losses:
        return tr("You lead {wins}–{losses}", **score)
    return tr("You trail {wins}–{losses}", **score)


def phrases() -> dict[str, str]:
    """Each is sent in English, as chat, and so reaches every reader in their own language."""
    return {
        "Good luck!": tr("Good luck!"),
        "Nice one!": tr("Nice one!"),
        "So close!": tr("So close!"),
        "Good game!": tr("Good game!"),
    }


def as_read(said: Said) -> str:
    return phrases().get(said.text, said.text)


def describe_verdict(verdict: Verdict) -> tuple[str, Tone]:
    if verdict == "unknown":
        return "", "muted"
    return (tr("Dead end"), "bad") if verdict == "lost" else (tr("Can be won"), "good")


def club_name(name: str) -> str:
    return name or tr("Your club")


def deal_name(number: int | None) -> str:
    return tr("Deal {number}", number=number) if number else tr("Practice board")


def deal_of(recording: Recording) -> str:
    """None for a daily race, which is kept while its number is secret, and goes by its title."""
    is_secret = recording.race and recording.title and not recording.deal
    return "" if is_secret else deal_name(recording.deal)


def describe_recording(recording: Recording) -> str:
    still_on = len(recording.players) > 1 and any(
        attempt.state == "racing" for attempt in recording.players
    )
    cards = deal_of(recording)
    return dotted(
        recording.title,
        tr("Race {number}", number=recording.race) if recording.race and cards else "",
        cards,
        describe_variant(recording.rules),
        tr("The race so far") if still_on else current_language().date_and_time(recording.date),
    )


def name_of(attempt: Attempt) -> str:
    """For where there is no room for an icon."""
    if attempt.bot:
        return tr("{name} (bot)", name=attempt.name)
    return tr("{name} (replay)", name=attempt.name) if attempt.ghost else attempt.name


def time_left(session: Session, now: float) -> tuple[str, Tone]:
    """Nothing if the race has no end yet."""
    if (left_ms := session.left_ms(now)) is None:
        return "", "muted"
    tone: Tone = "bad" if left_ms < _HURRY_MS else "muted"
    return tr("{time} left", time=format_time(left_ms + 999)), tone


def grade_name(grade: Grade | None) -> str:
    return say(GRADE_NAMES[grade])


def describe_variant(rules: Rules) -> str:
    """How the rules differ from the standard ones; empty if they do not."""
    return ", ".join(map(say, variant_in_words(rules)))
