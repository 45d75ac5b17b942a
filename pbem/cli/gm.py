"""The GM's commands, as Typer commands."""

import sqlite3
import sys
from contextlib import closing, suppress
from functools import partial
from itertools import takewhile
from math import inf
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand

from pbem.cli.terminal import print_rows, write_own_file
from pbem.commands.arguments import for_typer, parse_words
from pbem.commands.authorize import authorize
from pbem.commands.command import GM_FORMS, Instruction, Need, Role, all_forms
from pbem.commands.context import CONSOLE, Context
from pbem.engine.app import App, explain_orphans
from pbem.engine.transaction import Transaction
from pbem.errors import BadInput, Refusal, Unconfirmed
from pbem.gm.health import Status
from pbem.gm.views import Picture
from pbem.render.layout import Rows
from pbem.server import thinking
from pbem.server.erase import finish_erasures
from pbem.server.transact import transact
from pbem.settings import load_settings
from pbem.tournaments.table import Tournaments, tournament_in


class _GmCommand(TyperCommand):
    """A GM's command at the terminal. Its arguments are read as those of a mail are."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        command, plain = GM_FORMS[self.name or ""], list(takewhile("--".__ne__, args))
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        has_text = any(each.param.is_text and not each.flag for each in command.params)
        if "--help" in plain or "-h" in (plain[:2] if has_text else plain):
            return super().parse_args(ctx, ["--help"])
        if any("\\udc" in ascii(word) for word in args):
            raise BadInput("An argument is not valid text. Check the terminal's encoding.")
        try:
            ctx.params = parse_words(command, args)
        except BadInput as error:
            form = " ".join(["pbem", command.name, *(each.usage for each in command.params)])
            first = " --config goes before the command." if "--config" in plain else ""
            raise BadInput(f'{error} The form is "{form}".{first}') from None
        return []

    def invoke(self, ctx: Any) -> None:
        command, arguments = GM_FORMS[self.name or ""], dict(ctx.params)
        for each in command.params:
            if (load := each.param.load) and (given := arguments.get(each.name)):
                arguments[each.name] = (
                    load(given) if isinstance(given, str) else [*map(load, given)]
                )
        _run(ctx.obj, Instruction(command, arguments, ""))


def _game_names(ctx: typer.Context, incomplete: str) -> list[str]:
    try:
        folder = Path(load_settings(Path(ctx.find_root().params["config"])).games_dir)
    except BadInput:
        return []
    return sorted(path.stem for path in folder.glob("*.yaml") if path.stem.startswith(incomplete))


def _run(config: Path, instruction: Instruction) -> None:
    command = instruction.command
    with closing(App(config, repairing=command.name == "adopt")) as app:
        try:
            result, changed = transact(app, partial(_job, instruction))
        except Unconfirmed as question:
            if sys.stdin and sys.stdin.isatty():
                typer.confirm(f"{question} Go on?", abort=True, err=True)
            elif question.stops_scripts:
                raise Refusal(f"{question} Nothing changed. To go on, add --yes.") from None
            confirmed = instruction._replace(arguments={**instruction.arguments, "yes": True})
            result, changed = transact(app, partial(_job, confirmed))
        if command.name == "forget" and not finish_erasures(app):
            print("Warning: some traces are left. The next pass erases them.", file=sys.stderr)
        if changed and command.need is not Need.NOTHING:
            _let_bots_think(app, changed)
        if app.store.orphans and (orphans := app.store.roster.orphans()):
            print(f"Warning: {explain_orphans(app.settings, orphans)}", file=sys.stderr)
    if app.store.flush_fault:  # The command is committed, so "try again" would do it twice.
        print(f"Warning: {app.store.flush_fault}", file=sys.stderr)
    result = result() if callable(result) else result
    _print(config, result, is_data=command.need is Need.NOTHING)


def _job(instruction: Instruction, tx: Transaction) -> tuple[object, set[str]]:
    """The command's answer, and the games that it changed."""
    authorize(ctx := Context(tx, CONSOLE, instruction.game), instruction)
    return instruction.run(ctx), {name for name, _ in tx.events}


def _let_bots_think(app: App, games: set[str]) -> None:
    """Play out the bots' turns in one game. More than that gets the time that a pass gives them.

    The command is committed, so whatever is left, also by a full disk, is the next pass's work.
    """

    def is_wanted(name: str) -> bool:
        return name in games or tournament_in(name) in tournaments

    tournaments = {
        tournament.name for game in games if (tournament := Tournaments(app.store).of_game(game))
    }
    seconds = thinking.THINKING_TIME if tournaments or len(games) > 1 else inf
    with suppress(OSError, sqlite3.OperationalError):
        for _ in thinking.think_in_turn(app, is_wanted, seconds):
            pass


def _print(config: Path, result: object, is_data: bool) -> None:
    if isinstance(result, Picture):
        with closing(App(config)) as app:
            write_own_file(app.store, result.path, result.png)
        result = result.text
    if isinstance(result, Rows):
        print_rows(result)
    elif isinstance(result, Status):
        print(result.for_mail())
    elif result:
        print(result, file=sys.stdout if is_data else sys.stderr)
    if isinstance(result, Status) and result.problems:
        raise typer.Exit(1)


def add_commands(app: typer.Typer) -> None:
    for command in (each for each in all_forms() if each.role is Role.GM):
        register = app.command(
            command.name, cls=_GmCommand, help=command.summary, rich_help_panel=command.group.value
        )
        register(for_typer(command.params, complete_name=_game_names))
