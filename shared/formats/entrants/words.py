"""The few words that shape cannot stand in for: what a column holds, and who has said no."""

import re
from functools import lru_cache, partial
from typing import Literal

Heading = Literal["name", "first name", "middle name", "last name", "group", "other name"]
Reply = Literal["yes", "no", "maybe"]

_pattern = partial(re.compile, flags=re.IGNORECASE)
_PERSON = r"(?:player|entrant|participant|attendee|member|spiller|deltager|medlem)"
_NAME = r"(?:names?|navne?|namn)"
_WHOSE = rf"(?:(?:.* )?(?:your|dit) |(?:{_PERSON}|guest)(?:ens| ?s)? ?)?"
_FIRST = rf"(?:first|given|fore?|för|vor) ?{_NAME}"
_LAST = rf"(?:last|family|sur|e[ft]ter|nach) ?{_NAME}"
_HEADINGS: dict[Heading, re.Pattern[str]] = {
    "name": _pattern(
        rf"{_PERSON}(?:s|e| \d)?|{_WHOSE}(?:full ?|fuld[et] )?{_NAME}(?: (?:of|på) {_PERSON})?"
        rf"|{_WHOSE}(?:{_FIRST}|first|for) (?:and|og) {_LAST}|hvad hedder du|who|hvem"
        r"|.*\b(?:your|dit) (?:full |fulde )?(?:name|navn)\b.*"
    ),
    "first name": _pattern(rf"{_WHOSE}{_FIRST}|first"),
    "middle name": _pattern(rf"{_WHOSE}(?:middle|mellem) ?{_NAME}"),
    "last name": _pattern(rf"{_WHOSE}{_LAST}|last"),
    "group": _pattern(r"club|klub|team|hold|class|klasse|group|gruppe|town|city|by"),
    "other name": _pattern(rf".*{_NAME}\b.*"),  # a team's or a buyer's, if there is nothing better
}
_ABSENT = (
    r"\b(?:declined|cancell?ed|withdrawn|refunded|regrets|apologies|absent|(?:dropped|pulled) out"
    r"|wait(?:ing)?.?list(?:ed)?|reserve[sr]?|not (?:attending|coming|going|playing)"
    r"|(?:can ?not|can.?t|won.?t|unable to) (?:come|go|attend|make it|play)"
    r"|(?:har )?(?:meldt )?afbud|(?:af|fra)meldte?|annulleret|refunderet|afslået|venteliste"
    r"|forhindret|(?:deltager|kommer|kan) (?:desværre |alligevel )?ikke)\b|[❌✖✗🚫👎]"
)
ABSENCE = _pattern(_ABSENT)
ABSENCE_HEADING = _pattern(rf"\W*(?:\w+ ){{0,3}}(?:{_ABSENT})(?: komme| fra)?(?: \(.*\))?\W*")
GROUP_HEADING = _pattern(
    r"\W*(?:(?:hold|team|group|gruppe|pulje|pool|table|bord|række|class|klasse) (?:\d+|[a-h])"
    r"|\d\. (?:hold|division)|(?:junior|senior)(?:s|er)|beginners|begyndere|guests|gæster|players"
    r"|spillere|deltagere|deltagerliste|tilmeldte|coming|going|kommer|maybe|måske"
    rf"|yes|no|ja|nej|{_ABSENT})(?: [-–(].*)?\W*"
)
TOTAL = _pattern(r"(?:total|i ?alt|sum|count|antal)\b(?: \w+)?\W*\d[^@]*")
ATTENDANCE = _pattern(
    r"\b(?:attend(?:ing|ance)?|coming|come|going|play(?:ing)?|participat\w+|tak(?:e|ing) part"
    r"|join(?:ing)?|make it|available|rsvp|\w*status|response|answer|svar|kommer?|deltage(?:r|lse)?"
    r"|tilmeldt|(?:er du|være|spiller du) med|kan du)\b"
)
# A no to one of these is no reason to leave anybody out.
SIDE_MATTER = _pattern(
    r"dinner|lunch|food|pizza|pay|paid|check|mail|before|until|\bby |spis|middag|frokost|\bmad\b"
    r"|betal|tjek|\bfør\b|kommer du med \w|a guest|gæster? med"
)
_YES = _pattern(r"(?:yes|ja|true|sand|ok)\b.*|[xyj1]|[✓✔✅☑👍].*|accepted|attending|going|tilmeldt")
_MAYBE = _pattern(
    r"\b(?:maybe|tentative|if ?need ?be|not sure|no (?:response|reply)|not responded|måske"
    r"|ved ikke|ikke svaret)\b|^[?❓]+$|^\((?:ok|yes|ja)\)$"
)
_NO = _pattern(r"(?:no|ne[ij]|nein|false|falsk)\b.*|[n0]|out")
_NEGATION = _pattern(r"\b(?:not|cannot|sorry|ikke|desværre)\b|n['’]t\b(?! wait)")


def heading_key(cell: str) -> str:
    """A heading without its case, its punctuation and remarks such as “(required)”."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)", "", cell[:120]).casefold()))


@lru_cache(maxsize=4096)
def heading_of(cell: str) -> Heading | None:
    key = heading_key(cell)
    return next((kind for kind, words in _HEADINGS.items() if words.fullmatch(key)), None)


@lru_cache(maxsize=4096)
def reply_in(text: str, *, asked: bool = False) -> Reply | None:
    """Where people were `asked` whether they come, any negation is a no."""
    if _YES.fullmatch(text):
        return "yes"
    if _MAYBE.search(text):
        return "maybe"
    if ABSENCE.search(text) or (asked and _NEGATION.search(text)):
        return "maybe" if SIDE_MATTER.search(text) else "no"
    return "no" if _NO.fullmatch(text) else None


def reply_under(heading: str) -> Reply | None:
    """Of all who stand under “Maybe (2)” or “Afbud”, but not under “Afbud til Karen”."""
    title = heading.partition(" (")[0]
    return reply_in(title) if " " not in title or ABSENCE_HEADING.fullmatch(title) else None
