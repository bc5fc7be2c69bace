"""Finds every text that the window can show."""

import ast

from eightoff.shared.protocol.refusals import SENTENCES
from tests.support import ROOT

_TAKE_A_TEXT = {"tr", "EightOffError", "InputError", "IllegalMoveError"}
# What these say is only ever printed in a terminal.
_TERMINAL_ONLY = {"movelists.py", "online_bots.py", "cli"}


def calls():
    for path in sorted([*ROOT.glob("client/**/*.py"), *ROOT.glob("shared/**/*.py")]):
        if not _TERMINAL_ONLY & set(path.relative_to(ROOT).parts):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    yield path, node


def all_texts():
    found = dict.fromkeys(SENTENCES.values())
    for _, call in calls():
        if call.func.id in _TAKE_A_TEXT and isinstance(call.args[0], ast.Constant):
            found[call.args[0].value] = None
    return [text for text in found if text != "{problem}"]
