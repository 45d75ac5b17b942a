"""Each command's declaration fits the functions that it names."""

import inspect

import pytest

import pbem.features  # noqa: F401
from pbem.commands.command import Role, Takes
from pbem.commands.registry import all_forms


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
