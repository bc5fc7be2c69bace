import ast
import re
import subprocess
import sys
from string import Formatter

import polib
import pytest

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.errors import InputError
from eightoff.shared.i18n.language import LANGUAGES, first_known, language
from tests import words
from tests.support import ROOT, copy_folder

_SHOW_A_TEXT = {"Label": 1, "Paragraph": 1, "Button": 2, "caption": 1}
each_catalogue = pytest.mark.parametrize("code", LANGUAGES[1:])


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.fixture(scope="module")
def texts():
    return words.texts()


@each_catalogue
def test_the_catalogue_has_every_text_of_the_source_and_no_other(code, texts):
    def entries(source):
        found = polib.pofile(source.decode())
        return {(e.msgctxt, e.msgid, e.msgid_plural, e.obsolete, *e.occurrences) for e in found}

    written = (words.FOLDER / f"{code}.po").read_bytes()
    assert entries(written) == entries(words.updated(b"", code, texts)), "python -m tests.words"


@each_catalogue
def test_every_text_is_translated_with_its_blanks(code):
    forms = len(set(map(language(code).plural_form, range(200))))
    for entry in language(code).entries:
        translations = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert entry.translated(), entry.msgid
        assert len(translations) == (forms if entry.msgid_plural else 1), entry.msgid
        for text in translations:
            spared = {"count"} if entry.msgid_plural else set()  # "a card" can stand for 1
            assert blanks(text) - spared == blanks(entry.msgid) - spared, entry.msgid


def test_no_words_reach_the_screen_untranslated():
    for path in (path for path in words.sources() if path.suffix == ".py"):
        for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
            if isinstance(node, ast.JoinedStr):  # where Babel would not find it
                assert not re.search(r"\btr[nc]?\(", ast.unparse(node)), f"{path}:{node.lineno}"
            index = isinstance(node, ast.Call) and _SHOW_A_TEXT.get(ast.unparse(node.func))
            if index and isinstance(node.args[index], ast.Constant):
                assert not re.search(r"\w\w", node.args[index].value), f"{path}:{node.lineno}"


def test_a_new_language_is_one_file(tmp_path, texts):
    """Polish, which has three plural forms, in a copy of the source."""
    for package in ("client", "server", "shared"):
        copy_folder(ROOT / package, tmp_path / "eightoff" / package)
    polish = polib.pofile(words.updated(b"", "pl", texts).decode())
    for text, translation in {"English": "Polski", ".": ",", "Place": "Miejsce"}.items():
        polish.find(text).msgstr = translation
    for text, forms in {"{count} cell": "pole pola pól", "Winner: {names}": "a b c"}.items():
        polish.find(text).msgstr_plural = dict(enumerate(forms.split()))
    polish.save(tmp_path / "eightoff" / "shared" / "i18n" / "pl.po")
    program = """if True:
        from eightoff.client.ui.words.language import set_language, trn
        from eightoff.server.web.assets import _files
        from eightoff.shared.formats.exports import as_csv
        from eightoff.shared.i18n.language import first_known
        from eightoff.shared.tournament.values import Plan, Tournament

        set_language(first_known(["pl_PL"]))
        print(*(trn("{count} cell", "{count} cells", n) for n in (1, 2, 5, 22)))
        print(as_csv(Tournament(Plan(), "check_in", (), (), None), "pl").decode("utf-8-sig"))
        print(_files()["common/catalogue.js"].decode().partition('"pl":')[2])
        print(_files()["big_screen/views.js"].decode().partition('$["pl"]')[2])
    """
    said = subprocess.check_output([sys.executable, "-Xutf8", "-c", program], cwd=tmp_path).decode()
    assert said.startswith("pole pola pól pola")
    for expected in ("Miejsce;Name;", '"Polski"', '"forms":"2011122', '["a","b","c"]'):
        assert expected in said


def test_an_error_inside_an_error_is_translated_too():
    with pytest.raises(InputError) as inner:
        parse_board(": 7X")
    error = InputError("{path}: {problem}", path="{x}", problem=inner.value)
    assert (
        language("da").say(error)
        == "{x}: Linje 1: “7X” er ikke et kort. Skriv det som 7S eller TH."
    )


@pytest.mark.parametrize(
    ("locales", "code"),
    [
        (["da_DK.UTF-8"], "da"),
        (["fo", "da", "en"], "da"),
        (["en-GB", "da"], "en"),
        (["dav_KE"], "en"),
    ],
)
def test_the_systems_language(locales, code):
    assert first_known(locales) == code


def test_the_extractor_misses_no_text(texts):
    """It skips some calls that are inside others."""
    for path in words.sources():
        source = (ROOT / path).read_text("utf-8")
        for text in re.findall(r'\b(?:tr|trn|Phrase)\(\s*"([^"\n]+)"\s*[,)]', source):
            assert text in texts, path


def test_ordinals():
    assert [
        language("en").ordinal(n) for n in (1, 2, 3, 4, 11, 22, 113)
    ] == "1st 2nd 3rd 4th 11th 22nd 113th".split()  # noqa: SIM905


def test_numbers_and_dates_are_written_the_danish_way():
    danish = language("da")
    assert danish.ordinal(4) == "nr. 4"
    assert (danish.ordinal(2), danish.decimal("1:07.5")) == ("nr. 2", "1:07,5")
    assert danish.date_and_time("2026-12-24T19:05:59+01:00") == "24.12.2026 19:05"


def test_a_suit_shares_its_word_with_nothing_else():
    assert [*map(language("da").tr, ("clubs", "diamonds", "hearts", "spades"))] == [
        "klør",
        "ruder",
        "hjerter",
        "spar",
    ]
