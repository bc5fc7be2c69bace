"""What programs and scripts can rely on: the public API's names, and the commands' flags."""

import inspect

from eightoff.client import api as client_api
from eightoff.client import cli as client_cli
from eightoff.server import cli as server_cli
from eightoff.shared import api as shared_api


def _parameters(thing):
    try:
        return [p for p in inspect.signature(thing).parameters if not p.startswith("_")]
    except (TypeError, ValueError):
        return []


def python_api():
    """Each name with its parameters, in order."""
    found = {}
    for module in (shared_api, client_api):
        for name in module.__all__:
            thing = getattr(module, name)
            ours = getattr(thing, "__module__", "").startswith("eightoff")
            by_python = inspect.isclass(thing) and issubclass(thing, (int, str, Exception))
            found[f"{module.__name__}.{name}"] = _parameters(thing) * (ours and not by_python)
            for member, value in vars(thing).items() if inspect.isclass(thing) else ():
                if not member.startswith("_"):
                    own = inspect.isfunction(getattr(value, "__func__", value))
                    found[f"{module.__name__}.{name}.{member}"] = _parameters(value) * own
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
