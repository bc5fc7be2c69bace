"""Whether the compiled modules run, or their source.

In a checkout they lie beside their source and would hide an edit of it. So the build leaves a
stamp of what it compiled, and if that has changed, the source runs and says so.
"""

import os
import sys
import zlib
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_STAMP = _ROOT / "shared" / f"{sys.implementation.cache_tag}.stamp"
_UNCOMPILED = "EIGHTOFF_UNCOMPILED"


def is_compiled() -> bool:
    from eightoff.shared.solver import digging

    return digging.__file__.endswith(tuple(EXTENSION_SUFFIXES))


def write_stamp(sources: Iterable[Path]) -> None:
    lines = [f"{_checksum(source.as_posix())} {source.as_posix()}\n" for source in sources]
    _STAMP.write_text("".join(lines), encoding="utf-8")


def changed_sources() -> list[str]:
    """Those of a checkout that are no longer as they were compiled."""
    lines = _STAMP.read_text(encoding="utf-8").splitlines() if _STAMP.exists() else []
    return [name for checksum, name in map(str.split, lines) if checksum != _checksum(name)]


def run_the_source_if_it_has_changed() -> None:
    """Or if EIGHTOFF_UNCOMPILED is set. It must come before any compiled module is imported."""
    if not os.environ.get(_UNCOMPILED) and (changed := changed_sources()):
        os.environ[_UNCOMPILED] = "changed"  # the worker processes need not say it again
        print(
            f"eightoff: {changed[0]} has changed since it was compiled, so everything runs "
            "uncompiled and slowly. Run `pip install -e .` again.",
            file=sys.stderr,
        )
    if os.environ.get(_UNCOMPILED) and _STAMP.exists():
        sys.path_hooks.insert(0, _finder_of_source)
        sys.path_importer_cache.clear()


def _checksum(name: str) -> str:
    source = _ROOT / name
    return str(zlib.crc32(source.read_bytes())) if source.exists() else "gone"


def _finder_of_source(folder: str) -> FileFinder:
    if not any(Path(folder).is_relative_to(_ROOT / top) for top in ("shared", "server")):
        raise ImportError  # the next hook takes it
    return FileFinder(folder, (SourceFileLoader, SOURCE_SUFFIXES))
