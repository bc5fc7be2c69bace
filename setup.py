"""Compiles each module that has a `.pxd` file beside it. All else is in `pyproject.toml`.

With no C compiler the install goes on, and the same modules run as they are. So they do with
EIGHTOFF_UNCOMPILED=1, which also makes the wheel one for any system.
"""

import os
import runpy
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

TOPS = (Path("shared"), Path("server"))
DECLARATIONS = sorted(path for top in TOPS for path in top.rglob("*.pxd"))
MODULES = [path.with_suffix(".py") for path in DECLARATIONS if path.with_suffix(".py").exists()]
C_FOLDER = Path("build", "c")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # they are for mypy
    "auto_pickle": False,
}
# The solver checks a position once, and then indexes only with numbers of its own making.
SOLVER_DIRECTIVES = {"boundscheck": False, "initializedcheck": False}


def extension_for(module: Path) -> Extension:
    name = ".".join(("eightoff", *module.with_suffix("").parts))
    flags = [] if sys.platform == "win32" else ["-O2", "-g0"]
    return Extension(name, [(C_FOLDER / "eightoff" / module).as_posix()], extra_compile_args=flags)


def translate(module: Path) -> Extension:
    directives = DIRECTIVES | (SOLVER_DIRECTIVES if "solver" in module.parts else {})
    extension: Extension = cythonize(
        extension_for(module), include_path=[str(C_FOLDER)], compiler_directives=directives
    )[0]
    return extension


class CompileAllOrNone(build_ext):
    """Compiled modules call each other directly, so none can do without the rest."""

    user_options = [*build_ext.user_options, ("only-to-c", None, f"stop with C in {C_FOLDER}")]  # noqa: RUF012
    only_to_c = False

    def run(self) -> None:
        in_place, self.parallel = self.inplace, os.cpu_count()
        self._translate()
        if self.only_to_c:
            return
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"eightoff will run uncompiled, which is slower: {error}")
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []
        else:
            if in_place:
                self._leave_a_stamp()

    def get_source_files(self) -> list[str]:
        return [path.as_posix() for path in DECLARATIONS]

    def _translate(self) -> None:
        # Cython finds modules by their folders, so it is given copies under their installed names.
        packages = [path for top in TOPS for path in top.rglob("__init__.py")]
        copies = {path: C_FOLDER / "eightoff" / path for path in packages + DECLARATIONS + MODULES}
        for left_over in set(C_FOLDER.rglob("*.p*")) - set(copies.values()):
            left_over.unlink()
            left_over.with_suffix(".c").unlink(missing_ok=True)
        for source, copy in copies.items():
            if not copy.exists() or copy.read_bytes() != source.read_bytes():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)
        for extension, module in zip(self.extensions, MODULES, strict=True):
            extension.sources = translate(module).sources

    def _leave_a_stamp(self) -> None:
        """In a checkout, where a compiled module would hide later edits of its source."""
        suffix = self.get_ext_filename("module").removeprefix("module")
        for top in TOPS:
            for built in top.rglob(f"*{suffix}"):
                if built.with_name(built.name.replace(suffix, ".py")) not in MODULES:
                    built.unlink()
        runpy.run_path("shared/system/compiled.py")["write_stamp"](DECLARATIONS + MODULES)


setup(
    ext_modules=[] if os.environ.get("EIGHTOFF_UNCOMPILED") else list(map(extension_for, MODULES)),
    cmdclass={"build_ext": CompileAllOrNone},
)
