"""What its shape says of a line or a cell: a list's item, a name, a figure or a sentence."""

import re
from functools import lru_cache

from eightoff.shared.formats.entrants import words

BULLET = re.compile(r"[•◦▪●○■‣·☐👉] ?|(?:[-*+–—>](?: |$))+(?:\[[ xX]?\] )?|-(?=[^\W\d])|[a-z]\) ")
NUMBER = re.compile(r"[#(]?(\d{1,3})(?:\ufe0f?\u20e3 ?| ?[-–—.):]+(?!\d)(?: ?-)? ?| |$)")
ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]++")
# A link, a time, a figure with a label, an exclamation, a comment, a rule or a mail's end.
NOTE = re.compile(
    r"https?://|www\.|\d[:.]\d\d|: ?\d|\w[!?]\W*$|^(?:(?:#|//) |```|sep=)|^[\W_]+$"
    r"|(?i:^(?:mvh|venlig hilsen|(?:best |kind )?regards|thanks)\b)"
)
_DATA = re.compile(r"\S+@\S+|https?://\S+|\d+[-/.:]\d+\b.*")
_PARTICLE = re.compile(r"\b(?:a[fl]|bin|ibn|d[aeiou]|de[lr]|dos|el|l[ae]|te[nr]|v[ao]n)\b")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ ,.'’-])*")
_SYMBOLS = "\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"  # ticks and smileys
_BEFORE_A_NAME = re.compile(rf"[ *_{_SYMBOLS}]*")
_REMARK = re.compile(
    rf"(?<=[^\d=])\+ ?\d| [-–—] |(?:[(\[]|, )[a-zæøå+]|[{_SYMBOLS}]|[*_?]+$| \S+@| \+?\d[\d ]{{7}}"
)


@lru_cache(maxsize=4096)
def is_wordy(cell: str) -> bool:
    """Whether a cell could be a name, unlike a figure, a date, an address or an answer."""
    return any(map(str.isalpha, cell)) and not _DATA.fullmatch(cell) and not words.reply_in(cell)


def is_header(cells: list[str]) -> bool:
    """Beside a number or an address, “Player” is somebody's role."""
    headings = set(map(words.heading_of, cells[:100]))
    named = not headings.isdisjoint(("name", "first name", "last name"))
    return named and not cells[0].isdecimal() and not any(map(ADDRESS.search, cells))


def is_sentence(text: str) -> bool:
    """“Bring a laptop”, but neither “Maria de los santos” nor “anne marie holm”."""
    parts = text.split()
    has_small_words = any(map(str.islower, parts)) and not _PARTICLE.search(text)
    return len(parts) > 6 or (has_small_words and len(parts) > (3 if text.islower() else 2))


def is_like_a_name(text: str) -> bool:
    """Letters only, with capitals in all its words or in none."""
    parts = text.split()
    evenly = text.islower() or not any(map(str.islower, parts)) or bool(_PARTICLE.search(text))
    return evenly and not is_sentence(text) and _NAME.fullmatch(text) is not None


def is_surname_first(text: str) -> bool:
    """As “Holm, Åse” is, and neither “Åse Holm, Odense” nor “Bo, captain”."""
    surname, comma, first = text.partition(", ")
    one_surname = len(_PARTICLE.sub("", surname).split()) == 1
    return one_surname and bool(comma) and "," not in first and is_like_a_name(text)


def is_punctuated_by_hand(line: str) -> bool:
    """People put a space after a comma, and programs put none between cells."""
    first = line.partition(",")[0]
    listed = BULLET.match(first) or (NUMBER.match(first) and is_wordy(first)) or ": " in first
    return ", " in line and bool(listed or is_surname_first(line) or is_sentence(first))


def split_remark(text: str) -> tuple[str, str]:
    """The name, and what stands beside it: “✅”, “+1”, “(afbud)”, “- paid” or an address."""
    name = _BEFORE_A_NAME.sub("", text, count=1)
    if absence := words.ABSENCE.search(name):
        name = name[: absence.start()] or name[absence.end() :].lstrip(" )]:-–")
    if (answer := re.match(r"(.+?)[(,:] ?([^()]+)", name)) and words.reply_in(answer[2]):
        name = answer[1]
    if remark := _REMARK.search(name, 1):
        name = name[: remark.start()]
    name = name.rstrip(" ([,:-–") if name != text else name
    return (name, text.replace(name, "", 1).strip(" ()[]<>,:*_-–—")) if name else (text, "")
