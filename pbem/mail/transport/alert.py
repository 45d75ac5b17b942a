"""Reach the GM without mail, through the `alert_command` of the settings."""

import os
import signal
import subprocess
from contextlib import suppress

from pbem.shell import explain_status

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
