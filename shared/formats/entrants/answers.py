"""Whether somebody on an entrant list is coming, by an answer or a remark."""

import re
from functools import lru_cache, partial

_pattern = partial(re.compile, flags=re.IGNORECASE)

_ABSENT = (
    r"declined?|cancell?ed|cancell?ations?|withdrawn|withdrew|withdrawals?|refunded|regrets"
    r"|rejected|apologies|absent|(?:dropped|pulled) out|no.show|wait(?:ing)?.?list(?:ed)?"
    r"|not (?:attending|coming|going|playing|participating)|(?:can ?not|can['’]?t|won['’]?t"
    r"|will not|unable to) (?:come|go|attend|make it"
    r"|play|be there)|(?:har )?(?:meldt |melder )?afbud"
    r"|afmeldte?|frameldte?|udmeldt|(?:har )?meldt fra|aflyst|annulleret|afslået|afvist|udgået"
    r"|forhindret|trukket sig|(?:deltager|deltar|kommer|kan|spiller) (?:desværre |alligevel )?"
    r"(?:ikke|inte|ej)|ikke tilmeldt|venteliste|avmeldt|avbud|forfall|avslått|kansellert|avlyst"
    r"|återbud|avbokad|avanmäld|avböjt|tackat nej|väntelista|abgesagt|absagen?|abgemeldet"
    r"|abgelehnt|storniert|verhindert|(?:kommt|komme|kann) nicht|nimmt nicht teil|warteliste"
)
_ABSENCE = _pattern(rf"\b(?:{_ABSENT})\b")
_ONLY_ABSENCE = _pattern(rf"\W*(?:{_ABSENT})\b(?: (?:fra|from|by))?[\W\d]*")
_ABSENCE_FIRST = _pattern(rf"\W*(?:(?:sorry|desværre|i|jeg|has|have|er)\W+)*(?:{_ABSENT})\b")
_ABSENCE_THEN_NAME = _pattern(
    rf"[(\[]?({_ABSENT})\b[)\]:]?(?: (?:[-–]|fra|from))? (?-i:([A-ZÆØÅ].*))"
)
_NAME_THEN_REMARK = _pattern(rf"(.+?)(?: ?[(\[,:]| [-–—]|(?= (?:{_ABSENT})\b)) ?(\b.*)")
_STRUCK_OUT = re.compile(r"~+([^~]+)~+")
_PARTLY = _pattern(r"\b(?:before|until|till|after|late|round|før|inden|efter|senere|runde|kl)\b")
_UNSURE = _pattern(
    r"\b(?:maybe|tentative|perhaps|pending|invited|no (?:response|reply|answer)|not responded|none"
    r"|måske|foreløbig|ved ikke|ikke svaret|afventer|kanske|kanskje|vielleicht)\b|^\?+$"
)
_NO = _pattern(r"(?:no|nej|nei|nein|false|falsk|sorry|desværre)(?:\W.*)?|n|0")
_YES = _pattern(r"(?:yes|ja|true|sand|x|y|j|1|✓|✔)(?:\W.*)?")
_COMING = _pattern(
    r"accept|confirm|attend|going|coming|regist|check|approved|active|organi[sz]er|\bok\b|\bin\b"
    r"|tilmeldt|påmeldt|anmäld|bekr[aæä]ft|delta|kommer"
    r"|godkend|aktiv|angemeldet|zusage|zugesagt|complete"
)
_ATTENDING = (
    r"attend\w*|coming|come|going|play(?:ing)?|participa\w+|tak(?:e|ing) part|join(?:ing)?|make it"
    r"|rsvp|status|response|reply|answer|svar|antwort|confirmed|accepted|kommer?|delta\w*|tilmeldt"
    r"|\w+meldingsstatus|påmeldt|anmäld|spiller|er du med|teilnahme|nimmst|kommst|zusage|dabei"
)
_ATTENDANCE = _pattern(rf"\b(?:{_ATTENDING})\b")
# With other words than these it may be another question: “Coming by train?”.
_PLAIN_QUESTION = _pattern(
    rf"(?:\W*+(?:{_ATTENDING}|{_ABSENT}|will|are|can|do|you|be|able|to|the|this|in|on|at|us|yes|no"
    r"|y|n|event|order|ticket|registration|kan|vil|vill|skal|har|du|i|til|på|den|d|med|ja|nej|nei"
    r"|nein|teil|am|eight|off|\w*(?:tournament|turnering|turnier|tävling|mesterskab)\w*"
    r"|\w+da[gy]|tonight|aften|\d+)\b)++\W*"
)
_SIDE_MATTER = _pattern(
    r"dinner|lunch|meal|food|pizza|party|\bcar\b|\bbus\b"
    r"|before|previous|last year|newsletter|pay|paid"
    r"|guest|spis|middag|frokost|\bmad|kaffe|fest|\bbil\b|\bfør\b|tidligere|sidste år|nyhedsbrev"
    r"|betal|gæst|essen|zahlung"
)


def is_only_absence(text: str) -> bool:
    return _ONLY_ABSENCE.fullmatch(text) is not None


def verdict_of(remark: str) -> bool | None:
    """Whether a remark on someone leaves them playing. None if it is in doubt."""
    if _STRUCK_OUT.fullmatch(remark):
        return False
    if not _ABSENCE.search(remark):
        return None if _UNSURE.search(remark) else True
    # “Can't come before seven” and “afbud til spisning” are from people who play.
    return None if _SIDE_MATTER.search(remark) or _PARTLY.search(remark) else False


def split_answer(cell: str) -> tuple[str, str]:
    """The name and the remark in “Ib Holm (afbud)”; no remark unless it is about coming."""
    if struck := _STRUCK_OUT.fullmatch(cell):
        return struck[1], cell
    if verdict_of(cell) is True:
        return cell, ""
    if match := _ABSENCE_THEN_NAME.fullmatch(cell):
        return match[2], match[1]
    match = _NAME_THEN_REMARK.fullmatch(cell)
    if match and verdict_of(match[2]) is not True:
        return match[1], match[2].strip(" )]")
    return cell, ""


@lru_cache(maxsize=4096)
def asks_about_playing(question: str) -> bool:
    return _ATTENDANCE.search(question) is not None


@lru_cache(maxsize=4096)
def is_coming(question: str, answer: str) -> bool | None:
    """What one cell, under its header, says of whether someone plays. None if it is in doubt."""
    if _SIDE_MATTER.search(question):
        return True
    plainly = _PLAIN_QUESTION.fullmatch(re.sub(r"\([^()]*\)", "", question)) is not None
    if plainly and _ABSENCE.search(question):
        return not (_YES.fullmatch(answer) or is_only_absence(answer))
    if plainly and asks_about_playing(question):
        verdict = verdict_of(answer) and not _NO.fullmatch(answer)
        known = _YES.fullmatch(answer) or _COMING.search(answer) or _SIDE_MATTER.search(answer)
        return None if verdict and answer[0].isalpha() and not known else verdict
    if asks_about_playing(question) and _NO.fullmatch(answer):
        return None
    if not _ABSENCE.search(answer):
        return True
    # Further into a comment it may be about anything: “my brother has cancelled”.
    return verdict_of(answer) if _ABSENCE_FIRST.match(answer) else None
