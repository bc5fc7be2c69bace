# shellcheck shell=bash
# What `release/build` and `.ci/windows` share. It is sourced, at the top of the checkout.

work=$PWD/build
export EIGHTOFF_BIND=127.0.0.1 PIP_CONSTRAINT=$PWD/constraints.txt PIP_QUIET=1 LC_ALL=C.UTF-8
export PIP_DISABLE_PIP_VERSION_CHECK=1

# shellcheck source=.ci/apt.sh
source .ci/apt.sh

# A Python of this computer's, with the project and its tests, and the project as an uncompiled
# wheel and as C.
prepare_tools() {
  tools=$work/tools/bin
  [ -x "$tools/python" ] || python3 -m venv "$work/tools"
  EIGHTOFF_UNCOMPILED=1 "$tools/pip" install -e ".[test,build]" uv
  rm -rf "${work:?}/lib" "$work/wheel" # setuptools would keep files that have since been removed
  EIGHTOFF_UNCOMPILED=1 "$tools/pip" wheel --no-deps -w "$work/wheel" .
  "$tools/python" setup.py --quiet build_ext --only-to-c >/dev/null
}

# compile_into SITE_PACKAGES SUFFIX COMPILER...
# pip compiles only for the Python that it runs on, and a download has another.
compile_into() {
  local site=$1 suffix=$2 compiler=$3
  shift 3
  (cd "$work/c" && find eightoff -name '*.c') | sed 's/\.c$//' |
    xargs -P "$(nproc)" -I MODULE "$compiler" -O2 -DNDEBUG -fwrapv -shared -s "$work/c/MODULE.c" "$@" \
      -o "$site/MODULE$suffix"
}

# prepare_python FOLDER CONDA_PLATFORM WHEEL_PLATFORM SITE_PACKAGES EXTRAS
# conda-forge's Python, because it is built for old systems and for Windows alike. Its
# libraries look for settings under the prefix that they are told, which must not be the builder's.
prepare_python() {
  command -v micromamba >/dev/null || {
    echo "This needs micromamba: https://mamba.readthedocs.io" >&2
    exit 2
  }
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --platform "$2" --override-channels \
    --relocate-prefix /opt/eightoff --channel conda-forge --no-deps --file "release/conda-${2%%-*}.txt"
  "$tools/uv" pip install --quiet --target "$1/$4" --python-version 3.12 --python-platform "$3" \
    --only-binary :all: --constraint constraints.txt "$(echo "$work"/wheel/*.whl)[$5]"
}

# prepare_windows FOLDER EXTRAS
prepare_windows() {
  need_packages wine wine64 xvfb xauth gcc-mingw-w64-x86-64-win32
  prepare_python "$1" win-64 x86_64-pc-windows-msvc Lib/site-packages "$2"
  compile_into "$1/Lib/site-packages" .pyd x86_64-w64-mingw32-gcc -static-libgcc \
    -I "$1/include" "$1/python312.dll"
  # Outside the checkout, since it has a link to the whole disk, which tools would follow.
  WINEPREFIX=$(mktemp -d)
  export WINEPREFIX WINEDEBUG=-all
  trap 'wineserver --kill || true; rm -rf "$WINEPREFIX"' EXIT
  # No offers of Mono and Gecko, no debugger, and no WMI, in which Wine 8 ends Python 3.12.
  export WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=d;wbemprox=d;winemenubuilder.exe=d'
  # Left to itself, Wine's server ends after each command, and can cut off the next as it does.
  wineserver --persistent
  DISPLAY='' wine winecfg -v win10 2>/dev/null
  windows_python=$1
}

# Wine's console must be a pipe, or Python finds no standard streams.
wine_python() {
  WINEPATH="Z:$windows_python;Z:$windows_python/Library/bin" \
    wine "$windows_python/python.exe" "$@" </dev/null 2>&1 | cat
}
