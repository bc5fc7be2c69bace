"""Running another program so that it cannot outlive this one, even if this one is killed."""

import subprocess
import sys
import weakref
from collections.abc import Mapping, Sequence

NO_CONSOLE = 0  # the `creationflags` that keep a black window from opening
if sys.platform == "win32":
    NO_CONSOLE = subprocess.CREATE_NO_WINDOW

# The shell becomes the program. Beside it a watcher reads a pipe that only we can write to, and
# ends their process group when the pipe closes.
_WATCHED = 'exec 3<&0; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


class TetheredProcess:
    """A running program. `end` returns at once, and may be called again and from any thread."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            command if sys.platform == "win32" else ["/bin/sh", "-c", _WATCHED, "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            creationflags=NO_CONSOLE,
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self.output = self._process.stdout  # with its errors
        if sys.platform == "win32":
            from eightoff.server.runtime.transport.funnel.windows_job import put_in_a_job

            self._process.stdin.close()
            try:
                cut = put_in_a_job(self._process.pid)
            except OSError:
                self._process.kill()
                raise
        else:
            cut = self._process.stdin.close
        self.end = weakref.finalize(self, cut)

    def wait(self) -> None:
        self._process.wait()
