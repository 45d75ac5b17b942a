"""The GM's rows of the command table, as Typer commands."""

import inspect
import sys
from collections.abc import Callable
from contextlib import closing
from typing import Annotated

import typer

from pbem.commands.registry import COMMANDS, Command, Param
from pbem.errors import BadInput

_KINDS = {"flag": bool, "options": list[str] | None}


def add_commands(app: typer.Typer) -> None:
    for command in COMMANDS.values():
        if command.role == "gm":
            register = app.command(
                command.name, help=command.summary, rich_help_panel=command.group
            )
            register(_function(command))


def _game_names(context: typer.Context, incomplete: str) -> list[str]:
    from pathlib import Path

    from pbem.settings import load_settings

    try:
        folder = Path(load_settings(Path(context.find_root().params["config"])).games_dir)
    except BadInput:
        return []
    return sorted(path.stem for path in folder.glob("*.yaml") if path.stem.startswith(incomplete))


def _parameter(param: Param) -> inspect.Parameter:
    if param.flag:
        info = typer.Option(param.flag, help=param.help, metavar=param.metavar or None)
    else:
        complete = _game_names if param.name == "name" else None
        info = typer.Argument(help=param.help, metavar=param.metavar, autocompletion=complete)
    default = False if param.kind == "flag" else None
    return inspect.Parameter(
        param.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if param.required else default,
        annotation=Annotated[_KINDS.get(param.kind, str | None), info],
    )


def _function(command: Command) -> Callable[..., None]:
    def run(context: typer.Context, **arguments: object) -> None:
        from pbem.commands.caller import Call
        from pbem.engine.app import Office
        from pbem.engine.commit import run_unit

        for value in arguments.values():
            if "\\udc" in ascii(value):
                raise BadInput("An argument is not valid text. Check the terminal's encoding.")
        with closing(Office(context.obj)) as office:
            result = run_unit(office, lambda desk: command.load()(Call(desk), **arguments))
        _print(result, is_data=command.proof == "nothing")

    context = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    parameters = [context, *map(_parameter, command.params)]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _print(result: object, is_data: bool) -> None:
    from pbem.cli.terminal import print_rows, write_file
    from pbem.commands.gm.health import Status
    from pbem.commands.gm.views import Picture
    from pbem.render.layout import Rows

    if isinstance(result, Picture):
        write_file(result.path, result.png)
        result = result.text
    if isinstance(result, Rows):
        print_rows(result)
    elif result:
        print(result, file=sys.stdout if is_data else sys.stderr)
    if isinstance(result, Status) and result.problems:
        raise typer.Exit(1)
