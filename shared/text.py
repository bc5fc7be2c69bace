"""Text from people and their files, made safe to compare, print and draw."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from operator import eq

# Controls, surrogates, private use, and format characters such as direction overrides.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Co"})
# Persian, Indic scripts and emoji need the joiners to look right.
_JOINERS = "\u200c\u200d"
# Classed as letters, marks or symbols, yet they draw nothing.
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_NO_PART_OF_A_NAME = dict.fromkeys([*map(ord, _JOINERS), *range(0xFE00, 0xFE10)])
# Unicode, and what Western Excel saves on Windows, on a Mac and "for MS-DOS". Left to choose among
# all encodings, a detector has too little to go by in a short list of names.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman", "cp850")
_SPELLED_OUT = str.maketrans({"æ": "ae", "ä": "ae", "ø": "o"})
# Unicode's blocks for Hebrew, Arabic and the other scripts that are written that way.
_RIGHT_TO_LEFT = re.compile(
    r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_SHORTEST_MISTYPED = 4  # Bo and Ib, or Lis and Liv, are different people
LONGEST_NAME = 40  # unless a server is told otherwise
LONGEST_CHAT = 300
FSI, PDI = "\u2068", "\u2069"  # the start and the end of an isolate


def printable(text: str, keep: str = "") -> str:
    """The text with line breaks and tabs as spaces, and without control characters."""
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or not (char in _BLANKS or unicodedata.category(char) in _UNPRINTABLE)
        or char in keep
    )


def clean(text: str) -> str:
    """One printable line with single spaces, as a name or a chat message is shown."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def isolated(text: str) -> str:
    """Fit to be shown inside a line: it reads its own way, and moves nothing around it."""
    return FSI + text + PDI if has_right_to_left(text) else text


def listed(parts: Iterable[str], between: str = ", ") -> str:
    """Joined for showing, from left to right whichever way each part reads."""
    return between.join(map(isolated, parts))


@lru_cache(maxsize=4096)  # a room compares each new name with all that it has
def name_key(name: str) -> str:
    """What two names share when people would take them for the same name."""
    folded = unicodedata.normalize("NFKC", clean(name).translate(_NO_PART_OF_A_NAME)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


@lru_cache(maxsize=4096)
def spelling_key(name: str) -> str:
    """What two spellings of a name share: Kjærgaard, Kjærgård and Kjaergard; Renée and Renee."""
    letters = unicodedata.normalize("NFD", name_key(name).translate(_SPELLED_OUT))
    # Only Latin accents go: in other scripts a mark can be what makes the name.
    plain = re.sub(r"[\u0300-\u036f\s.'’-]", "", letters)
    return plain.replace("aa", "a").replace("oe", "o") or name_key(name)


@lru_cache(maxsize=4096)
def name_words(name: str) -> frozenset[str]:
    """Its words, each as `spelling_key` has it."""
    return frozenset(map(spelling_key, re.findall(r"[^\s-]+", name)))


def is_alike(one: str, other: str) -> bool:
    """Whether to ask if two names are one person's: Åse and Aase, or Lis and Lis Holm."""
    words, others = name_words(one), name_words(other)
    if spelling_key(one) == spelling_key(other):
        return True
    return bool(words and others) and (words <= others or others <= words)


def is_a_slip(typed: str, word: str) -> bool:
    """Whether one letter is left out, added or wrong, or two are swapped: Mete for Mette."""
    if abs(len(typed) - len(word)) > 1 or max(len(typed), len(word)) < _SHORTEST_MISTYPED:
        return False
    same = len([*takewhile(bool, map(eq, typed, word))])
    one, other = typed[same:], word[same:]
    swapped = one[1::-1] + one[2:]
    near = one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
    return near and (typed + word).isalpha()


def is_mistyped(typed: str, name: str) -> bool:
    """Whether each word that was typed is one of the name's, or a slip for one."""
    words, others = name_words(typed), name_words(name)
    return bool(words) and all(
        word in others or any(is_a_slip(word, other) for other in others) for word in words
    )


def begins(typed: str, name: str) -> bool:
    """Whether each word that was typed begins the name, or a word of it."""
    parts = [spelling_key(name), *name_words(name)]
    return all(any(part.startswith(word) for part in parts) for word in name_words(typed))


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Finds them in any case, also before a genitive's s, but not inside a longer word."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![a-z])(?:{choices})(?=s?(?![a-z]))", re.IGNORECASE)


def nth_that_day(date: str, nth: int) -> str:
    """A date that tells a club's second evening on it from the first: `2026-12-25 (2)`."""
    return f"{date} ({nth})" if nth > 1 else date


def excerpt(text: str, length: int = 30) -> str:
    """The start of some input, fit to be quoted in an error."""
    return clean(text[:length]) + ("…" if len(text) > length else "")


def decode(data: bytes) -> str:
    """Read a text file in whichever encoding an editor or a spreadsheet saved it."""
    import chardet  # late, since most starts read no file

    sample = data.replace(b"\0", b" ")  # or one stray NUL makes a short file look like UTF-16
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", "replace")


def some_of(names: Sequence[str], most: int) -> str:
    """The first few, and how many more there are."""
    if len(names) <= most:
        return listed(names)
    return f"{listed(names[:most])} +{len(names) - most}"


def format_time(milliseconds: int, decimals: int = 0) -> str:
    """`3:07`, `3:07.4` or `1:03:07`. Never rounded up, as on a stopwatch."""
    seconds, fraction = divmod(max(milliseconds, 0), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return whole + f".{fraction:03}"[: decimals + 1] if decimals else whole
