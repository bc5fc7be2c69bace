"""What its words say of a cell in an entrant list, in Danish, English and their neighbours."""

import re
from enum import Enum, auto
from functools import lru_cache

from eightoff.shared.formats.entrants.answers import is_only_absence
from eightoff.shared.formats.entrants.names import PARTICLES


class Heading(Enum):
    """What a column's header says that it holds."""

    NAME = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()
    # A team's name or a user name, which serves only where there is nothing better.
    LESSER_NAME = auto()
    # Something that differs between two people of one name, and that can be shown in public.
    AFFILIATION = auto()
    # The same, but private.
    PERSONAL = auto()
    OTHER = auto()


NAMING = (
    Heading.NAME,
    Heading.FIRST_NAME,
    Heading.MIDDLE_NAME,
    Heading.LAST_NAME,
    Heading.LESSER_NAME,
)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_PERSON = (
    r"(?:players?|entrants?|participants?|competitors?|contestants?|attendees?|members?"
    r"|spiller(?:e|ens?|ne)?|delta[gk]er(?:e|ens?|ne)?|medlem(?:mer|mar)?|tilmeldte?|påmeldte?"
    r"|spelare(?:ns)?|deltagare(?:ns)?|anmälda|(?:spieler|teilnehmer)(?: ?in(?:nen)?)?"
    r"|teilnehmende|mitglied(?:er)?|spelers?|deelnemers?|pelaajat?|osallistujat?|joueurs?)"
)
_ASKING = (
    r"(?:(?:please )?(?:what is|what s|enter|write|type|hvad er|hva er|vad är|skriv|indtast|angiv"
    r"|ange|oppgi)(?: venligst)? )?"
    rf"(?:(?:your|ditt?|dein|ihr|{_PERSON}(?: ?s)?|deltagar|spelar) ?)?"
)
_NAME = r"(?:name[sn]?|navne?|namn|naam)"
_FIRST = rf"(?:(?:first|given|fore|christian|for|för|vor|voor) ?{_NAME}|etunimi|prénom|imię)"
_LAST = rf"(?:(?:last|family|sur|efter|etter|nach|familien|zu|achter) ?{_NAME}|sukunimi|nazwisko)"
_AND = r"(?:(?:and|og|och|und|en) )?"
_HEADINGS = {
    Heading.NAME: (
        rf"{_PERSON}|{_ASKING}(?:(?:full|fulde|fuldt|full[et]|fullständig(?:t|a)|hela"
        rf"|voll(?:ständig)?er|volledige) ?)?{_NAME}(?: (?:of|på|des) (?:the )?{_PERSON}s?| please"
        rf"| tak)?|(?:hvad hedder|hva heter|vad heter|wie heisst) du|who are you|nimi|nafn|nom"
        rf"|nombre|{_ASKING}(?:(?:{_FIRST}|first|for|för|vor) {_AND}{_LAST}"
        rf"|(?:{_LAST}|name|last) {_AND}(?:{_FIRST}|first))"
    ),
    Heading.FIRST_NAME: rf"{_ASKING}{_FIRST}(?: [se])?|first",
    Heading.MIDDLE_NAME: rf"{_ASKING}(?:middle|mellem|mellom|mellan) ?{_NAME}|middle",
    Heading.LAST_NAME: rf"{_ASKING}{_LAST}|last",
    Heading.LESSER_NAME: (
        rf"{_ASKING}(?:(?:club|team|user|nick|display|screen|klubb?|hold|lag|bru[gk]er|kalde|kalle"
        rf"|kæle|användar|smek|benutzer|spitz|vereins) ?{_NAME}|alias|handle|team|hold)"
    ),
    Heading.AFFILIATION: (
        rf"{_ASKING}(?:din )?(?:club|klubb?|f[oö]rening|verein|mannschaft|lag|city|town|by|stad"
        r"|(?:wohn)?ort|stadt|sted|country|land|school|skole|skola|schule|class|klasse?|afdeling"
        r"|department|company|firma|group|gruppe?|seura)"
    ),
    Heading.PERSONAL: (
        rf"(?:(?:your|din|dit|{_PERSON}) ?)?(?:(?:e ?mail|mail|e ?post|mejl)(?: ?add?resse?)?"
        r"|(?:phone|mobile)(?: number)?|tlf(?: nr)?|(?:telefon|mobil)(?:nummer)?|handy"
        r"|age|alder|ålder|alter|born|født|fødselsår|add?resse?|medlemsn(?:umme)?r)"
    ),
    Heading.OTHER: (
        rf"(?:(?:your|din|dit|{_PERSON}|start) ?)?(?:nr|no|number|nummer|id)|paid|betalt|betald"
        r"|bezahlt|timestamp|tidsstempel|tidsmerke|tidsstämpel|zeitstempel|date|dato|datum"
        r"|(?:start|completion) time|starttidspunkt|place|plads|plats|platz|placering|rank|seed"
        r"|seedning|rating|points?|poäng|poeng|punkte|score|notes?|comments?|status|rsvp|response"
        r"|svar|antwort|kommentar(?:er)?|bemærkning(?:er)?|bemerkung|merknad|fee|gebyr|amount|beløb"
    ),
}
_HEADING_PATTERNS = {heading: re.compile(pattern) for heading, pattern in _HEADINGS.items()}
_LONGEST_HEADING = 120

