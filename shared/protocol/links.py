"""The public address of a server, the link to a seat in one of its rooms, and a club's paths."""

import re
from urllib.parse import urlsplit

from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import excerpt

USUAL_PORTS = {"http": 80, "https": 443}
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:.]+")
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_LONGEST = 300


def public_url(typed: str) -> str:
    """As a browser would write it, with no slash at the end. Raises `RefusedError`."""
    text = typed.strip("<>\"'“” \t\r\n")
    try:
        if len(text) > _LONGEST:
            raise ValueError(text)
        parts = urlsplit(text if "://" in text else f"https://{text}")
        scheme, path = _SCHEMES[parts.scheme], parts.path.rstrip("/")
        host = (parts.hostname or "").encode("idna").decode()
        extras = parts.query or parts.fragment or "@" in parts.netloc or parts.port == 0
        if extras or not (_HOST.fullmatch(host) and _PATH.fullmatch(path)):
            raise ValueError(text)
    except (ValueError, KeyError):
        raise RefusedError("bad_url", url=excerpt(typed, 60)) from None
    port = "" if parts.port in (None, USUAL_PORTS[scheme]) else f":{parts.port}"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{port}{path}"


def seat_link(server_url: str, code: str) -> str:
    return f"{server_url}/{code}/play"


def node_prefix(node: str) -> str:
    """What begins a club's links on one of several servers, for the proxy to route by."""
    return f"/{node.lower()}" if node else ""


def club_seasons(secret: str) -> str:
    return f"/club/{secret}"


def club_home(secret: str) -> str:
    return f"/club/{secret}/home"


def club_member(key: str) -> str:
    return f"/club/me/{key}"


def club_organiser(key: str) -> str:
    return f"/club/organiser/{key}"
