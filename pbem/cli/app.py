"""The Typer application, and its global options."""

from pathlib import Path
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli import gm, host
from pbem.cli.launch import CONFIG_VARIABLE, DEFAULT_CONFIG, start_log

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pbem {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    config: Annotated[
        Path, typer.Option(envvar=CONFIG_VARIABLE, metavar="FILE", help="The settings file.")
    ] = DEFAULT_CONFIG,
    verbose: Annotated[
        int, typer.Option("--verbose", "-v", count=True, help="Log each mail; twice for more.")
    ] = 0,
    _version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Board games by email. Try `pbem demo`, then `pbem init`."""
    context.obj = config
    start_log(verbose, serving=context.invoked_subcommand in ("serve", "web"))


@app.command("help", hidden=True)
def _help(command: Annotated[str, typer.Argument()] = "") -> None:
    program([*command.split(), "--help"], prog_name="pbem")


host.add_commands(app)
gm.add_commands(app)
program = typer.main.get_command(app)