_BULLET = r"[•◦▪●○■‣·☐] ?|[-*+–—](?: |$)(?:\[[ xX]?\] )?"
_MARKER = re.compile(rf"{_BULLET}|[#(]?\d{{1,3}}(?: ?[.):](?!\d) ?| ?[-–—](?: |$)| )|-(?=[^\W\d])")
_SURE_MARKER = re.compile(rf"{_BULLET}|\d{{1,3}}[.)] ")
_DATA = _pattern(
    r"[^\s@]+@[^\s@]+\.\w+|https?://\S+|yes|no|ja|nej|nei|nein|true|false|sand|falsk|x|n/a"
    r"|(?:un|not )?paid|(?:ikke )?betalt|(?:kr|dkk|eur|usd)\.? ?[\d.,-]+"
    r"|[\d., -]+(?:kr|dkk|eur|usd)\.?|\d+(?:st|nd|rd|th)"
    r"|\d+[-/.]\d+[-/.]\d+.*|\d+[-. ]+\w{3,9}[-. ]+\d{2,4}"
)
_TOTAL = r"(?:grand |sub)?totalt?|i ?alt|til sammen|(?:ins)?gesamt"
_TOTAL_OR_NAME = r"sum|summ[ae]|antall?|anzahl|count"
_TOTAL_WORD = _pattern(rf"(?P<sure>{_TOTAL})|{_TOTAL_OR_NAME}")
_TOTAL_LINE = _pattern(
    rf"(?:{_TOTAL}|{_TOTAL_OR_NAME}|number of)(?=[\W\d])(?:[\W\d]|{_PERSON}|antal|{_TOTAL})++"
    rf"|\d+ {_PERSON}(?: in total| {_TOTAL})?\.?"
)
_NOTE = _pattern(
    r"(?:notes?|nb|n\.b\.|obs|p\.?s\.?|bemærk(?:ning)?|husk|hinweis|source|kilde) ?[:!].*|ps\. .*"
    r"|(?:last |sidst )?(?:updated|exported|generated|printed|opdateret|udskrevet|eksporteret"
    r"|uppdaterad|oppdatert)\b.+"
    rf"|(?:{_PERSON}|deltagar|start) ?list[ea]?|(?:list of|liste over) {_PERSON}"
    r"|(?:#|//) \D.*|[-=_*–—:]{3,}|-{3,} .* -{3,}|```\w*|(?:page|side) \d+ (?:of|af) \d+"
    r"|(?:from|to|cc|subject|sent|date|fra|til|emne|sendt|dato|från|ämne|von|betreff|gesendet"
    r"|time|tid|sted|venue|tlf|tel|phone)\.?: .*|>+|.* (?:wrote|skrev|schrieb)\b.*:"
    r"|(?:sent from|sendt fra|skickat från) .*|(?:see you|vi ses)\b.*"
)
_GREETING = _pattern(
    r"(?:hi|hello|hey|dear|hej|hei|hejsa|kære|kjære|hallo|liebe|goddag|good (?:morning|evening))"
    r"(?:[,!]*| [^,]*[,!]?)"
)
_SIGN_OFF = _pattern(
    r"(?:mvh|m\.v\.h|(?-i:[VvKk]h|[Dd]bh)"
    r"|(?:med )?(?:venlige?|vennlig|vänliga?|kærlig|mange|(?:de )?bedste)"
    r" h[iä]ls\w+|hilsen|hälsningar|(?:best|kind|warm) (?:regards|wishes)|regards|sincerely"
    r"|(?:viele|beste|liebe|mit freundlichen) grü(?:ß|ss)en?)\b.*"
    r"|(?:thanks|thank you|many thanks|cheers|best(?=,)|(?:på forhånd |mange )?takk?(?=[,!.])|--)"
    r"[,!.]?"
)
_EVENT = (
    r"tournament|turnering|turnier|tävling|championship|m[eä]st[ea]rska[bp]|meisterschaft"
    r"|eight ?off|sign.?ups?\b|tilmeld|påmeld|anmäl|anmeld|entrants|participants|\bplayers\b"
    r"|delta[gk][ea]r(?:e|list)|spiller(?:e|liste)|teilnehmer|klubaften|club night"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?:the )?\d"
    r"|(?:man|tirs|ons|tors|fre|lør|søn)dag,? (?:den |d\. ?)?\d"
)
_EVENT_TITLE = _pattern(_EVENT)
_TITLE = _pattern(rf"{_EVENT}|\b(?:list|liste|cup)\b|\b20\d\d\b|:(?: |$)")
_SMALL_WORD = _pattern(
    r"the|to|is|are|and|of|for|on|in|at|an?|we|you|will|be|with|please|remember|bring|include|here"
    r"|this|who|if|not|have|has|from|by|er|og|vi|jeg|til|på|med|har|det|ikke|husk|skal|kan|her|som"
    r"|hvis|i|om|fra|en|et|kl|och|att|är|inte|ist|sind|und|die|bitte|wir|nicht|zu|mit|für"
)
_SECTION = _pattern(
    r"(?:(?:hold|team|lag|group|gruppe?|pulje|pool|heat|table|bord|tisch|division|række|klasse?"
    r"|class|round|runde|section|mannschaft) (?:\d{1,2}|[a-h]|[ivx]{1,4}|rød|blå|grøn|gul|red|blue"
    r"|green|yellow)|(?:\d{1,2}\.? |[a-h][ -])(?:hold|division|række|klasse|pulje)"
    r"|(?:junior|senior|veteran)(?:s|er|e|en)|beginners|(?:ny)?begyndere|nybörjare|anfänger|øvede"
    r"|advanced|adults|children|kids|voksne|børn|vuxna|erwachsene|kinder|women|ladies|damer|herrer"
    r"|herrar|damen|herren|kvinder|mænd|guests|gæster|u ?\d\d|reserve[sr]|tilmeldte|confirmed"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:man|tirs|ons|tors|fre|lør|søn)dag|\w+holdet"
    r"|coming|attending|going|accepted|kommer|maybe|måske)(?: \(.*\)|(?: [-–]|,) .*\d.*)?"
)


