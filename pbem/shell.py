"""The shell commands of the settings: finding and running them, and saying why they fail."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress

CRON_PATH = "/usr/bin:/bin"
_PROGRAM = re.compile(r"\s*(?:\w+=[^\s'\"]*\s+)*([\w.+/-]+)(?=\s|$|[;|&<>])")


def explain_status(status: int) -> str:
    """Say what an exit status means, as the rest of a sentence that begins with the command."""
    if status == 127:
        return (
            "exited with status 127: its program was not found. "
            f"Give the program's full path, since cron searches only {CRON_PATH}."
        )
    if status == 126:
        return "exited with status 126: its program may not be run. Check its permissions."
    ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    return f"{ending}. Run it by hand to see why."


def with_full_path(command: str, unless_on: str = "") -> str:
    """The command with its first program's full path, if that is found and not on `unless_on`."""
    if not (found := _PROGRAM.match(command)) or not (program := shutil.which(found[1])):
        return command
    if "/" not in found[1] and unless_on and shutil.which(found[1], path=unless_on):
        return command
    full_path = found[1] if found[1][0] == "/" else shlex.quote(os.path.abspath(program))  # noqa: PTH100
    return command[: found.start(1)] + full_path + command[found.end(1) :]


PATIENCE = 30


def run_alert_command(command: str, text: str) -> str | None:
    """Run the command in a shell with the text on standard input. Return why it failed, if so.

    Its output is dropped, since it may repeat a secret in the command or have no end.
    """
    try:
        process = subprocess.Popen(
            command,
            shell=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        return f"alert_command could not be started: {error}."
    with process:
        try:
            process.communicate(text.encode(errors="replace"), PATIENCE)
        except subprocess.TimeoutExpired:
            return f"alert_command did not end in {PATIENCE} seconds, and was stopped."
        finally:
            if process.returncode is None:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
    return f"alert_command {explain_status(process.returncode)}" if process.returncode else None
