"""The translations for a browser. Each script carries its own, so a page fetches no others."""

from collections import defaultdict
from collections.abc import Mapping

import msgspec

from eightoff.shared.i18n.language import LANGUAGES, Language, language

CATALOGUE = "common/catalogue.js"
_STATIC = "server/web/static/"
# What the server says is in no script, so each of these carries the texts of some Python.
_CARRIERS = {
    "common/refusals.js": ("shared/protocol/refusals.py",),
    "seat/setup/settings.js": ("shared/protocol/race_settings.py",),
    "phrases/clubs.js": ("shared/club/daily", "server/club/", "server/rooms/"),
    "phrases/lessons.js": ("shared/coaching/", "server/runtime/jobs/lessons.py"),
    "phrases/tournaments.js": ("server/events/tournament/", "shared/tournament/"),
    "phrases/races.js": ("server/events/", "shared/race/", "shared/protocol/parts.py"),
    CATALOGUE: ("shared/i18n/",),
}


def with_translations(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """And with the catalogue that they are added to. Lines keep their numbers."""
    carried = _by_script()
    of_all = carried.pop(CATALOGUE, {})
    catalogue = {
        code: _about(language(code)) | {"texts": of_all.get(code, {})} for code in LANGUAGES
    }
    translated = {
        script: _first_line(script, carried.get(script, {})) + files.get(script, b"")
        for script in {*carried, *_CARRIERS}
    }
    return {**files, **translated, CATALOGUE: b"export default " + msgspec.json.encode(catalogue)}


def _by_script() -> dict[str, dict[str, dict[str, list[str]]]]:
    """Then by the language, and by the English text."""
    carried: dict[str, dict[str, dict[str, list[str]]]] = defaultdict(lambda: defaultdict(dict))
    for code in LANGUAGES:
        for entry in language(code).entries.translated_entries():
            forms = [*entry.msgstr_plural.values()] or [entry.msgstr]
            for script in filter(None, (_carrier(path) for path, _ in entry.occurrences)):
                carried[script][code][entry.msgid_with_context] = forms
    return carried


def _carrier(source: str) -> str:
    if source.startswith(_STATIC):
        return source.removeprefix(_STATIC)
    return next((script for script, its in _CARRIERS.items() if source.startswith(its)), "")


def _first_line(script: str, texts: Mapping[str, object]) -> bytes:
    added = b"".join(
        b'Object.assign($["%s"].texts,%s);' % (code.encode(), msgspec.json.encode(its))
        for code, its in texts.items()
    )
    return f'import $ from "{"../" * script.count("/")}{CATALOGUE}";'.encode() + added


def _about(words: Language) -> dict[str, object]:
    # A page may not evaluate the catalogue's formula. Past 100, the forms repeat in every language.
    forms = "".join(str(words.plural_form(count)) for count in range(200))
    return {"name": words.name, "decimalSign": words.decimal_sign, "forms": forms}
