"""The files that a browser loads: those in `static`, and the words and the art for them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from urllib.parse import urljoin

import msgspec

from eightoff.server.web import art
from eightoff.server.web.page import HTML, NOT_FOUND, DeferredPage, Page, PageRequest, Site
from eightoff.server.web.script_words import with_translations
from eightoff.shared.formats.club.pages import paper_css
from eightoff.shared.i18n.language import LANGUAGES, language
from eightoff.shared.protocol import race_settings
from eightoff.shared.protocol.refusals import SENTENCES

_TYPES = {
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}
# Nothing inline and nothing from elsewhere, so that a name could not run even as markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_NAMEABLE_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_IMPORT = re.compile(rb'\bfrom "(\.[^"]+)";')
# A quarter of what a phone would otherwise fetch. Lines keep their numbers, for the errors' sake.
_COMMENT = re.compile(rb"/\*\*\s.*?\*/|^ *//[^\n]*|^ +", re.DOTALL | re.MULTILINE)
_CSS_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)


def document(depth: int, name: str, run: Sequence[str], **markup: str) -> Page:
    """A page that is so many folders down and runs these scripts, with its blanks filled in."""
    # Relative, since a proxy may have put the server under a path of its own.
    static = "../" * depth + f"static/{_version()}"
    template = _files()[name].decode()
    # All at once, since a phone would otherwise ask for each when it had read the last.
    tags = [
        *(f'<link rel="modulepreload" href="{static}/{path}">' for path in _with_imports([*run])),
        *(f'<script type="module" src="{static}/{path}"></script>' for path in run),
    ]
    text = template.format(static=static, scripts="\n".join(tags), **markup)
    return Page(text.encode(), HTML, policy=_POLICY)


def _with_imports(scripts: list[str]) -> list[str]:
    for script in scripts:  # which grows meanwhile
        for relative in _IMPORT.findall(_files()[script]):
            if (path := urljoin(script, relative.decode())) not in scripts:
                scripts.append(path)
    return scripts


def with_websocket(page: Page, hosts: Iterable[str]) -> Page:
    """Lets it connect to its own server, and keeps it out of other sites' frames."""
    sources = ["connect-src 'self'"]  # which Safari 15 does not take to cover a websocket
    for host in hosts:
        # A policy cannot name some hosts, such as an IPv6 address, and then takes the scheme alone.
        named = f"//{host}" if _NAMEABLE_HOST.fullmatch(host) else ""
        sources += (f"ws:{named}", f"wss:{named}")
    policy = page.policy.replace(sources[0], " ".join(sources))
    return page._replace(policy=f"{policy}; frame-ancestors 'none'")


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
    return Page(_files()[name], kind, cache=lifetime).compressed(gzipped)


@cache
def _files() -> dict[str, bytes]:
    manifests = {f"front/{code}.webmanifest": art.manifest(language(code)) for code in LANGUAGES}
    generated = {
        "club/paper.css": paper_css(),
        "common/palette.css": art.palette_css(),
        "seat/pictures.css": art.pictures_css(),
        "common/refusals.js": _module(SENTENCES),
        "seat/setup/settings.js": _module(race_settings.FOR_THE_SEAT),
    }
    written = dict(_read(files("eightoff.server.web").joinpath("static")))
    return with_translations(written | manifests | generated)


def _module(value: object) -> bytes:
    return b"export default " + msgspec.json.encode(value)


def _read(folder: Traversable, above: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _read(entry, f"{above}{entry.name}/")
        elif entry.name.endswith(".js"):
            yield above + entry.name, _COMMENT.sub(_only_line_ends, entry.read_bytes())
        elif entry.name.endswith(".css"):
            yield above + entry.name, _CSS_COMMENT.sub(_only_line_ends, entry.read_bytes())
        else:
            yield above + entry.name, entry.read_bytes()


def _only_line_ends(found: re.Match[bytes]) -> bytes:
    return b"\n" * found[0].count(b"\n")


@cache
def _version() -> str:
    return sha256(repr(sorted(_files().items())).encode()).hexdigest()[:12]
