import os
import socket
import subprocess
import sys

import pytest

from eightoff.server.runtime.transport.funnel.tether import TetheredProcess
from tests.support import PATIENCE

# It lives for as long as its connection to the test does, unless it is ended.
CHILD = "import socket, sys; socket.create_connection(('127.0.0.1', int(sys.argv[1]))).recv(1)"
PARENT = """
import os, sys
from eightoff.server.runtime.transport.funnel.tether import TetheredProcess
child = TetheredProcess([sys.executable, "-c", *sys.argv[1:]], os.environ)
print(os.getpid(), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.settimeout(PATIENCE)
        yield listening


def has_gone(connection):
    connection.settimeout(PATIENCE)
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


def test_it_is_given_its_arguments_and_heard_to_the_end():
    say = "import os, sys; print(ascii(sys.argv[1:]), flush=True); sys.exit(os.environ['LAST'])"
    arguments = ["two words", "$HOME; 'æ'"]
    child = TetheredProcess([sys.executable, "-c", say, *arguments], os.environ | {"LAST": "bye"})
    with child.output:
        assert child.output.read().splitlines() == [ascii(arguments), "bye"]
    child.end()
    child.wait()


def test_it_ends_when_it_is_told_to(listener):
    port = str(listener.getsockname()[1])
    child = TetheredProcess([sys.executable, "-c", CHILD, port], os.environ)
    with listener.accept()[0] as connection, child.output:
        child.end()
        child.end()
        assert has_gone(connection)
    child.wait()


def test_it_ends_when_its_parent_is_killed(listener):
    command = [sys.executable, "-c", PARENT, CHILD, str(listener.getsockname()[1])]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent,
        listener.accept()[0] as connection,
    ):
        os.kill(int(parent.stdout.readline()), 9)
        assert has_gone(connection)
