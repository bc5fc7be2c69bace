"""Every screen, in both languages, upright and sideways, and with larger text."""

import pytest

from eightoff.shared.i18n.language import language
from tests.e2e.seat import tour
from tests.e2e.seat.browsers.chromium import AXE
from tests.support import sample

SIZES = [(320, 568), (568, 320), (390, 750), (1280, 800)]
DANISH = {entry.msgid_with_context for entry in language("da").entries}
CUT_OFF = """() => [...document.querySelectorAll("html, dialog, button, .panel, .clock > p, h1")]
  .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.textContent.slice(0, 60))"""
# Each script carries only its own translations, so a page could lack one that the catalogue has.
NOTE_UNTRANSLATED = """async () => {
  const script = document.querySelector("script[type=module]").src;
  const {da} = (await import(new URL("../common/catalogue.js", script))).default;
  if (window.untranslated) return;
  window.untranslated = new Set();
  da.texts = new Proxy(da.texts, {get: (texts, it) => texts[it] ?? void untranslated.add(it)}) }"""


@pytest.mark.parametrize("code", ["en", "da"])
@pytest.mark.parametrize("part", tour.PARTS)
def test_each_fits_and_axe_finds_nothing(evening, part, code):
    if not AXE.exists():
        pytest.skip("npm install has not been run")
    found = []
    for name, phone in part(evening, code):
        phone.evaluate(NOTE_UNTRANSLATED)
        for size in SIZES:
            phone.resize(size)
            found += [(name, size, cut) for cut in phone.page.evaluate(CUT_OFF)]
            if size in sample([SIZES[0] if code == "da" else SIZES[-1]], SIZES):
                found += [(name, size, *violation) for violation in phone.violations()]
        phone.set_large_text(True)
        phone.resize((320, 568))
        found += [(name, "larger text", cut) for cut in phone.page.evaluate(CUT_OFF)]
        phone.set_large_text(False)
        phone.resize(SIZES[-1])
        found += [(name, text) for text in phone.evaluate("[...untranslated]") if text in DANISH]
    assert found == []
