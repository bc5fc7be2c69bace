"""The language that the window speaks just now."""

from eightoff.shared.errors import EightOffError
from eightoff.shared.i18n.language import Language, Phrase, language
from eightoff.shared.text import format_time

_current = language("en")


def set_language(code: str) -> None:
    global _current
    _current = language(code)


def current_language() -> Language:
    return _current


def tr(text: str, /, **values: object) -> str:
    return _current.tr(text, **values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    return _current.trn(one, many, count, **values)


def say(said: Phrase | EightOffError | None) -> str:
    return _current.say(said)


def ordinal(number: int) -> str:
    return _current.ordinal(number)


def exact_time(milliseconds: int, decimals: int = 1) -> str:
    return _current.decimal(format_time(milliseconds, decimals))
