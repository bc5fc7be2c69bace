# For PyInstaller: one folder, whose programs share one Python. `release/build` runs it.
import os
import sys
from importlib.metadata import version
from pathlib import Path
from pkgutil import iter_modules

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

WINDOWS = sys.platform == "win32"
FONTS = [f"files/SourceSansPro-{weight}.otf" for weight in ("Regular", "Semibold", "Bold")]
# These are under the LGPL, and are left as source files so that they can be replaced.
REPLACEABLE = ("bidi", "crossfiledialog", "pygame", "zeroconf")
# These find their own parts by name, which PyInstaller cannot follow.
WHOLE = (
    *("eightoff", "chardet", "msgspec", "rich._unicode_data", "tzdata"),
    *("wakepy", "websockets", "zeroconf"),
)
# A package that mypyc has compiled keeps its code in a module beside it, which is named by a hash.
COMPILED = [module.name for module in iter_modules() if module.name.endswith("__mypyc")]
UNUSED = [
    "tkinter",
    "unittest",
    "pydoc",
    "doctest",
    "pdb",
    "readline",
    "curses",
    "setuptools",
    "pkg_resources",
    "pygments",
    "markdown_it",
    "pygame.docs",
    "pygame.examples",
    "pygame.tests",
]

found = Analysis(
    ["entry.py"],
    hiddenimports=[
        *(name for package in WHOLE for name in collect_submodules(package)),
        *COMPILED,
        "font_source_sans_pro",
        "python_socks.async_.asyncio",
    ],
    datas=[
        *(data for name in ("client", "server", "shared") for data in collect_data_files(f"eightoff.{name}")),
        *collect_data_files("font_source_sans_pro", includes=FONTS),
        *collect_data_files("chardet"),
        *collect_data_files("tzdata"),  # Windows has no time zones of this kind
        *copy_metadata("eightoff"),
    ],
    excludes=UNUSED,
    module_collection_mode=dict.fromkeys(REPLACEABLE, "py"),
)


def is_ours(name, source, kind):
    """What the building computer's own system has would tie the download to that system."""
    part_of_windows = Path(name).name.lower().startswith(("api-ms-", "ucrtbase"))
    inside = Path(source).resolve().is_relative_to(Path(sys.prefix).resolve())
    return kind == "SYMLINK" or (inside and not part_of_windows)


def details(description):
    """Windows shows the description in the firewall's question and on the taskbar."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version("eightoff").split(".")[:3]), 0)
    texts = {"FileDescription": description, "ProductName": "Eight Off"}
    texts |= dict.fromkeys(("FileVersion", "ProductVersion"), version("eightoff"))
    strings = [info.StringStruct(name, text) for name, text in texts.items()]
    table = info.StringTable("040904B0", strings)
    kids = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), kids)


def program(name, description, console=True):
    more = {"icon": os.environ["ICON"], "version": details(description)} if WINDOWS else {}
    return EXE(modules, found.scripts, name=name, console=console, exclude_binaries=True, **more)


modules = PYZ(found.pure)
programs = [program("eightoff", "Eight Off"), program("eightoff-server", "Eight Off server")]
if WINDOWS:
    programs.append(program("eightoffw", "Eight Off", console=False))
binaries = [one for one in found.binaries if is_ours(*one)]
datas = [one for one in found.datas if not one[0].endswith("direct_url.json")]  # a local path
COLLECT(*programs, binaries, datas, name="eightoff")
