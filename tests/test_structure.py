"""The shape of the source. The import contracts in `pyproject.toml` hold the rest."""

import ast
import re
import tomllib
from collections import Counter, defaultdict
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

MODULES = [path for top in ("client", "server", "shared") for path in (ROOT / top).rglob("*.py")]
FOLDERS = sorted({path.parent.relative_to(ROOT) for path in MODULES})


@pytest.mark.parametrize("folder", FOLDERS, ids=str)
def test_a_folder_says_what_belongs_in_it(folder):
    # No code, since importing any module runs this, which would be a circle of its own.
    tree = ast.parse((ROOT / folder / "__init__.py").read_text("utf-8"))
    assert ast.get_docstring(tree)
    # Two of them choose between the compiled modules and their source, before any is imported.
    assert len(tree.body) == {"shared": 3, "server": 2}.get(str(folder), 1)


def test_no_folder_has_more_than_fourteen_modules():
    paths = (p for top in ("client", "server", "shared", "tests") for p in (ROOT / top).rglob("*"))
    modules = (p for p in paths if p.suffix in (".py", ".js") and p.stem != "__init__")
    assert [f for f, count in Counter(p.parent for p in modules).items() if count > 14] == []


def test_the_folders_of_scripts_have_no_circle():
    static = ROOT / "server" / "web" / "static"
    uses = defaultdict(set)
    for script in static.rglob("*.js"):
        for path in re.findall(r'\bfrom "(\.[^"]+)";', script.read_text("utf-8")):
            uses[script.parent].add((script.parent / path).resolve().parent)
    others = {folder: used - {folder} for folder, used in uses.items()}
    assert others[static / "common"] == set()
    TopologicalSorter(others).prepare()  # which raises, and names the circle


def test_every_folder_is_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    expected = {".".join(("eightoff", *folder.parts)) for folder in FOLDERS}
    assert set(project["tool"]["setuptools"]["packages"]) == expected


def test_the_tests_mirror_the_source():
    for top in ("client", "server", "shared"):
        for test in (ROOT / "tests" / top).rglob("test_*.py"):
            assert test.parent.relative_to(ROOT / "tests") in FOLDERS, test


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_what_tests_share_is_in_helpers_and_not_in_another_test():
    borrowed = [
        f"{path.name}: {name}"
        for path in (ROOT / "tests").rglob("*.py")
        for name in imported_by(path)
        if ".test_" in name
    ]
    assert borrowed == []


def test_every_public_class_says_what_it_is_for():
    silent = [
        f"{path.name}: {node.name}"
        for path in MODULES
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ClassDef) and node.name[0] != "_" and not ast.get_docstring(node)
    ]
    assert silent == []


def test_no_two_classes_have_one_name():
    names = Counter(
        node.name
        for path in MODULES
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_no_code_is_kept_from_the_formatter():
    paths = [*MODULES, *(ROOT / "tests").rglob("*.py"), *(ROOT / "release").glob("*.py")]
    directive = re.compile(r"# *fmt: *(skip|off)")
    assert [path.name for path in paths if directive.search(path.read_text("utf-8"))] == []
