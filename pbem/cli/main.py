"""The `pbem` program: where it starts, and how failures reach the terminal."""

import os
import sqlite3
import sys
from pathlib import Path

from pbem.cli.launch import CONFIG_VARIABLE, DEFAULT_CONFIG, collect_rarely, run_tick, start_log
from pbem.errors import PbemError, TryLater


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    if arguments is None and sys.argv[-1] == "tick":
        collect_rarely()
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except PbemError as error:
        _fail(str(error), error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, sqlite3.OperationalError) as error:
        _fail(
            f"The disk or database is in the way: {error}. Nothing is lost.", TryLater.exit_status
        )
    except sqlite3.DatabaseError as error:
        _fail(f"The database is damaged: {error}. Move it away and restore a backup.", 1)


def _run(arguments: list[str]) -> None:
    """Run the command. A plain `tick` skips Typer, which starts more slowly than an idle pass."""
    match arguments:
        case ["tick"]:
            start_log()
            run_tick(Path(os.environ.get(CONFIG_VARIABLE) or DEFAULT_CONFIG))
        case ["--config", config, "tick"]:
            start_log()
            run_tick(Path(config))
        case _:
            from pbem.cli.app import program

            program(arguments, prog_name="pbem")


def _fail(message: str, status: int) -> None:
    print(message, file=sys.stderr)
    sys.exit(status)
