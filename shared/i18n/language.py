"""Texts are written in English, and looked up by that English in the reader's language."""

import gettext
import io
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files

import polib
from msgspec import Struct

from eightoff.shared.errors import EightOffError
from eightoff.shared.text import isolated, nth_that_day

_FOLDER = files("eightoff.shared.i18n")
_BLANK = re.compile(r"\{(\w+)\}")
LANGUAGES = ("en", *sorted(f.name[:-3] for f in _FOLDER.iterdir() if f.name.endswith(".po")))


class Phrase(Struct, frozen=True, omit_defaults=True):
    """A text with its values, to be translated by whoever shows it.

    A value that is a text, such as a name, is shown as it is.
    """

    text: str = ""
    values: "dict[str, int | str | Phrase]" = {}
    plural: str = ""  # the text for many, if the value `count` chooses between the two

    def with_values(self, **values: "int | str | Phrase") -> "Phrase":
        return Phrase(self.text, values, self.plural)


def counted(one: str, many: str, count: int) -> Phrase:
    return Phrase(one, {"count": count}, plural=many)


@lru_cache(maxsize=256)
def nth(n: int) -> Phrase:
    last = 0 if n % 100 in (11, 12, 13) else n % 10
    endings = {1: Phrase("{n}st"), 2: Phrase("{n}nd"), 3: Phrase("{n}rd")}
    return endings.get(last, Phrase("{n}th")).with_values(n=n)


class Language:
    """The words of one language, and its ways with numbers and dates."""

    def __init__(self, code: str) -> None:
        self.code = code
        # Compiled here, so that neither a translator nor an installer has a step to forget.
        source = "" if code == "en" else _FOLDER.joinpath(f"{code}.po").read_text("utf-8")
        self.entries = polib.pofile(source)
        self._words = gettext.GNUTranslations(io.BytesIO(self.entries.to_binary()))
        self.plural_form: Callable[[int], int] = vars(self._words)["plural"]
        self.name = self.trc("the name of this language", "English")
        self.decimal_sign = self.trc("decimal sign", ".")

    def tr(self, text: str, /, **values: object) -> str:
        return self._filled(self._words.gettext(text) if text else "", values)

    def trn(self, one: str, many: str, count: int, /, **values: object) -> str:
        """In the plural form that `count` takes, which also fills the blank of that name."""
        return self._filled(self._words.ngettext(one, many, count), values | {"count": count})

    def trc(self, context: str, text: str, /, **values: object) -> str:
        """For a text that needs explaining, or that is not translated alike everywhere."""
        return self._filled(self._words.pgettext(context, text), values)

    def say(self, said: Phrase | EightOffError | None) -> str:
        if said is None:
            return ""
        if isinstance(said, EightOffError):
            return self.tr(said.template, **said.values)
        if said.plural and isinstance(count := said.values.get("count"), int):
            return self._filled(self._words.ngettext(said.text, said.plural, count), said.values)
        return self.tr(said.text, **said.values)

    def decimal(self, figure: str) -> str:
        return figure.replace(".", self.decimal_sign)

    def ordinal(self, n: int) -> str:
        return self.say(nth(n))

    def date_and_time(self, iso: str) -> str:
        """To the minute."""
        day, _, time = iso[:16].partition("T")
        if parts := re.fullmatch(r"(?P<year>\d+)-(?P<month>\d+)-(?P<day>\d+)", day):
            day = self.tr("{year}-{month}-{day}", **parts.groupdict())
        return f"{day} {time}".strip()

    def evening_date(self, iso: str, nth: int = 1) -> str:
        return nth_that_day(self.date_and_time(iso), nth)

    def _filled(self, text: str, values: Mapping[str, object]) -> str:
        """Not by `str.format`, which a phrase from a server could make raise or fill the memory."""
        return _BLANK.sub(lambda blank: self._shown(values.get(blank[1], blank[0])), text)

    def _shown(self, value: object) -> str:
        if isinstance(value, (Phrase, EightOffError)):
            return self.say(value)
        return isolated(format(value))


@cache
def language(code: str) -> Language:
    """One of `LANGUAGES`."""
    return Language(code)


def first_known(locales: Iterable[str]) -> str:
    """The first language that there are words for, among names such as `da_DK.UTF-8`."""
    codes = (re.split("[^a-z]", locale.lower())[0] for locale in locales)
    return next((code for code in codes if code in LANGUAGES), "en")
