"""The `pbem` program: its global options, and how failures reach the terminal."""

import logging
import os
import sqlite3
import sys
from pathlib import Path
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli import gm, host
from pbem.errors import PbemError, TryLater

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
        Path, typer.Option(envvar="PBEM_CONFIG", metavar="FILE", help="The settings file.")
    ] = Path("config.yaml"),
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
    serving = context.invoked_subcommand == "serve"
    logging.basicConfig(format="%(asctime)s %(message)s" if serving or verbose else "%(message)s")
    levels = (logging.INFO if serving else logging.WARNING, logging.INFO, logging.DEBUG)
    logging.getLogger("pbem").setLevel(levels[min(verbose, 2)])


host.add_commands(app)
gm.add_commands(app)


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(arguments, prog_name="pbem")
    except PbemError as error:
        _fail(str(error), error.exit_status)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, sqlite3.OperationalError) as error:
        _fail(
            f"The disk or database is in the way: {error}. Nothing is lost.", TryLater.exit_status
        )
    except sqlite3.DatabaseError as error:
        _fail(f"The database is damaged: {error}. Move it away and restore a backup.", 1)


def _fail(message: str, status: int) -> None:
    print(message, file=sys.stderr)
    sys.exit(status)
