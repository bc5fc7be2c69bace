"""Gathers the licences of all that a download has, and fails if one cannot be found.

python release/licences.py PYTHON_FOLDER DOWNLOAD_FOLDER
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

Licensed = tuple[str, list[Path]]
_LICENCE = re.compile(r"licen[cs]e|copying|notice|gpl|authors", re.IGNORECASE)
# They run the build, and nothing of theirs is left in it.
_TOOLS = {
    "altgraph",
    "packaging",
    "pefile",
    "pywin32-ctypes",
    "setuptools",
    "pygments",
    "mdurl",
    "markdown-it-py",
}
# pygame-ce's wheel has these libraries without their licences, which Debian's packages have.
_INSIDE_PYGAME = {
    "sdl2_image": "libsdl2-image-2.0-0",
    "sdl2_mixer": "libsdl2-mixer-2.0-0",
    "sdl2_ttf": "libsdl2-ttf-2.0-0",
    "sdl2": "libsdl2-2.0-0",
    "flac": "libflac12",
    "asound": "libasound2",
    "brotli": "libbrotli1",
    "fluidsynth": "libfluidsynth3",
    "freetype": "libfreetype6",
    "harfbuzz": "libharfbuzz0b",
    "jpeg": "libjpeg62-turbo",
    "mpg123": "libmpg123-0",
    "ogg": "libogg0",
    "opusfile": "libopusfile0",
    "opus": "libopus0",
    "png": "libpng16-16",
    "portmidi": "libportmidi0",
    "sharpyuv": "libwebp7",
    "webp": "libwebp7",
    "sndfile": "libsndfile1",
    "tiff": "libtiff6",
    "vorbis": "libvorbis0a",
    "wavpack": "libwavpack1",
    "xmp": "libxmp4",
}
# Those of them whose licence is the LGPL: each one's own name, and where its source is.
_LGPL_INSIDE_PYGAME = {
    "libasound2": ("alsa-lib", "https://github.com/alsa-project/alsa-lib"),
    "libfluidsynth3": ("FluidSynth", "https://github.com/FluidSynth/fluidsynth"),
    "libmpg123-0": ("mpg123", "https://sourceforge.net/projects/mpg123/files/"),
    "libsndfile1": ("libsndfile", "https://github.com/libsndfile/libsndfile"),
    "libxmp4": ("libxmp", "https://github.com/libxmp/libxmp"),
}
# As a text of its own in a compiled library, whose file's name has only the interface's number.
_VERSION = re.compile(rb"(?<=[\0-])\d+(?:\.\d+){2,3}(?=\0)")
_COMMON = Path("/usr/share/common-licenses")
# To SDL_ttf and to our compiled modules on Windows, and to uvloop on Linux.
_LINKED_IN = ("libharfbuzz0b", "mingw-w64-common", "libuv1")
_README = """\
Eight Off is under the MIT licence. This download also has the works below, each under the licence
in its folder here.

These are under the LGPL. They are separate files in _internal, which you may replace. Each is
given with its version, and the place where its source is published:

{lgpl}

All the works:

{works}
"""


def of_conda(python: Path) -> Iterator[Licensed]:
    for record in (json.loads(path.read_bytes()) for path in python.glob("conda-meta/*.json")):
        files = _files(Path(record["extracted_package_dir"], "info", "licenses"))
        if "GPL" in record["license"]:
            sys.exit(f"No source is known for {record['name']}.")
        if record["license"] != "blessing":  # SQLite's, which is in the public domain
            yield f"{record['name']} {record['version']}", files


def of_wheels(packages: Path) -> Iterator[Licensed]:
    for wheel in distributions(path=[str(packages)]):
        named = (file for file in wheel.files or () if _LICENCE.search(file.name))
        files = [
            Path(str(file.locate()))
            for file in named
            if file.suffix not in (".py", ".pyc", ".html")
        ]
        if not files and wheel.metadata["License-Expression"] == "Apache-2.0":
            files = [_COMMON / "Apache-2.0"]
        if wheel.name.lower() not in _TOOLS:
            yield f"{wheel.name} {wheel.version}", files


def pygames_libraries(packages: Path, download: Path) -> dict[str, Path]:
    """Those that reached the download, by the Debian package that has each one's licence."""
    shipped, found = {path.name for path in download.rglob("*")}, {}
    for library in (*packages.glob("pygame_ce.libs/*"), *packages.glob("pygame/*.dll")):
        name = library.name.lower().removeprefix("lib")
        known = [package for start, package in _INSIDE_PYGAME.items() if name.startswith(start)]
        if not known:
            sys.exit(f"No licence is known for {library.name}.")
        if library.name in shipped:
            found[known[0]] = library
    return found


def inside_wheels(libraries: Iterable[str], scratch: Path) -> Iterator[Licensed]:
    wanted = {*_LINKED_IN, *libraries}
    subprocess.run(
        ["apt-get", "download", "-qq", *wanted], cwd=scratch, check=True, capture_output=True
    )
    for package in scratch.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, package.with_suffix("")], check=True)
        yield package.name.partition("_")[0], list(package.with_suffix("").rglob("copyright"))
    yield "texts that those refer to", _files(_COMMON)


def under_the_lgpl(packages: Path, libraries: dict[str, Path]) -> Iterator[str]:
    for wheel in distributions(path=[str(packages)]):
        fields = ("License", "License-Expression", "Classifier")
        if any("LGPL" in said for field in fields for said in wheel.metadata.get_all(field, ())):
            yield f"{wheel.name} {wheel.version}: {_source_of(wheel)}"
    for package in libraries.keys() & _LGPL_INSIDE_PYGAME.keys():
        name, source = _LGPL_INSIDE_PYGAME[package]
        yield f"{name} {_version_in(libraries[package])} (see {package}): {source}"


def _source_of(wheel: Distribution) -> str:
    for link in wheel.metadata.get_all("Project-URL", ()):
        label, _, address = link.partition(", ")
        if label.lower() in ("source", "repository"):
            return str(address)
    sys.exit(f"No source is known for {wheel.name}.")


def _version_in(library: Path) -> str:
    versions: set[bytes] = set(_VERSION.findall(library.read_bytes()))
    if len(versions) != 1:
        sys.exit(f"The version of {library.name} cannot be told.")
    return versions.pop().decode()


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


def gather(python: Path, download: Path) -> None:
    packages, folder = next(python.rglob("eightoff-*.dist-info")).parent, download / "licences"
    libraries = pygames_libraries(packages, download)
    with tempfile.TemporaryDirectory() as scratch:
        works = dict(
            [*of_conda(python), *of_wheels(packages), *inside_wheels(libraries, Path(scratch))]
        )
        if lacking := [name for name, files in works.items() if not files]:
            sys.exit(f"No licence was found for: {', '.join(lacking)}.")
        for name, files in works.items():
            (folder / name).mkdir(parents=True)
            for number, file in enumerate(files, start=1):
                target = folder / name / file.name
                if target.exists():
                    target = target.with_name(f"{number}-{file.name}")
                shutil.copyfile(file, target)
    readme = _README.format(lgpl=_lines(under_the_lgpl(packages, libraries)), works=_lines(works))
    (folder / "README.txt").write_text(readme)


def _lines(names: Iterable[str]) -> str:
    return "\n".join(sorted(names, key=str.lower))


if __name__ == "__main__":
    gather(Path(sys.argv[1]), Path(sys.argv[2]))
