"""The files that a browser loads: those in `static`, and the catalogue's words for them."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

import msgspec

from eightoff.server.web.page import HTML, NOT_FOUND, Later, Page, PageRequest, Site
from eightoff.shared.i18n.language import LANGUAGES, Language, language

_TYPES = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8"}
# Nothing inline and nothing from elsewhere, so that a name could not run even as markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
_TEXTS_ON_PAGES = ("server/web/", "shared/tournament/")


def document(path: str, name: str, **markup: str) -> Page:
    """A page, with `{static}` and its other blanks filled in."""
    # Relative, since a proxy may have put the server under a path of its own.
    static = "../" * (path.count("/") - 1) + f"static/{_version()}"
    text = _files()[name].decode().format(static=static, **markup)
    return Page(text.encode(), HTML, policy=_POLICY)


def file(request: PageRequest, site: Site, path: str) -> Later:
    return Later.of(_file, path)


def _file(path: str) -> Page:
    version, _, name = path.partition("/")
    kind = _TYPES.get(name.rpartition(".")[2])
    if not kind or name not in _files():
        return NOT_FOUND
    # The path changes with the contents, so a browser can keep a file and never have a stale one.
    lifetime = "max-age=31536000, immutable" if version == _version() else "no-store"
    return Page(_files()[name], kind, cache=lifetime)


@cache
def _files() -> dict[str, bytes]:
    folders = files("eightoff.server.web").joinpath("static").iterdir()
    found = {f"{d.name}/{f.name}": f.read_bytes() for d in folders for f in d.iterdir()}
    words = {code: _words(language(code)) for code in LANGUAGES}
    return found | {"common/catalogue.js": b"export default " + msgspec.json.encode(words)}


@cache
def _version() -> str:
    return sha256(repr(sorted(_files().items())).encode()).hexdigest()[:12]


def _words(words: Language) -> dict[str, object]:
    texts = {
        entry.msgid_with_context: [*entry.msgstr_plural.values()] or [entry.msgstr]
        for entry in words.entries.translated_entries()
        if any(path.startswith(_TEXTS_ON_PAGES) for path, _ in entry.occurrences)
    }
    # A page may not evaluate the catalogue's formula. Past 100, the forms repeat in every language.
    forms = "".join(str(words.plural_form(count)) for count in range(200))
    return {"name": words.name, "decimalSign": words.decimal_sign, "forms": forms, "texts": texts}
