"""Texts and scripts that several of the seat's tests give a page."""

from tests.support import moves

MARKUP = "<img src=x onerror=alert(1)>"


FORBIDDEN = """window.WebSocket = class {
  constructor() { throw new DOMException("The operation is insecure.", "SecurityError") } }"""

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})"""

# A phone's share sheet, which a computer's Chromium lacks.
SHARE_SHEET = "navigator.share = async (shared) => { window.shared = shared }"

SETTINGS = ".setup > details > summary"
RARE_SETTINGS = ".setup details > details:first-of-type > summary"
HANDICAPS = ".setup details > details:last-of-type > summary"

# The page's clock stands still, so that what lasts a moment can be looked at.
FROZEN_CLOCK = """() => {
  const at = performance.now();
  performance.now = () => at }"""
RECORD_NOTES = """window.notes = 0;
  window.AudioContext = class extends AudioContext {
    constructor() { super(); window.speaker = this } };
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { window.notes += 1 }"""


def first_steps(rules):
    """The moves that a first-timer is asked to make."""
    seven = "7S" if rules.build == "suit" else "7H"
    last = "KH" if rules.empty == "kings" else "6D"
    return moves(f"{seven}-2 AS-up JD-{'abcdefgh'[rules.cells - 1]} 2S-up 8S-3 {last}-2")
