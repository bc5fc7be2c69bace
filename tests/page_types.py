"""Writes the pages' types from the messages and the big screen's state, and their constants.

python -m tests.page_types [--check]   after any of those has changed. It needs `npm install`.
"""

import json
import subprocess
import sys

import msgspec

from eightoff.server.web.tournament_pages import BigScreen
from eightoff.shared.engine.rules import MAX_CELLS, Rules
from eightoff.shared.protocol.home_messages import LONGEST_CLUB_NAME
from eightoff.shared.protocol.messages import LONGEST_HOSTING_KEY, VERSION
from eightoff.shared.protocol.wire import JSON, REPORTS, REQUESTS
from eightoff.shared.race.recording import MAX_LINE
from eightoff.shared.text import LONGEST_CHAT
from tests.support import ROOT

FILE = ROOT / "server" / "web" / "static" / "common" / "protocol.d.ts"
CONSTANTS_FILE = FILE.with_name("constants.js")  # on disk, since tsc and Node read it too
_CONSTANTS = {
    "VERSION": VERSION,
    "SUBPROTOCOL": JSON.subprotocol,
    "MOST_CELLS": MAX_CELLS,
    "STANDARD_RULES": Rules(),
    "LONGEST_LINE": MAX_LINE,
    "LONGEST_CHAT": LONGEST_CHAT,
    "LONGEST_CLUB_NAME": LONGEST_CLUB_NAME,
    "LONGEST_HOSTING_KEY": LONGEST_HOSTING_KEY,
}
_HEADING = "// Written from the server's own source by `python -m tests.page_types`. Do not edit."


def schema():
    kinds = {"Report": [*REPORTS.values()], "Request": [*REQUESTS.values()]}
    everything = [*kinds["Report"], *kinds["Request"], BigScreen]
    _, definitions = msgspec.json.schema_components(everything)
    for kind in _records_in(msgspec.inspect.multi_type_info(everything)):
        _require_what_is_always_sent(definitions[kind.__name__], kind)
    for name, members in kinds.items():
        definitions[name] = {"anyOf": [{"$ref": f"#/$defs/{one.__name__}"} for one in members]}
    roots = [{"$ref": f"#/$defs/{name}"} for name in (*kinds, "BigScreen")]
    return {"title": "Anything", "anyOf": roots, "$defs": definitions}


def _records_in(value, found=None):
    found = set() if found is None else found
    if isinstance(value, msgspec.inspect.StructType | msgspec.inspect.DataclassType):
        if value.cls in found:
            return found
        found.add(value.cls)
    if isinstance(value, msgspec.Struct | tuple):
        for part in value if isinstance(value, tuple) else msgspec.structs.astuple(value):
            _records_in(part, found)
    return found


def _require_what_is_always_sent(definition, kind):
    """A schema says what may be read, where a page needs to know what is written."""
    if "prefixItems" in definition:
        definition["minItems"] = definition["maxItems"] = len(definition["prefixItems"])
    elif not (issubclass(kind, msgspec.Struct) and kind.__struct_config__.omit_defaults):
        definition["required"] = list(definition["properties"])


def as_typescript():
    flags = ["--additionalProperties=false", "--maxItems=-1", f"--bannerComment={_HEADING}"]
    written = _run(["json2ts", *flags], json.dumps(schema()))
    return _run(["biome", "format", f"--stdin-file-path={FILE}"], written)


def as_constants():
    lines = [_HEADING, ""]
    for name, value in _CONSTANTS.items():
        if isinstance(value, Rules):
            lines.append('/** @type {import("./protocol.js").Rules} */')
        lines.append(f"export const {name} = {msgspec.json.encode(value).decode()};")
    return _run(["biome", "format", f"--stdin-file-path={CONSTANTS_FILE}"], "\n".join(lines))


def _run(command, given):
    return subprocess.check_output(
        ["npx", "--no", "--", *command], input=given, cwd=ROOT, encoding="utf-8"
    )


if __name__ == "__main__":
    for file, text in {FILE: as_typescript(), CONSTANTS_FILE: as_constants()}.items():
        if "--check" not in sys.argv:
            file.write_text(text, encoding="utf-8")
        elif file.read_text(encoding="utf-8") != text:
            sys.exit(f"{file.name} is out of date. Run `python -m tests.page_types`.")
