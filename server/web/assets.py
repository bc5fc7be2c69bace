"""The files that a browser loads: those in `static`, and the words and the art for them."""

import gzip
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable

import msgspec

from eightoff.server.web import art
from eightoff.server.web.page import HTML, NOT_FOUND, DeferredPage, Page, PageRequest, Site
from eightoff.shared.formats.club.pages import paper_css
from eightoff.shared.i18n.language import LANGUAGES, Language, language
from eightoff.shared.protocol.refusals import SENTENCES

_TYPES = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8"}
# Nothing inline and nothing from elsewhere, so that a name could not run even as markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'"
)
_TEXTS_ON_PAGES = (
    "server/",
    "shared/coaching/",
    "shared/i18n/",
    "shared/protocol/",
    "shared/race/",
    "shared/tournament/",
)


def document(depth: int, name: str, **markup: str) -> Page:
    """A page that is so many folders down, with `{static}` and its other blanks filled in."""
    # Relative, since a proxy may have put the server under a path of its own.
    static = "../" * depth + f"static/{_version()}"
    # All at once, since a phone would otherwise ask for each when it had read the last.
    folders = ("common/", name.partition("/")[0] + "/")
    scripts = (path for path in _files() if path.startswith(folders) and path.endswith(".js"))
    preloads = "\n".join(f'<link rel="modulepreload" href="{static}/{path}">' for path in scripts)
    text = _files()[name].decode().format(static=static, preloads=preloads, **markup)
    return Page(text.encode(), HTML, policy=_POLICY)


def preview(title: str, description: str) -> str:
    """The markup from which a chat makes its picture of a link."""
    return (
        f'<meta property="og:title" content="{escape(title)}">\n'
        f'<meta property="og:description" content="{escape(description)}">\n'
        f'<meta name="description" content="{escape(description)}">'
    )


def file(request: PageRequest, site: Site, path: str) -> DeferredPage:
    return DeferredPage.of(_file, path, request.takes_gzip)


def _file(path: str, gzipped: bool) -> Page:
    version, _, name = path.partition("/")
    kind = _TYPES.get(name.rpartition(".")[2])
    if not kind or name not in _files():
        return NOT_FOUND
    # The path changes with the contents, so a browser can keep a file and never have a stale one.
    lifetime = "max-age=31536000, immutable" if version == _version() else "no-store"
    body = gzip.compress(_files()[name], mtime=0) if gzipped else _files()[name]
    return Page(body, kind, cache=lifetime, gzipped=gzipped)


@cache
def _files() -> dict[str, bytes]:
    words = {code: _words(language(code)) for code in LANGUAGES}
    return dict(_read(files("eightoff.server.web").joinpath("static"))) | {
        "club/paper.css": paper_css(),
        "common/catalogue.js": b"export default " + msgspec.json.encode(words),
        "common/palette.css": art.palette_css(),
        "seat/pictures.css": art.pictures_css(),
        "seat/refusals.js": b"export default " + msgspec.json.encode(SENTENCES),
    }


def _read(folder: Traversable, above: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _read(entry, f"{above}{entry.name}/")
        else:
            yield above + entry.name, entry.read_bytes()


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
