"""What programs and scripts can rely on: the public API's names, and the commands' flags."""

import inspect
import re

from eightoff.client import api as client_api
from eightoff.client.cli import main as client_cli
from eightoff.server.cli import main as server_cli
from eightoff.shared import api as shared_api
from tests.support import ROOT


def _parameters(thing):
    try:
        return [p for p in inspect.signature(thing).parameters if not p.startswith("_")]
    except (TypeError, ValueError):
        return []


def python_api():
    """Each name, and each member that the manual's tables name, with its parameters in order."""
    found = {}
    for module in (shared_api, client_api):
        for name in module.__all__:
            thing = getattr(module, name)
            found[name] = _parameters(thing) if inspect.isroutine(thing) else []
    page = (ROOT / "docs" / "technical" / "python.md").read_text("utf-8")
    for name, built_with, members in re.findall(r"^\| `(\w+)(\(.*?\))?` \|(.*)", page, re.M):
        kind = getattr(shared_api, name)
        found[name] = _parameters(kind) if built_with else []
        for member, arguments in re.findall(r"`(\w+)(\(.*?\))?`", members):
            if hasattr(kind, member):
                named = len(re.findall(r"\w+", arguments))
                own = [p for p in _parameters(getattr(kind, member)) if p != "self"]
                found[f"{name}.{member}"] = own[:named]
    return found


def commands():
    for name, group in (("eightoff", client_cli.command), ("eightoff-server", server_cli.command)):
        yield name, group
        yield from ((f"{name} {word}", command) for word, command in group.commands.items())


def flags():
    return {
        name: sorted(o for p in command.params for o in (*p.opts, *p.secondary_opts) if o[0] == "-")
        for name, command in commands()
    }
