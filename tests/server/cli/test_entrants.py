"""`eightoff-server entrants`: names on standard output, and all else on standard error."""

import click
import pytest
from click.testing import CliRunner

from eightoff.server.cli.entrants import entrants
from eightoff.shared.errors import InputError

LIST = "Name,Status\nBo,Accepted\nIb,Declined\nCy,Maybe\nBO,Accepted\n"


def run(text, *flags):
    done = CliRunner().invoke(
        entrants, ["-", *flags], input=text, standalone_mode=False, catch_exceptions=False
    )
    return done.stdout, done.stderr.splitlines()


def test_each_remark_has_its_reason_and_its_flag():
    assert run(LIST) == (
        "Bo\nCy\n",
        [
            "Row 1: left out “Name, Status”. The header (--keep 1 puts it back).",
            "Row 3: left out “Ib”. Not playing: “Declined” (--keep 3 puts it back).",
            "Row 4: entered “Cy”. Playing? The list says “Maybe” (--drop 4 leaves it out).",
            "Row 5: left out “BO”. Merged with row 2 (--keep 5 puts it back).",
        ],
    )


def test_the_flags_do_as_they_say():
    names, said = run(LIST, "--keep", "3,5", "--drop", "4")
    assert names == "Bo\nIb\nBO (2)\n"
    assert "Row 3: entered “Ib”. Not playing: “Declined” (as you asked)." in said


def test_a_plain_list_needs_no_remark():
    assert run("Bo\nCy\n") == ("Bo\nCy\n", [])


def test_a_question_shows_the_answers():
    with pytest.raises(InputError, match=r"--column 1\+2 gives Wei Zhang; --column 2\+1 gives"):
        run("Wei;Zhang\nChidi;Okafor\n")


def test_flags_that_cannot_be_followed():
    with pytest.raises(InputError, match="no row “9”"):
        run(LIST, "--keep", "9")
    with pytest.raises(click.UsageError, match="not to both"):
        run(LIST, "--keep", "3", "--drop", "3")
