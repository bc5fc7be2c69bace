"""Writes the pages' types from the messages and the big screen's state.

python -m tests.page_types [--check]   after any of those has changed. It needs `npm install`.
"""

import json
import subprocess
import sys

import msgspec

from eightoff.server.web.tournament_pages import BigScreen
from eightoff.shared.protocol.wire import REPORTS, REQUESTS
from tests.support import ROOT

FILE = ROOT / "server" / "web" / "static" / "common" / "protocol.d.ts"
_HEADING = "// Written from the server's own types by `python -m tests.page_types`. Do not edit."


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


def _run(command, given):
    return subprocess.check_output(
        ["npx", "--no", "--", *command], input=given, cwd=ROOT, encoding="utf-8"
    )


if __name__ == "__main__":
    if "--check" not in sys.argv:
        FILE.write_text(as_typescript(), encoding="utf-8")
    elif FILE.read_text(encoding="utf-8") != as_typescript():
        sys.exit(f"{FILE.name} is out of date. Run `python -m tests.page_types`.")
