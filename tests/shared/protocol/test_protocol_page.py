import re

from eightoff.shared.protocol.refusals import SENTENCES
from eightoff.shared.protocol.wire import REPORTS, REQUESTS
from tests.support import ROOT

PAGE = (ROOT / "docs" / "technical" / "protocol.md").read_text(encoding="utf-8")


def test_every_message_is_described_with_all_its_fields():
    for tag, kind in (REQUESTS | REPORTS).items():
        fields = re.search(rf"^\| `{tag}` \|(.*?)\|", PAGE, re.M)[1]
        assert re.findall(r"`(\w+)`", fields) == list(kind.__struct_fields__), tag


def test_every_refusal_is_listed():
    listed = re.findall(r"`(\w+)`", PAGE.partition("| When | `code` |")[2].partition("##")[0])
    assert set(listed) - {"retry"} == set(SENTENCES)
