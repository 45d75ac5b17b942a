"""Each command's declaration fits the functions that it names."""

import inspect
import subprocess
import sys

import pytest

import pbem.features  # noqa: F401
from pbem.commands.command import Role, Takes, all_forms
from pbem.commands.grammar import read_line
from pbem.games.desert import Desert


def test_the_contract_of_a_plugin_knows_the_commands_in_a_process_of_its_own():
    script = "import pbem.testing, pbem.commands.command as r; print(*r.COMMANDS)"
    assert "resign" in subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_a_game_that_reads_any_word_leaves_its_players_their_commands():
    class AnyWord(Desert):
        @classmethod
        def parse(cls, line):
            return [line]

    read = {line: read_line(line, AnyWord, is_gm=False) for line in ("resign", "stop", "hilfe")}
    assert [each.command.name for each in read.values()] == ["resign", "stop", "turn"]


@pytest.mark.parametrize("command", all_forms(), ids=lambda each: f"{each.role.name} {each.name}")
def test_the_functions_need_only_arguments_that_they_are_sure_to_get(command):
    if command.role is Role.GM:
        sure = {each.name for each in command.params if each.is_required}
    else:
        sure = {"name" if command.takes is Takes.GAME else "text"} if command.pattern else set()
    for function in filter(None, (command.handler, command.yes_if, command.about)):
        ctx, *others = inspect.signature(function).parameters.values()
        needed = {e.name for e in others if e.default is e.empty and e.kind is not e.VAR_KEYWORD}
        assert ctx.name == "ctx" and needed <= sure
