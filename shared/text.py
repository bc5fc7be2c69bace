"""Text from people and their files, made safe to compare, print and draw."""

import codecs
import re
import unicodedata

# Controls, surrogates, private use, and format characters such as direction overrides.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Co"})
# Persian, Indic scripts and emoji need the joiners to look right.
_JOINERS = "\u200c\u200d"
# Classed as letters, marks or symbols, yet they draw nothing.
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_NO_PART_OF_A_NAME = dict.fromkeys([*map(ord, _JOINERS), *range(0xFE00, 0xFE10)])
_SPELLED_OUT = str.maketrans({"æ": "ae", "ä": "ae", "ø": "o"})


def printable(text: str) -> str:
    """The text with line breaks and tabs as spaces, and without control characters."""
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or not (char in _BLANKS or unicodedata.category(char) in _UNPRINTABLE)
    )


def clean(text: str) -> str:
    """One printable line with single spaces, as a name or a chat message is shown."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def name_key(name: str) -> str:
    """What two names share when people would take them for the same name."""
    folded = unicodedata.normalize("NFKC", clean(name).translate(_NO_PART_OF_A_NAME)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def spelling_key(name: str) -> str:
    """What two spellings of a name share: Kjærgaard, Kjærgård and Kjaergard; Renée and Renee."""
    letters = unicodedata.normalize("NFD", name_key(name).translate(_SPELLED_OUT))
    # Only Latin accents go: in other scripts a mark can be what makes the name.
    plain = re.sub(r"[\u0300-\u036f\s.'’-]", "", letters)
    return plain.replace("aa", "a").replace("oe", "o") or name_key(name)


def excerpt(text: str, length: int = 30) -> str:
    """The start of some input, fit to be quoted in an error."""
    return clean(text[:length]) + ("…" if len(text) > length else "")


def decode(data: bytes) -> str:
    """Read a text file in whichever encoding an editor or a spreadsheet saved it."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    even_zeros, odd_zeros = data[::2].count(0), data[1::2].count(0)
    if max(even_zeros, odd_zeros) > len(data) / 4:
        return data.decode("utf-16-be" if even_zeros > odd_zeros else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
