"""Each command's declaration fits the functions that it names."""

import inspect
import subprocess
import sys

import pytest

import pbem.features  # noqa: F401
from pbem.commands.command import Role, Takes
from pbem.commands.grammar import read_line
from pbem.commands.registry import all_forms
from pbem.games.desert import Desert


@pytest.mark.parametrize("command", all_forms(), ids=lambda each: f"{each.role.name} {each.name}")
def test_the_functions_take_the_declared_arguments(command):
    if command.role is Role.GM:
        names = [param.name for param in command.params if param.name != "name"]
    else:
        names = ["text"] if command.pattern and command.takes is not Takes.GAME else []
    functions = command.handler, command.check, command.yes_if, command.effect, command.about
    for function in filter(None, functions):
        bound = inspect.signature(function).bind(None, **dict.fromkeys(names))
        assert "ctx" in bound.arguments


def test_the_contract_of_a_plugin_knows_the_commands_in_a_process_of_its_own():
    script = "import pbem.testing, pbem.commands.registry as r; print(*r.COMMANDS)"
    assert "resign" in subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_a_game_that_reads_any_word_leaves_its_players_their_commands():
    class AnyWord(Desert):
        @classmethod
        def parse(cls, line):
            return [line]

    read = {line: read_line(line, AnyWord, is_gm=False) for line in ("resign", "stop", "hilfe")}
    assert [each.command.name for each in read.values()] == ["resign", "stop", "orders"]
