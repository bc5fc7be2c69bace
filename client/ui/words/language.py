"""The window's language. Texts are written in English, and looked up by that English."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import Literal

from eightoff.shared.errors import EightOffError

Language = Literal["en", "da"]
_current: Language = "en"


@cache
def danish() -> dict[str, str]:
    return tomllib.loads((resources.files("eightoff.client") / "danish.toml").read_text("utf-8"))


def set_language(language: Language) -> None:
    global _current
    _current = language


def current_language() -> Language:
    return _current


def first_known(locales: Iterable[str]) -> Language:
    """The first language that we speak among locale names such as `da_DK.UTF-8`."""
    for locale in locales:
        if locale[:2].lower() in ("en", "da") and not locale[2:3].isalpha():
            return "da" if locale.lower().startswith("da") else "en"
    return "en"


def tr(template: str, /, **values: object) -> str:
    if _current == "da":
        template = danish().get(template, template)
    shown = {k: explain(v) if isinstance(v, EightOffError) else v for k, v in values.items()}
    return template.format(**shown)


def explain(error: EightOffError) -> str:
    return tr(error.template, **error.values)


def decimal(text: str) -> str:
    """A number or a time with the language's decimal sign."""
    return text.replace(".", ",") if _current == "da" else text


def date_and_time(iso: str) -> str:
    """To the minute."""
    day, _, time = iso[:16].partition("T")
    return f"{'.'.join(day.split('-')[::-1]) if _current == 'da' else day} {time}".strip()


def ordinal(number: int) -> str:
    if _current == "da":
        return f"nr. {number}"
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
