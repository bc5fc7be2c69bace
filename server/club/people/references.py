"""How a book names a member: by number, so that the name itself stands only on the roll.

Where a book has a name, it has either such a reference or, for someone whom the club does not
know, the name itself. No name can be mistaken for a reference, since names have no tabs.
"""

_PREFIX = "\tmember "


def reference(member: int) -> str:
    return f"{_PREFIX}{member}"


def member_in(written: str) -> int:
    """0 if it is a plain name."""
    return int(written.removeprefix(_PREFIX)) if written.startswith(_PREFIX) else 0
