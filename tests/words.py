"""Finds every text in the source, and brings the catalogue up to date with them.

python -m tests.words [CODE]   updates each .po file; with a language's code, also begins that one.
"""

import io
import re
import sys

import polib
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from eightoff.shared.protocol.refusals import SENTENCES
from tests.support import ROOT

FOLDER = ROOT / "shared" / "i18n"
_KEYWORDS = {"trn": (1, 2), "counted": (1, 2), "trc": ((1, "c"), 2)} | dict.fromkeys(
    ("tr", "Phrase", "EightOffError", "InputError", "IllegalMoveError")
)
# The server and the commands speak English, as does what only they can print.
_SOURCES = (
    "client/**/*.py",
    "shared/**/*.py",
    "shared/**/*.html",
    "server/web/**/*.js",
    "server/web/*.py",
    "server/events/**/*.py",
    "server/club/home/*.py",
    "server/rooms/clubs/*.py",
)
_TERMINAL_ONLY = {"cli", "movelists.py", "online_bots.py"}
_UNUSED_HEADER = re.compile(rb'(?m)^"(Project|Report|POT?|Last|Language-Team|Generated)\b.*\n')
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}


def sources():
    paths = (path.relative_to(ROOT) for pattern in _SOURCES for path in ROOT.glob(pattern))
    return sorted(path for path in paths if not _TERMINAL_ONLY & set(path.parts))


def texts():
    found = Catalog()
    for sentence in SENTENCES.values():
        found.add(sentence, locations=[("shared/protocol/refusals.py", None)])
    for path in sources():
        extracted = extract_from_file(
            _METHODS[path.suffix], ROOT / path, _KEYWORDS, options={"parse_template_string": True}
        )
        for _, text, _, context in extracted:
            if text and text != "{problem}":
                found.add(text, locations=[(path.as_posix(), None)], context=context)
    return found


def updated(written, code, found):
    """A .po file with the texts that the source has now, and the translations that it had."""
    catalogue = read_po(io.BytesIO(written)) if written else Catalog(code)
    catalogue.update(found, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.fuzzy, catalogue.header_comment = False, ""
    write_po(result := io.BytesIO(), catalogue, width=100, ignore_obsolete=True)
    return _UNUSED_HEADER.sub(b"", result.getvalue()).lstrip()


if __name__ == "__main__":
    for path in {*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}:
        path.write_bytes(updated(path.read_bytes() if path.exists() else b"", path.stem, texts()))
        print(f"{path.name}: {len(polib.pofile(path).untranslated_entries())} texts to translate")
