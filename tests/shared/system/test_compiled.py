"""The compiled modules and their source: which runs, and that it makes no difference."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import eightoff.shared
from eightoff.shared.system.compiled import is_compiled
from tests.shared.solver.answers import answers
from tests.support import copy_folder

INSTALLED = Path(eightoff.shared.__file__).parent
COMPILED = "The solver and the rules are compiled."
PLAIN = "The solver and the rules run as plain Python, which is slower."


@pytest.fixture
def checkout(tmp_path):
    """A copy of what is installed, stamped as a build in place leaves it."""
    copy = tmp_path / "eightoff"
    for package in ("client", "server", "shared"):
        copy_folder(INSTALLED.with_name(package), copy / package)
    (copy / "__init__.py").touch()
    stamping = "from eightoff.shared.system.compiled import *\n"
    stamping += "write_stamp([Path('shared/engine/rules.py'), Path('shared/engine/rules.pxd')])"
    python(copy, "-c", stamping)
    return copy


def python(checkout, *arguments, **more):
    environment = os.environ | {"PYTHONPATH": str(checkout.parent), "EIGHTOFF_UNCOMPILED": ""}
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment | more,
        capture_output=True,
        text=True,
        check=True,
    )


def test_the_source_gives_the_answers_of_whatever_runs_here(checkout):
    printed = python(checkout, "-m", "tests.shared.solver.answers", EIGHTOFF_UNCOMPILED="1").stdout
    assert printed.splitlines() == list(map(str, answers()))


@pytest.mark.parametrize("side", ["client", "server"])
def test_the_version_says_which_runs(checkout, side):
    def version(**more):
        done = python(checkout, "-m", f"eightoff.{side}", "--version", **more)
        return done.stdout.splitlines()[1], done.stderr

    assert version(EIGHTOFF_UNCOMPILED="1") == (PLAIN, "")
    if is_compiled():
        assert version() == (COMPILED, "")


@pytest.mark.parametrize("name", ["rules.py", "rules.pxd"])
def test_an_edit_is_not_hidden_by_the_module_that_was_compiled_before_it(checkout, name):
    with (checkout / "shared/engine" / name).open("a") as source:
        source.write("MIN_CELLS = 3\n")
    done = python(checkout, "-c", "import eightoff.shared.engine.rules as r; print(r.MIN_CELLS)")
    assert done.stdout == ("3\n" if name == "rules.py" else "4\n")
    assert done.stderr.startswith(f"eightoff: shared/engine/{name} has changed since it was")
    assert python(checkout, "-m", "eightoff.client", "--version").stdout.splitlines()[1] == PLAIN
