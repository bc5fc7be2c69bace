"""The manual's links lead somewhere, its buttons exist, and its example of a race file is one."""

import re

import pytest
from babel.messages.pofile import read_po

from eightoff.shared.formats.racefiles import parse_race
from tests.support import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = [page for page in PAGES if page.parent.name != "technical" and page.stem != "CHANGELOG"]
BUTTONS_OF_WINDOWS = {"More info", "Run anyway", "Allow", "Tillad"}


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor of each relative link or picture."""
    for link in re.findall(r"\]\(([^)]+)\)", prose_of(page)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path if path else page).resolve(), anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    broken = [
        (target, anchor)
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


@pytest.fixture(scope="module")
def catalogue():
    with (ROOT / "shared" / "i18n" / "da.po").open("rb") as file:
        return [message for message in read_po(file) if not message.pluralizable]


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_whatever_is_in_bold_is_on_a_screen(page, catalogue):
    shown = {message.string if page.stem == "turneringer" else message.id for message in catalogue}
    paths = re.findall(r"\*\*(.+?)\*\*", " ".join(prose_of(page).split()))
    labels = {label for path in paths for label in path.split(" → ")}
    assert labels - shown - BUTTONS_OF_WINDOWS == set()


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in links_of(README)}
    assert [page for page in PAGES[1:] if page.resolve() not in linked] == []


def test_the_example_of_a_race_file_is_one():
    page = (ROOT / "docs" / "technical" / "formats.md").read_text("utf-8")
    assert parse_race(page.partition("```json")[2]).players[0].handicap.cells == 6
