"""The page that a tournament shows on a projector and on phones: one document, needing no other."""

from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files


def _read(name: str) -> str:
    return files("eightoff.server.web").joinpath("static", "big_screen", name).read_text("utf-8")


def _allow(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


_STYLE = _read("page.css")
_SCRIPT = "\n".join(map(_read, ("../common/words.js", "layout.js", "views.js", "page.js")))

# By hash, so that nothing else would run even if a name did get into the markup.
CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; script-src {_allow(_SCRIPT)}; style-src {_allow(_STYLE)}; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
)


@lru_cache(maxsize=16)
def render_page(page_url: str) -> str:
    """The page, with a QR code of its own address. It fetches all else from `state.json`."""
    import segno  # late, since most servers never hold a tournament

    qr = segno.make_qr(page_url, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    return _read("page.html").format(style=_STYLE, script=_SCRIPT, qr=qr)
