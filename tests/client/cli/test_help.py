from click.testing import CliRunner

from tests.compatibility.surface import commands


def test_every_help_has_an_example_of_its_own_command():
    for name, command in commands():
        assert f" {name}" in CliRunner().invoke(command, ["--help"]).output.partition("Example")[2]