def heading_key(cell: str) -> str:
    """A heading without its case, its punctuation and remarks such as “(required)”."""
    text = re.sub(r"\([^()]*\)", "", cell[:_LONGEST_HEADING]).casefold()
    return " ".join(re.findall(r"[^\W_]+", text)) or cell


@lru_cache(maxsize=4096)
def heading_of(cell: str) -> Heading | None:
    if cell == "#":
        return Heading.OTHER
    key = heading_key(cell)
    return next((kind for kind, words in _HEADING_PATTERNS.items() if words.fullmatch(key)), None)


def split_marker(cell: str, *, surely: bool = False) -> tuple[str, str]:
    """A list's number or bullet, and the rest. `surely` spares the likes of “50 Cent”."""
    match = (_SURE_MARKER if surely else _MARKER).match(cell)
    return (match[0], cell[match.end() :]) if match else ("", cell)


def is_wordy(cell: str) -> bool:
    """Whether a cell reads as a name would, unlike a number, a date, an address or a tick."""
    return any(map(str.isalpha, cell)) and not _DATA.fullmatch(cell[:_LONGEST_HEADING])


def is_total(cells: list[str], *, last: bool) -> bool:
    """“Antal” and “Sum” are also names, so they need a figure, and nothing that a person has."""
    first, *others = cells
    if word := _TOTAL_WORD.fullmatch(first):
        personal = any("@" in c or (is_wordy(c) and not _TOTAL_LINE.fullmatch(c)) for c in others)
        counted = any(cell[0].isdecimal() for cell in others)
        if word["sure"]:
            return not personal or (last and counted)
        return last and counted and not personal
    return _TOTAL_LINE.fullmatch(first) is not None


def is_note(cell: str) -> bool:
    return _NOTE.fullmatch(cell) is not None


def is_greeting(cell: str) -> bool:
    return _GREETING.fullmatch(cell) is not None


def is_sign_off(cell: str) -> bool:
    return _SIGN_OFF.fullmatch(cell) is not None


def is_sentence(cell: str) -> bool:
    """Small letters alone make no sentence: “Maria de los santos garcia” is a name."""
    words = [word for word in cell.split() if word not in PARTICLES]
    lower = sum(word.islower() for word in words)
    small = sum(_SMALL_WORD.fullmatch(word.strip(",.!?:")) is not None for word in words)
    if cell.endswith((".", "!", "?")) and not re.search(r"\b(?:\w|jr|sr)\.$", cell.casefold()):
        return (small > 0 and lower > 1) or lower >= max(len(words) - 1, 3)
    return len(words) > 3 and (lower + small > len(words) - 1) and small > 0 and lower > 2


def is_title(cell: str) -> bool:
    return _TITLE.search(cell) is not None or is_sentence(cell)


def names_an_event(cell: str) -> bool:
    return _EVENT_TITLE.search(cell) is not None


def undecorated(cell: str) -> str:
    return cell.strip(" :#*=_[]–—-")


def is_section(cell: str) -> bool:
    """By its words alone, as “Hold A”, “Juniors” and “Afbud” are."""
    text = undecorated(cell)
    return bool(_SECTION.fullmatch(text) or is_only_absence(text))


def labelled_section(cell: str) -> tuple[str, str] | None:
    """The two parts of “Afbud: Ib, Gry”."""
    label, _, names = cell.partition(": ")
    return (label, names) if is_wordy(names) and is_section(label) else None
