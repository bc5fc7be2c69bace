"""Gathers the licences of all that a download has, and fails if one cannot be found.

python release/licences.py PYTHON_FOLDER DOWNLOAD_FOLDER
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import distributions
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
    "sdl2_image": "libsdl2-image-2.0-0", "sdl2_mixer": "libsdl2-mixer-2.0-0",
    "sdl2_ttf": "libsdl2-ttf-2.0-0", "sdl2": "libsdl2-2.0-0", "flac": "libflac12",
    "asound": "libasound2", "brotli": "libbrotli1", "fluidsynth": "libfluidsynth3",
    "freetype": "libfreetype6", "harfbuzz": "libharfbuzz0b", "jpeg": "libjpeg62-turbo",
    "mpg123": "libmpg123-0", "ogg": "libogg0", "opusfile": "libopusfile0", "opus": "libopus0",
    "png": "libpng16-16", "portmidi": "libportmidi0", "sharpyuv": "libwebp7", "webp": "libwebp7",
    "sndfile": "libsndfile1", "tiff": "libtiff6", "vorbis": "libvorbis0a",
    "wavpack": "libwavpack1", "xmp": "libxmp4",
}  # fmt: skip
_COMMON = Path("/usr/share/common-licenses")
_LINKED_IN = ("libharfbuzz0b", "libuv1")  # to SDL_ttf on Windows, and to uvloop on Linux
_PREFACE = """Eight Off is under the MIT licence. This download also has the works below, each under
the licence in its folder here. Those under the LGPL are separate files in _internal, which you may
replace; the source of each is published by its project, under the name and version given.

"""


def of_conda(python: Path) -> Iterator[Licensed]:
    for record in (json.loads(path.read_bytes()) for path in python.glob("conda-meta/*.json")):
        files = _files(Path(record["extracted_package_dir"], "info", "licenses"))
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


def inside_wheels(packages: Path, scratch: Path) -> Iterator[Licensed]:
    wanted = set(_LINKED_IN)
    for library in (*packages.glob("pygame_ce.libs/*"), *packages.glob("pygame/*.dll")):
        name = library.name.lower().removeprefix("lib")
        known = [package for start, package in _INSIDE_PYGAME.items() if name.startswith(start)]
        wanted.add(known[0] if known else sys.exit(f"No licence is known for {library.name}."))
    subprocess.run(
        ["apt-get", "download", "-qq", *wanted], cwd=scratch, check=True, capture_output=True
    )
    for package in scratch.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, package.with_suffix("")], check=True)
        yield package.name.partition("_")[0], list(package.with_suffix("").rglob("copyright"))
    yield "texts that those refer to", _files(_COMMON)


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


def gather(python: Path, download: Path) -> None:
    packages, folder = next(python.rglob("eightoff-*.dist-info")).parent, download / "licences"
    with tempfile.TemporaryDirectory() as scratch:
        works = dict(
            [*of_conda(python), *of_wheels(packages), *inside_wheels(packages, Path(scratch))]
        )
        if lacking := [name for name, files in works.items() if not files]:
            sys.exit(f"No licence was found for: {', '.join(lacking)}.")
        for name, files in works.items():
            (folder / name).mkdir(parents=True)
            for number, file in enumerate(files, start=1):
                taken = (folder / name / file.name).exists()
                shutil.copyfile(file, folder / name / (f"{number}-" * taken + file.name))
    (folder / "README.txt").write_text(_PREFACE + "\n".join(sorted(works, key=str.lower)) + "\n")


if __name__ == "__main__":
    gather(Path(sys.argv[1]), Path(sys.argv[2]))
