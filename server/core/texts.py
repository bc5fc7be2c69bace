"""What people type, as it is stored. It is measured once it is clean, which can make it longer."""

from eightoff.server.core.limits import Limits
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, excerpt, name_key


def valid_name(wish: str, limits: Limits) -> str:
    """To be called before a name is compared with any other, which takes time in its length."""
    name = clean(wish)
    if len(name) > limits.name_length or not name_key(name):
        raise RefusedError("bad_name", limit=limits.name_length)
    return name


def valid_text(wish: str, longest: int, *, stored: str = "") -> str:
    """What is `stored` in its place may be sent back as it is, however long."""
    text = clean(wish)
    if len(text) > longest and text != stored:
        raise RefusedError("too_long", text=excerpt(text), limit=longest)
    return text
