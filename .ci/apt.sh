# shellcheck shell=bash
# Installs those of the named Debian packages that are missing. It is sourced.
need_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
